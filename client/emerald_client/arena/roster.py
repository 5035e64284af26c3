"""A class list, as a spreadsheet or a course site saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from msgspec import Struct

from emerald_client.arena.entrants import Absentee, told_apart
from emerald_client.failures import Failure, usage

_LARGEST: Final = 5_000_000
_HEADING: Final = re.compile(r"\b(entrant|(user|full ?)?name|student|login|team|bot|id)s?\b", re.IGNORECASE)

# A row's line in the file, and its cells.
_Row = tuple[int, list[str]]


class Roster(Struct):
    """`cells` has the other `columns` for each entrant, whether or not they handed anything in."""

    columns: list[str] = []
    cells: dict[str, list[str]] = {}
    missing: list[Absentee] = []


def read_roster(path: Path, entrants: Sequence[str]) -> Roster:
    """Its column of names is the one that names most of the entrants."""
    text, known = _text_of(path), _by_key(path, entrants)

    def matches(rows: list[_Row], column: int) -> dict[str, int]:
        return {key: line for line, row in rows if (key := _key(row[column])) in known}

    # Of separators that find as many names, the right one splits most rows.
    tables = sorted((_rows(path, text, separator) for separator in ",;\t|"), key=_split_rows, reverse=True)
    columns = [(rows, at) for rows in tables if rows for at in range(len(rows[0][1]))]
    rows, at = max(columns, key=lambda column: len(matches(*column)), default=([], 0))
    if not (found := matches(rows, at)):
        raise _refusal(path, f"no column names an entrant, such as {entrants[0]}. Add one that does")
    for other in range(len(rows[0][1])):
        if len(rival := matches(rows, other)) == len(found) and set(rival.values()) != set(found.values()):
            raise _refusal(path, f"columns {at + 1} and {other + 1} both name entrants. Remove one")
    first = next(number for number, (_, row) in enumerate(rows) if _key(row[at]) in known)
    header, body = _split_at_header(path, rows, first, at)
    others = [
        one for one, title in enumerate(header) if one != at and (title or any(r[one] for _, r in body))
    ]
    roster, lines = Roster(told_apart(header[one] or f"column {one + 1}" for one in others)), dict[str, int]()
    for line, row in body:
        if not (key := _key(row[at])) or row == header:
            continue
        if (earlier := lines.setdefault(key, line)) != line:
            raise _refusal(path, f"lines {earlier} and {line} both name {row[at]}. Remove or change one")
        roster.cells[known.get(key, row[at])] = [row[one] for one in others]
        if key not in known:
            roster.missing.append(Absentee(row[at], "missing", "Nothing was handed in."))
    return roster


def _by_key(path: Path, entrants: Sequence[str]) -> dict[str, str]:
    known: dict[str, str] = {}
    for name in entrants:
        if (other := known.setdefault(_key(name), name)) != name:
            raise _refusal(
                path, f"it cannot tell the submissions {other} and {name} apart. Remove or rename one"
            )
    return known


def _split_at_header(path: Path, rows: list[_Row], first: int, at: int) -> tuple[list[str], list[_Row]]:
    """Above the `first` entrant are any titles, the header, and any people who handed in nothing."""

    def likeness(number: int) -> tuple[int, bool, int]:
        row = rows[number][1]
        return sum(map(bool, row)), bool(_HEADING.fullmatch(row[at])), bool(_HEADING.search(row[at]))

    above = [number for number in range(first) if rows[number][1][at]]
    if not above:
        return [""] * len(rows[0][1]), rows[first:]
    headings = [number for number in above if likeness(number)[1]]
    number = max(headings or above, key=likeness)
    if likeness(number)[0] == 1 and not likeness(number)[2]:
        line, row = rows[number]
        raise _refusal(path, f"'{row[at]}' on line {line} may be a heading or a name. Head the column 'Name'")
    return rows[number][1], rows[number + 1 :]


def _text_of(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_LARGEST + 1)
    if len(data) > _LARGEST:
        raise _refusal(path, f"it is over {_LARGEST:,} bytes")
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeError:
        pass
    raise _refusal(path, "it is not UTF-8 text. In your spreadsheet, save it as 'CSV UTF-8'")


def _rows(path: Path, text: str, separator: str) -> list[_Row]:
    """Those that are not empty, all of one length."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = [
            (reader.line_num, [" ".join(cell.split()) for cell in row])
            for row in reader
            if "".join(row).strip()
        ]
    except csv.Error as error:
        raise _refusal(path, f"line {reader.line_num} cannot be read ({error})") from None
    width = max((len(row) for _, row in rows), default=0)
    if width * len(rows) > _LARGEST:
        raise _refusal(path, f"it has over {_LARGEST:,} cells")
    return [(line, row + [""] * (width - len(row))) for line, row in rows]


def _split_rows(rows: list[_Row]) -> int:
    return sum(any(row[1:]) for _, row in rows)


def _key(name: str) -> str:
    """The same for ADA LOVELACE and ada_lovelace.zip."""
    name = re.sub(r"\.(zip|py)$", "", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(re.sub("[_-]", " ", name).split())


def _refusal(path: Path, why: str) -> Failure:
    return usage(f"The roster {path} cannot be used: {why}.", "invalid-roster")
