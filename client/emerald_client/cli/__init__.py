"""The `emerald` command. `app.py` lists what it can do."""

import gc
import io
import os
import sys
from typing import Annotated, Any

import typer

from emerald_client.cli.app import GROUPS, Emerald, ranges_in_words
from emerald_client.failures import Failure, as_failure, usage
from emerald_client.output import columns, show, show_json
from emerald_client.render.text import paragraphs, safe
from emerald_engine.words.language import ENGLISH, best_language, language

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_SEAT_OPTIONS = {"--server", "--game", "--token", "--as"}
_LANGUAGE_VARIABLES = ("EMERALD_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
# What a bot is shown, or a server logs, must not depend on the locale of whoever starts it.
_FOR_PROGRAMS = {"admin", "arena", "bot", "compare", "dataset", "mcp", "serve"}

_app = typer.Typer(
    cls=Emerald,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("emerald", version("study-in-emerald"))
        raise typer.Exit


@_app.callback()
def _emerald(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Play A Study in Emerald. New to it? Start with: emerald solo"""


def main() -> None:
    """Run the command line of this process, and exit with its code."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Imports make many objects and next to no garbage. Searching them, on the way in and again on the way
    # out, would be a tenth of a short command's time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def run(words: list[str]) -> int:
    """Run one command line and return its exit code."""
    command = typer.main.get_command(_app)
    words = _command_first(words, command) or ["--help"]
    with language(ENGLISH if words[0] in _FOR_PROGRAMS else _readers_language()):
        return _run(command, words)


def _readers_language() -> str:
    """EMERALD_LANG, or else the locale."""
    named = next(filter(None, map(os.environ.get, _LANGUAGE_VARIABLES)), None)
    if named is None and sys.platform == "win32":
        import ctypes
        import locale

        named = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return best_language([named or ENGLISH])


def _run(command: Any, words: list[str]) -> int:
    try:
        code = command.main(words, "emerald", standalone_mode=False)
    except (Exception, KeyboardInterrupt) as error:
        if os.environ.get("EMERALD_DEBUG"):
            raise
        failure = _as_failure(error)
        _announce(failure, "--json" in words)
        return failure.exit_code
    return code if isinstance(code, int) else 0


def _as_failure(error: BaseException) -> Failure:
    if isinstance(error, typer.TyperException):
        context = getattr(error, "ctx", None)
        hint = [f"See: {context.command_path} --help"] if context else []
        message = ranges_in_words(error.format_message()).replace("valid int range", "whole number")
        return usage(message, lines=hint)
    return as_failure(KeyboardInterrupt() if isinstance(error, typer.Abort) else error)


def _announce(failure: Failure, as_json: bool) -> None:
    """Print the problem object on standard output under --json, else its words on standard error."""
    if as_json:
        show_json(failure.body)
    else:
        lines = [*map(safe, failure.detail.splitlines()), *failure.lines]
        show(paragraphs(lines, columns()) if sys.stderr.isatty() else lines, error=True)


def _command_first(words: list[str], emerald: Any) -> list[str]:
    """Move shared options that were typed before the command to just after it.

    Commands that don't need one of them ignore it, so all of them can go in an alias.
    """
    shared = []
    while words and (option := words[0].split("=")[0]) in ("--json", *_SEAT_OPTIONS):
        size = 1 if option == "--json" or "=" in words[0] else 2
        shared.append((option, words[:size]))
        words = words[size:]
    if not shared:
        return words
    end = 2 if words and words[0] in GROUPS else 1
    unused = set()
    if command := emerald.get_command(None, " ".join(words[:end])):
        unused = _SEAT_OPTIONS - {option for parameter in command.params for option in parameter.opts}
    kept = [word for option, typed in shared if option not in unused for word in typed]
    return [*words[:end], *kept, *words[end:]]
