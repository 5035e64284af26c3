"""Finds the entrants in a folder of submissions, and the bot in each. None of their code is run."""

import ast
import os
import re
import shlex
import tomllib
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Final

from msgspec import Struct

from emerald_client.arena.entrants import Absentee, Entrant, fingerprint, told_apart
from emerald_client.arena.unpacking import is_litter, unpack
from emerald_client.bot_runner.errors import UnusableBot
from emerald_client.bot_runner.submission import Submission
from emerald_client.render.text import safe

_LARGEST_SOURCE: Final = 2_000_000
_LONGEST_INHERITANCE: Final = 10
_EXAMPLE: Final = 'command = "node bot.js"'


def read_submissions(
    folder: Path, staging: Path, not_entrants: Collection[Path], tell: Callable[[str], None]
) -> tuple[list[Entrant], list[Absentee]]:
    """Each is copied into `staging`, so that a contest never changes the originals or sees them change."""
    left_out, sources = {path.resolve() for path in not_entrants}, []
    for path in sorted(folder.iterdir(), key=lambda path: (_tidy(path.name).casefold(), path.name)):
        if path.name.startswith(".") or is_litter(path.name) or path.resolve() in left_out:
            continue
        if path.is_dir() or (path.is_file() and path.suffix.lower() in (".zip", ".py")):
            sources.append(path)
        else:
            tell(f"Left out {safe(path.name)}: an entrant is a folder, a .zip or a .py file.")
    stems = [_tidy(path.name if path.is_dir() else path.stem) for path in sources]
    shared = Counter(map(str.casefold, stems))
    names = told_apart(
        stem if shared[stem.casefold()] == 1 else _tidy(path.name)
        for stem, path in zip(stems, sources, strict=True)
    )
    entrants, absent = [], []
    for number, (name, source) in enumerate(zip(names, sources, strict=True)):
        try:
            unpack(source, copy := staging / str(number))
            entrants.append(Entrant(name, name, fingerprint(_contents(copy)), _bot_in(copy)))
        except UnusableBot as error:
            absent.append(Absentee(name, "did-not-load", str(error)))
    return entrants, absent


def _tidy(name: str) -> str:
    return safe(unicodedata.normalize("NFC", name)).strip() or "?"


def _files(folder: Path) -> list[Path]:
    """The nearest to the top first."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(files, key=lambda path: (len(path.parts), path))


def _contents(folder: Path) -> Iterator[bytes]:
    for path in _files(folder):
        yield os.fsencode(path.relative_to(folder).as_posix())
        yield path.read_bytes()


def _bot_in(folder: Path) -> Submission:
    files = _files(folder)
    if settings := next((path for path in files if path.name.lower() == "bot.toml"), None):
        return _as_set_out(folder, settings)
    sources = [path for path in files if path.suffix == ".py" and path.stat().st_size <= _LARGEST_SOURCE]
    bots = _bot_classes([path for path in sources if not path.name.startswith("test_")], folder)
    if not bots:
        raise UnusableBot(
            "It has no Python file with a class that has a method decide(self, view). "
            f"A program in another language needs a bot.toml, with a line such as {_EXAMPLE}."
        )
    if len(bots) > 1:
        specs = [f"{path.relative_to(folder).as_posix()}:{name}" for path, name in bots]
        raise UnusableBot(
            f"It has several bots: {', '.join(specs[:5])}. "
            f'Keep one, or add a bot.toml with the line class = "{specs[0]}".'
        )
    [(path, name)] = bots
    return Submission(str(folder), path.parent.relative_to(folder).as_posix(), (), path.name, name)


def _as_set_out(folder: Path, path: Path) -> Submission:
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig").replace("\xa0", " "))
    except UnicodeError:
        raise UnusableBot("bot.toml is not UTF-8 text. Save it again, as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise UnusableBot(f"bot.toml cannot be read: {error}. It needs a line such as {_EXAMPLE}.") from None
    inner = path.parent.relative_to(folder).as_posix()
    match {key.lower(): value for key, value in settings.items()}:
        case {"command": str(line)} if line.strip():
            try:
                words = shlex.split(line)
            except ValueError as error:
                raise UnusableBot(f"The command in bot.toml cannot be read: {error}.") from None
        case {"command": [_, *_] as words} if all(isinstance(word, str) for word in words):
            pass
        case {"class": str(spec)} if ".py:" in spec:
            return Submission(str(folder), inner, (), *spec.rsplit(":", 1))
        case _:
            raise UnusableBot(f'bot.toml needs a line such as {_EXAMPLE}, or class = "bot.py:MyBot".')
    if re.search("[\0-\t\r]", "".join(words)):
        raise UnusableBot("The command in bot.toml has a control character. Write / in paths, not \\.")
    return Submission(str(folder), inner, _runnable(list(words), path.parent))


def _runnable(words: list[str], folder: Path) -> tuple[str, ...]:
    """Undo what Windows and zips do to a script: line ends, a byte-order mark and the right to run it."""
    own = {path.relative_to(folder).as_posix(): path for path in _files(folder)}
    for at, word in enumerate(words):
        if path := own.get(word.removeprefix("./")):
            text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
            if text.startswith(b"#!") or path.suffix == ".sh":
                path.write_bytes(text.replace(b"\r\n", b"\n"))
            if at == 0:
                path.chmod(0o755)
                words[0] = f"./{word}"
    return tuple(words)


class _Class(Struct):
    path: Path
    name: str
    bases: set[str]
    decides: bool


def _bot_classes(sources: list[Path], folder: Path) -> list[tuple[Path, str]]:
    """The classes with `decide`, own or inherited, apart from those that only serve another."""
    classes: list[_Class] = []
    imports: dict[Path, set[str]] = {}
    for path in sources:
        nodes = list(ast.walk(tree := _parsed(path, folder)))
        imports[path] = {node.name.rpartition(".")[2] for node in nodes if isinstance(node, ast.alias)}
        imports[path] |= {
            node.module.rpartition(".")[2]
            for node in nodes
            if isinstance(node, ast.ImportFrom) and node.module
        }
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                bases = {getattr(base, "id", None) or getattr(base, "attr", "") for base in node.bases}
                decides = any(getattr(member, "name", None) == "decide" for member in node.body)
                classes.append(_Class(path, node.name, bases, decides))
    # The engine's own, such as HeuristicBot and PolicyBot.
    deciders = {base for one in classes for base in one.bases if base.endswith("Bot")}
    for _ in range(_LONGEST_INHERITANCE):
        deciders |= {one.name for one in classes if one.decides or one.bases & deciders}
    bots = [one for one in classes if one.decides or one.bases & deciders]
    bases = {base for one in bots for base in one.bases - {one.name}}
    helpers = {name for one in bots for name in imports[one.path] - {one.path.stem}}
    bots = [one for one in bots if one.name not in bases]
    bots = [one for one in bots if one.path.stem not in helpers] or bots
    return [(one.path, one.name) for one in bots if len(one.path.parts) == len(bots[0].path.parts)]


def _parsed(path: Path, folder: Path) -> ast.Module:
    """A file with a mistake counts as empty, unless it may hold the bot."""
    source = path.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        name = path.relative_to(folder).as_posix()
        if b"\0" in source:
            raise UnusableBot(f"{name} is not UTF-8 text. Save it again, as UTF-8.") from None
        if b"decide" in source or b"class " in source:
            where = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
            raise UnusableBot(
                f"{name}{where}: {type(error).__name__}: {getattr(error, 'msg', error)}"
            ) from None
    return ast.Module([], [])
