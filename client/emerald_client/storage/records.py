"""Reads records one at a time: from a record's file, an export, a folder of either, or standard input."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Final, NamedTuple

import msgspec

from emerald_client.failures import Failure, usage
from emerald_engine.model.errors import NewerFormat, UnreadableData
from emerald_engine.record import Record, load_record, verify
from emerald_engine.words.language import _

_LARGEST: Final = 20_000_000  # bytes in one record


class Found(NamedTuple):
    name: str  # its game's id if it has one, or else its file's name, with its line if that is not the first
    record: Record


def read_records(source: str) -> Iterator[Found]:
    """They are not verified. Raises `Failure`, naming the file and the line, for one that cannot be read."""
    if source == "-":
        yield from _records_in(sys.stdin.buffer, "input")
        return
    for path in _files_at(Path(source)):
        with path.open("rb") as file:
            yield from _records_in(file, path.name)


def one_record(source: str, game: str | None = None) -> Record:
    """The only record there, or the one with that name or number, verified."""
    records = read_records(source)
    for number, found in enumerate(records, 1):
        if game is None and next(records, None):
            raise usage(
                _(
                    "{source} holds several games. Choose one with --game: 'emerald replay' lists them."
                ).format(source=source)
            )
        if game in (None, str(number), found.name, Path(found.name).stem):
            return verified(found)
    if game is None:
        raise Failure(_("{source} holds no game record.").format(source=source), "unreadable")
    raise usage(
        _("{source} holds no game {game}. 'emerald replay' lists the games that it has.").format(
            source=source, game=game
        )
    )


def verified(found: Found) -> Record:
    with naming(found.name):
        verify(found.record)
    return found.record


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Turns a record's fault into a command's failure that says where the record is."""
    try:
        yield
    except UnreadableData as error:
        code = "newer-format" if isinstance(error, NewerFormat) else "unreadable"
        raise Failure(f"{place}: {error}", code) from None


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    folder = path / "records" if (path / "records").is_dir() else path  # as the arena's --out has them
    return sorted(
        one
        for one in folder.iterdir()
        if one.suffix.lower() in (".json", ".jsonl") and not one.name.startswith(".") and one.is_file()
    )


def _records_in(file: BinaryIO, name: str) -> Iterator[Found]:
    read = enumerate(iter(lambda: file.readline(_LARGEST + 1), b""), 1)
    lines = ((number, line) for number, line in read if len(line) > _LARGEST or _bare(line))
    if not (first := next(lines, None)):
        return
    if not _is_whole(first[1]):  # One record, laid out on many lines.
        first = 1, first[1] + file.read(_LARGEST + 1)
    for number, data in chain([first], lines):
        place = name if number == 1 else f"{name}:{number}"
        if len(data) > _LARGEST:
            raise Failure(
                _("{place} is over {most:,} bytes, so it is not a game's record.").format(
                    place=place, most=_LARGEST
                ),
                "too-large",
            )
        with naming(place):
            record = load_record(data)
        yield Found(record.game or place, record)


def _bare(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace").strip()


def _is_whole(line: bytes) -> bool:
    try:
        msgspec.json.decode(_bare(line), type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True
