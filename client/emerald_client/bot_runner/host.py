"""The process in which a Python class plays, so that its crashes and hangs are its own.

It reads the lines that an `exec:` bot does, after a first `load`, and answers every one of them with
`{"value": ...}` or `{"error": traceback}`. Each `start` makes a new object; the class is imported once.
"""

from __future__ import annotations

import faulthandler
import os
import signal
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field, json

from emerald_client.bot_runner.errors import UnusableBot
from emerald_client.bot_runner.messages import Decide, End, Load, Start, deliver
from emerald_client.bot_runner.seeding import Seeder, as_number

if TYPE_CHECKING:
    from emerald_engine.bots import Bot


class _Host(Struct):
    make: Callable[[], Bot] | None = None
    bot: Bot | None = None
    seeder: Seeder = field(default_factory=Seeder)

    def answer(self, message: Load | Start | Decide | End) -> Any:
        if isinstance(message, Load):
            self.make = _class_in(message.module, message.name)
            return None
        if isinstance(message, Start) and self.make:
            self.bot = self._start(self.make, message)
            return None
        assert self.bot is not None
        return deliver(message, self.bot)

    def _start(self, make: Callable[[], Bot], message: Start) -> Bot:
        """A class whose `start` refuses a seed in text, as NumPy and PyTorch do, is given a number."""

        def started(seed: str | int) -> Bot:
            self.seeder.seed(message.seed)
            bot = make()
            if hasattr(bot, "start"):
                bot.start(message.edition, message.seat, seed)
            return bot

        try:
            return started(message.seed)
        except (TypeError, ValueError):
            # If this fails too, the traceback shows both errors.
            return started(as_number(message.seed))


def _class_in(place: str, name: str) -> Callable[[], Bot]:
    module = _run_file(Path(place)) if place.endswith(".py") else _import(place)
    bots = [word for word, one in vars(module).items() if isinstance(one, type) and hasattr(one, "decide")]
    if name not in bots:
        found = f"Choose from: {', '.join(bots)}." if bots else "Write one."
        raise UnusableBot(f"{place} has no class {name} with a method decide(self, view). {found}")
    make: Callable[[], Bot] = getattr(module, name)
    return make


def _run_file(path: Path) -> ModuleType:
    sys.path.insert(0, str(path.resolve().parent))
    # A file called random.py must not displace the module of that name.
    name = f"_{path.stem}" if path.stem in sys.modules else path.stem
    # In a package, the file may import its neighbours as `from . import helper`.
    package = [str(path.parent)] if path.with_name("__init__.py").exists() else None
    spec = spec_from_file_location(name, path, submodule_search_locations=package)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _import(name: str) -> ModuleType:
    sys.path.insert(0, str(Path.cwd()))
    return import_module(name)


def _explain(error: BaseException) -> str:
    """The traceback, without the frames that led to the bot's own code."""
    if isinstance(error, UnusableBot):
        return str(error)
    told = traceback.TracebackException.from_exception(error)
    ours = (str(Path(__file__).parent), "<frozen ", str(Path(import_module.__code__.co_filename).parent))
    for one in filter(None, (told, told.__context__)):
        one.stack[:] = [frame for frame in one.stack if not frame.filename.startswith(ours)]
    return "".join(told.format()).rstrip().encode(errors="replace").decode()


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays, which a model's answer often holds, as Python's."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"decide() must return a move or a dict, and JSON cannot hold {type(value).__name__}")
    return value.tolist()


def main() -> None:
    # The bot gets other standard streams, so that `print` and `input` cannot disturb the conversation.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # Show where it was if it dies in native code, or is stopped for hanging.
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, chain=True)

    host, decoder = _Host(), json.Decoder(Load | Start | Decide | End)
    for line in requests:
        try:
            reply = json.encode({"value": host.answer(decoder.decode(line))}, enc_hook=_plain)
        except (Exception, SystemExit) as error:
            reply = json.encode({"error": _explain(error)})
        replies.write(reply + b"\n")
        replies.flush()


if __name__ == "__main__":
    main()
