"""The commands that save a finished game, and verify and inspect a saved one."""

import json
import sys
from pathlib import Path
from typing import Annotated, Final

import typer

from emerald_client.cli.options import Json, Where
from emerald_client.failures import Failure, usage
from emerald_client.output import columns, report, show_json
from emerald_client.render.result import final_count
from emerald_client.render.scene import Scene
from emerald_client.render.screen import awaited, screen
from emerald_client.render.text import paragraphs, safe
from emerald_client.storage.seats import find_seat
from emerald_engine import record as records
from emerald_engine.model.errors import NewerFormat, UnreadableData
from emerald_engine.model.moves import same_move
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import count

_LARGEST: Final = 20_000_000
_ROWS: Final = 60


def record(where: Where, as_json: Json = False) -> None:
    """Print a finished game's record, as JSON."""
    show_json(json.loads(find_seat(where).remote().record()))


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record, or - for standard input.")],
    seat: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Show what this seat saw. Seats count from 0.")
    ] = None,
    at: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Show the game after this many moves. Default: the end."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Verify a game's record, and show any moment of it.

    A record is refused unless its seed matches its seed hash, and its moves lead to its result.
    """
    saved = _verified(file)
    moves, players = len(saved.moves), saved.options.players
    if seat is not None and seat >= players:
        raise usage(f"This game has seats 0 to {players - 1}. Give one of them to --seat.")
    if at is not None and at > moves:
        raise usage(f"This game has {count(moves, 'move')}. Give --at a number from 0 to {moves}.")
    at = moves if at is None else at
    view = _view_at(saved, seat, at)
    proof = "Its deal was chosen (rigged)." if view.rigged else f"Its seed has the hash {view.seed_hash}"
    notes = [f"Verified: {count(moves, 'legal move')} lead to the recorded result.", proof]
    scene = Scene(view, saved.edition, view.events)
    if view.result:
        page = final_count(scene, columns())
    else:
        viewer = "a spectator" if seat is None else scene.player(seat)
        notes.append(f"After {count(at, 'move')}, as {viewer} saw it:")
        foot = paragraphs([awaited(scene), *_next_move(saved.moves[at], view)], columns())
        page = screen(scene, columns(), _ROWS, foot, {}, "--json")
    report(as_json, view, [*paragraphs(notes, columns()), "", *page])


def _verified(file: str) -> records.Record:
    if file == "-":
        data = sys.stdin.buffer.read(_LARGEST + 1)
    else:
        with Path(file).open("rb") as opened:
            data = opened.read(_LARGEST + 1)
    if len(data) > _LARGEST:
        raise Failure(f"{file} is over {_LARGEST:,} bytes, so it is not a game's record.", "too-large")
    try:
        records.verify(saved := records.load_record(data))
    except UnreadableData as error:
        raise Failure(
            str(error), "newer-format" if isinstance(error, NewerFormat) else "unreadable"
        ) from None
    return saved


def _view_at(saved: records.Record, seat: int | None, at: int) -> View:
    """The view with the events since the seat's last decision, as a bot there was given it."""
    decisions = (
        number
        for number, entry in enumerate(saved.moves[:at])
        if entry.seat == seat and not isinstance(entry.move, records.Resign | records.TakeBack)
    )
    last = max(decisions, default=None)
    seen = 0 if last is None else records.replay(saved, last).last_seq
    return records.replay(saved, at).view(seat, seen, saved.options.names)


def _next_move(entry: records.RecordedMove, view: View) -> list[str]:
    """Only the viewer's own: another seat's move may hold what this one never learned."""
    if view.you is None or view.you.seat != entry.seat or view.prompt is None:
        return []
    label = next((move.label for move in view.prompt.moves if same_move(move, entry.move)), entry.move.action)
    return [f"{'Played for them' if entry.by == 'timeout' else 'They chose'}: {safe(label)}"]
