"""Everything that a command prints goes through here."""

import csv
import io
import json
import os
import shutil
import sys
from collections.abc import Iterable
from typing import TextIO

import msgspec

from emerald_client.render.text import printable


def show(lines: str | Iterable[str] = "", *, error: bool = False) -> None:
    """Print lines for people, in colour only on a terminal that wants it.

    Pass other people's text through `safe` first, so that it stays on its own line, uncoloured.
    """
    stream = sys.stderr if error else sys.stdout
    colour = wants_colour(stream)
    for line in lines.split("\n") if isinstance(lines, str) else lines:
        stream.write(printable(line, colour=colour) + "\n")
    stream.flush()


def show_json(value: object) -> None:
    """Print one JSON object on one line, in ASCII, so that no terminal or code page can garble it."""
    print(json.dumps(msgspec.to_builtins(value)), flush=True)


def show_csv(rows: Iterable[Iterable[object]]) -> None:
    """Print rows for a spreadsheet, in UTF-8. Text that it would run as a formula gets a ' in front."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell for cell in row]
        for row in rows
    )
    sys.stdout.buffer.write(text.getvalue().encode())
    sys.stdout.flush()


def report(as_json: bool, value: object, lines: str | Iterable[str]) -> None:
    """Print `value` under --json, and `lines` otherwise."""
    if as_json:
        show_json(value)
    else:
        show(lines)


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty():
        return False
    # The old Windows console prints colour codes as text; its successors announce themselves.
    return sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM" in os.environ


def rows() -> int:
    """The height to lay a screen out in, leaving room for the shell's prompt. A pipe has room for all."""
    return max(shutil.get_terminal_size().lines - 1, 23) if sys.stdout.isatty() else 60


def columns() -> int:
    """The width to lay text out in: the terminal's, or 80 in a pipe."""
    return max(shutil.get_terminal_size().columns, 40)
