"""A SPEC is how a command line names a bot."""

import inspect
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from emerald_client.bot_runner.drivers import BuiltIn, Driver, Program, PythonClass, TimeLimits
from emerald_client.bot_runner.errors import UnusableBot
from emerald_client.bot_runner.llm.driver import LanguageModel
from emerald_client.bot_runner.surroundings import Surroundings
from emerald_engine.bots import BUILT_IN


def named(spec: str) -> tuple[str | None, str]:
    """The two parts of NAME=SPEC. A file's name may hold a = too."""
    name, equals, rest = spec.partition("=")
    if not equals or ":" in name or os.path.isfile(spec.rpartition(":")[0]):  # noqa: PTH113
        return None, spec
    if not (name.strip() and name.isprintable()):
        raise UnusableBot(f"Put a name before the = in '{spec}', as in Ada=heuristic.")
    return name.strip(), rest


def driver_for(spec: str, limits: TimeLimits, keep_log: bool = False) -> Driver:
    """The driver of the bot that `spec` names, not yet started. Raises `UnusableBot`."""
    name, spec = named(spec)
    driver = _driver(spec, limits, Surroundings(keep_log))
    driver.name = name or driver.name
    return driver


def _driver(spec: str, limits: TimeLimits, place: Surroundings) -> Driver:
    kind, _, options = spec.strip().lower().partition(":")
    if kind in BUILT_IN and (not options or "=" in options):
        return BuiltIn(kind, _options(kind, options))
    if kind == "llm":
        return LanguageModel(spec.strip().partition(":")[2].strip())
    if spec.startswith("exec:"):
        return _program(spec.removeprefix("exec:"), limits, place)
    module, _, name = spec.strip().rpartition(":")
    if not (module and name.isidentifier()):
        raise UnusableBot(
            f"'{spec}' is not a bot. Give {', '.join(BUILT_IN)}, FILE.py:Class, module:Class, exec:COMMAND "
            "or llm:MODEL."
        )
    if module.endswith(".py") and not Path(module := os.path.expanduser(module)).is_file():  # noqa: PTH111
        raise UnusableBot(f"There is no file {module}. Give its path from the current folder.")
    return PythonClass(module, name, limits, place)


def _options(bot: str, text: str) -> dict[str, int]:
    """Those of search:simulations=20. A built-in bot's options are the whole numbers that its class takes."""
    known = [
        name
        for name, one in inspect.signature(BUILT_IN[bot]).parameters.items()
        if re.search(r"\bint\b", str(one.annotation))
    ]
    options: dict[str, int] = {}
    for option in filter(None, text.replace(" ", "").split(",")):
        name, _, value = option.partition("=")
        if name not in known:
            advice = f"It has: {', '.join(known)}." if known else "It has none."
            raise UnusableBot(f"The bot {bot} has no option '{name}'. {advice}")
        if not re.fullmatch(r"[1-9][0-9]{0,8}", value):
            raise UnusableBot(f"Give {bot}'s option {name} a whole number from 1, as in {bot}:{name}=20.")
        options[name] = int(value)
    return options


def _program(line: str, limits: TimeLimits, place: Surroundings) -> Program:
    try:
        # On Windows a backslash separates folders, and escapes nothing.
        words = shlex.split(line.replace("\\", "\\\\") if sys.platform == "win32" else line)
    except ValueError as error:
        raise UnusableBot(f"Cannot read the command in 'exec:{line}': {error}.") from None
    if not words:
        raise UnusableBot("Give a command after exec:, such as 'exec:node bot.js'.")
    words = [os.path.expanduser(word) for word in words]  # noqa: PTH111
    if not (program := shutil.which(words[0])):
        advice = "Name a program on the PATH, or an executable file, as in exec:./bot."
        if os.path.isfile(words[0]) and not os.access(words[0], os.X_OK):  # noqa: PTH113
            advice = "It is not executable: put its interpreter before it, or use chmod +x."
        raise UnusableBot(f"Cannot run {words[0]}. {advice}")
    # `node bot.js` is better known as bot.js.
    script = next((word for word in words[1:] if os.path.isfile(word)), words[0])  # noqa: PTH113
    return Program(Path(script).name, [program, *words[1:]], limits, place)
