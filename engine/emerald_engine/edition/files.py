"""Reads edition files."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final
from unicodedata import normalize

from msgspec.structs import replace

from emerald_engine.edition.check import edition_faults, format_faults
from emerald_engine.edition.faults import Fault
from emerald_engine.edition.lines import Lines
from emerald_engine.edition.shape import Draft
from emerald_engine.model.components import EDITION_FORMAT, Edition
from emerald_engine.model.errors import EditionError, InvalidOption
from emerald_engine.model.vocabulary import BUILT_IN_EDITIONS, quoted
from emerald_engine.words.cards import english_text

# By id. A record names one by its id alone, so a released one never changes: add another.
BUILT_IN_FILES: Final = {id: Path(__file__).with_name(f"{id}.toml") for id in BUILT_IN_EDITIONS}
STANDARD_FILE: Final = BUILT_IN_FILES["standard"]
LARGEST_FILE: Final = 256 * 1024

_TOML_ERROR: Final = re.compile(r"(.*) \(at line (\d+), column (\d+)\)")
# `tomllib` needs memory by the square of a key's parts. No text for people has this many such dots in a row.
_LONG_KEY: Final = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){50}""")


@cache
def built_in_edition(id: str) -> Edition:
    """Raises `InvalidOption` for any other id."""
    if id not in BUILT_IN_FILES:
        ids = " and ".join(BUILT_IN_FILES)
        raise InvalidOption("edition", f"{quoted(id)} is not built in. The built-in editions are {ids}.")
    return _edition_in(BUILT_IN_FILES[id])


def standard_edition() -> Edition:
    return built_in_edition("standard")


def built_in_editions() -> list[Edition]:
    """The oldest first."""
    return [built_in_edition(id) for id in BUILT_IN_FILES]


def load_edition(path: str | Path) -> Edition:
    """Read a TOML file, or give the built-in edition of that id if no file has the name.

    Raises `EditionError` with every fault in the file, each with its line.
    """
    if str(path) in BUILT_IN_FILES and not Path(path).is_file():
        return built_in_edition(str(path))
    return _edition_in(Path(path))


def _edition_in(path: Path) -> Edition:
    text = _read(path)
    data = _parsed(text)
    # The fields of a later format would show as a heap of faults that are none.
    if type(format := data.get("format")) is int and format > EDITION_FORMAT:
        raise _refusal(list(format_faults(format)), data, text)
    draft = Draft(data)
    edition = _with_texts_tidied(draft.edition)
    senseless = [fault for fault in edition_faults(edition) if not draft.is_made_up(fault.place)]
    if faults := draft.faults + senseless:
        raise _refusal(faults, data, text)
    cards = [replace(card, text=card.text or english_text(card, edition)) for card in edition.cards]
    return replace(edition, cards=tuple(cards))


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
        if len(raw) > LARGEST_FILE:
            raise EditionError(
                [f"An edition file may hold up to {LARGEST_FILE // 1024} KB. This one is larger."]
            )
        text = raw.decode("utf-8-sig")
    except OSError as error:
        fault = f"Cannot read {path}: {error.strerror}."
        if isinstance(error, FileNotFoundError) and str(path) == path.stem:
            fault += f" The built-in editions are {' and '.join(BUILT_IN_FILES)}."
        raise EditionError([fault]) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise EditionError([f"line {line}: This is not UTF-8 text. Save the file as UTF-8."]) from None
    # Text pasted from a web page brings no-break spaces, which look like spaces but are not TOML.
    return normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " "))


def _parsed(text: str) -> dict[str, Any]:
    if found := _LONG_KEY.search(text):
        at = text.count("\n", 0, found.start()) + 1
        raise EditionError([f"line {at}: This key has far too many dots. No field lies so deep."])
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if found := _TOML_ERROR.fullmatch(str(error)):
            what, line, column = found.groups()
            raise EditionError([f"line {line}: This is not valid TOML. {what} at column {column}."]) from None
        raise EditionError([f"This is not valid TOML. {error}."]) from None
    except (ValueError, RecursionError):
        raise EditionError(["A number is far too long, or brackets are nested far too deep."]) from None
    if data.keys().isdisjoint(("format", "numbers", "cities", "cards")):
        raise EditionError(["This is not an edition. Start from the output of `emerald edition export`."])
    return data


def _with_texts_tidied(edition: Edition) -> Edition:
    """Long texts may be typed on several lines. Whoever shows them wraps them afresh."""
    cards = [replace(card, text=" ".join(card.text.split())) for card in edition.cards]
    return replace(edition, description=" ".join(edition.description.split()), cards=tuple(cards))


def _refusal(faults: Sequence[Fault], data: dict[str, Any], text: str) -> EditionError:
    lines = Lines(text)
    placed = sorted([(lines.of(fault.place) or 0, fault.told(data)) for fault in faults])
    return EditionError([f"line {line}: {told}" if line else told for line, told in placed])
