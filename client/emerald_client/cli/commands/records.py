"""The commands that save a finished game, and verify and inspect a saved one."""

import json
import webbrowser
from collections.abc import Iterable
from itertools import chain, islice
from typing import Annotated, Final
from urllib.parse import urlencode

import typer

from emerald_client.cli.options import Json, Server, Where
from emerald_client.failures import Failure, usage
from emerald_client.output import columns, report, show_json
from emerald_client.render.result import final_count
from emerald_client.render.scene import Scene
from emerald_client.render.screen import awaited, screen
from emerald_client.render.text import paragraphs, safe, table
from emerald_client.storage.records import Found, one_record, read_records, verified
from emerald_client.storage.seats import connect, find_seat, find_server
from emerald_engine import record as records
from emerald_engine.model.moves import same_move
from emerald_engine.model.view import View
from emerald_engine.words.language import _, commas, ngettext

_ROWS: Final = 60


def record(where: Where, as_json: Json = False) -> None:
    """Print a finished game's record, as JSON."""
    show_json(json.loads(find_seat(where).remote().record()))


def replay(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A record, an export, a folder of them, or - for standard input."
        ),
    ],
    game: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Which game, if there are several: its name or its number."),
    ] = None,
    seat: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Show what this seat saw. Seats count from 0.")
    ] = None,
    at: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Show the game after this many moves. Default: the end."),
    ] = None,
    in_browser: Annotated[
        bool,
        typer.Option("--open", help="Upload it to a server, as a private game, and show it in the browser."),
    ] = False,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Verify a game's record, and show any moment of it.

    A record is refused unless its seed matches its seed hash, and its moves lead to its result.
    Given several games, this verifies and lists them all.
    """
    if game or in_browser or seat is not None or at is not None:
        saved = one_record(file, game)
    else:
        first = list(islice(found := read_records(file), 2))
        if len(first) != 1:
            return _list(chain(first, found), file, as_json)
        saved = verified(first[0])
    moves, players = len(saved.moves), saved.options.players
    if seat is not None and seat >= players:
        raise usage(
            _("This game has seats 0 to {last}. Give one of them to --seat.").format(last=players - 1)
        )
    if at is not None and at > moves:
        raise usage(
            ngettext(
                "This game has {count} move. Give --at a number from 0 to {count}.",
                "This game has {count} moves. Give --at a number from 0 to {count}.",
                moves,
            ).format(count=moves)
        )
    if in_browser:
        return _open(saved, server, {"at": at, "seat": seat}, as_json)
    at = moves if at is None else at
    view = _view_at(saved, seat, at)
    proof = (
        _("Its deal was chosen (rigged).")
        if view.rigged
        else _("Its seed has the hash {seed_hash}").format(seed_hash=view.seed_hash)
    )
    sound = ngettext(
        "Verified: {count} legal move leads to the recorded result.",
        "Verified: {count} legal moves lead to the recorded result.",
        moves,
    )
    notes = [sound.format(count=moves), proof]
    scene = Scene(view, saved.edition, view.events)
    if view.result:
        page = final_count(scene, columns())
    else:
        viewer = _("a spectator") if seat is None else scene.player(seat)
        text = ngettext(
            "After {count} move, as {viewer} saw it:", "After {count} moves, as {viewer} saw it:", at
        )
        notes.append(text.format(count=at, viewer=viewer))
        foot = paragraphs([awaited(scene), *_next_move(saved.moves[at], view)], columns())
        page = screen(scene, columns(), _ROWS, foot, {}, "--json")
    return report(as_json, view, [*paragraphs(notes, columns()), "", *page])


def _list(found: Iterable[Found], file: str, as_json: bool) -> None:
    games, rows = [], [["", _("Game"), _("Players"), _("Winners")]]
    for one in found:
        saved = verified(one)
        names, winners = saved.options.names, saved.result.winners
        games.append({"game": one.name, "names": names, "winners": winners, "moves": len(saved.moves)})
        rows.append(
            [
                str(len(games)),
                safe(one.name),
                safe(commas(names)),
                safe(commas(names[seat] for seat in winners)),
            ]
        )
    if not games:
        raise Failure(_("{file} holds no game record.").format(file=file), "unreadable")
    advice = _("All {count} games are verified. To see one, add --game and its number.").format(
        count=len(games)
    )
    report(as_json, {"games": games}, [*table(rows, columns(), whole=("",)), advice])


def _open(saved: records.Record, server: str | None, place: dict[str, int | None], as_json: bool) -> None:
    made = connect(find_server(Where(server))).import_record(saved)
    given = {name: number for name, number in place.items() if number is not None}
    link = f"{made.url}#{urlencode({'invite': made.invite, **given})}"
    report(as_json, made, [_("The replay is at:"), safe(link)])
    # The address is the server's word, so only a web page is opened.
    if link.startswith(("http://", "https://")) and not as_json:
        webbrowser.open(link)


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
    text = _("Played for them: {move}") if entry.by == "timeout" else _("They chose: {move}")
    return [text.format(move=safe(label))]
