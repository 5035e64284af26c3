"""The command that takes many games away from a server."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from emerald_client.cli.options import Json, Where
from emerald_client.failures import usage
from emerald_client.output import report
from emerald_client.parsing.links import read_tournament_link
from emerald_client.render.text import safe
from emerald_client.storage.seats import connect, find_server, signed_in
from emerald_engine.words.language import ngettext


def export(
    user: Where,
    out: Annotated[
        str, typer.Option("--out", "-o", metavar="FILE", help="Where to save them, or - to print them.")
    ],
    tournament: Annotated[
        str | None, typer.Option(metavar="ID", help="This tournament's games, in place of yours.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Save all your finished games in one file.

    It has a record on each line. Every command that reads a record also reads such a file.
    """
    if tournament:
        user, tournament, _invite = read_tournament_link(user, tournament)
        lines = connect(find_server(user), user.player).export(tournament)
    else:
        lines = signed_in(user).export()
    if out == "-":
        if as_json:
            raise usage("--json prints one object, so give -o a file.")
        _write(lines, sys.stdout.buffer)
        return
    games = _save(lines, Path(out))
    told = ngettext("Saved {count} game in {file}.", "Saved {count} games in {file}.", games)
    report(as_json, {"file": out, "games": games}, told.format(count=games, file=safe(out)))


def _save(lines: Iterable[bytes], path: Path) -> int:
    """An export that breaks off leaves an earlier file as it was."""
    if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
        with path.open("wb") as file:
            return _write(lines, file)
    target = path.resolve()
    draft = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        with draft.open("xb") as file:
            games = _write(lines, file)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return games


def _write(lines: Iterable[bytes], file: BinaryIO) -> int:
    games = 0
    for line in lines:
        file.write(line + b"\n")
        games += 1
    return games
