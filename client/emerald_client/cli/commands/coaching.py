"""The coach's commands: a hint during a game, and a review after it."""

import os
from contextlib import suppress
from typing import Annotated, Final

import msgspec
import typer

from emerald_client.cli.options import Json, Where
from emerald_client.errors import Problem
from emerald_client.failures import usage
from emerald_client.output import columns, report
from emerald_client.parsing.bots import find_bot
from emerald_client.remote_game import RemoteGame
from emerald_client.render.coach import hint_lines, review_page
from emerald_client.render.text import wrap
from emerald_client.storage import home
from emerald_client.storage.records import one_record
from emerald_client.storage.seating import own_name
from emerald_client.storage.seats import find_seat
from emerald_client.storage.shown_moves import ShownMoves
from emerald_engine.model.advice import Review
from emerald_engine.record import Record, load_record
from emerald_engine.words.language import _

_WAIT_FOR_THE_SERVER_SECONDS: Final = 25


def hint(where: Where, as_json: Json = False) -> None:
    """Show your best few moves, and why.

    They are numbered for 'do' and 'preview'. People who play each other have hints only if the game was
    made with --hints.
    """
    seat = find_seat(where)
    hints = seat.remote().hint()
    moves = [msgspec.to_builtins(advice.move) for advice in hints.moves]
    home.write(ShownMoves.path(seat), ShownMoves(prompt_id=hints.prompt_id, moves=moves))
    report(as_json, hints, [*hint_lines(hints.moves, columns()), _("'emerald do N' makes one of them.")])


def review(
    where: Where,
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[RECORD]",
            help="A record, or an export with --game. It needs no server. Default: your current game.",
        ),
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Whose play. Seats count from 0. Default: yours, or else all."),
    ] = None,
    at: Annotated[
        int | None,
        typer.Option(
            "--try", min=0, metavar="N", help="Play on from after move N, against bots, as in 'solo'."
        ),
    ] = None,
    bot: Annotated[
        str, typer.Option(metavar="NAME", help="With --try, the bot in the other seats.")
    ] = "expert",
    as_json: Json = False,
) -> None:
    """Review a finished game: what went wrong, and what was better.

    Each decision is judged on what its player then knew, so bad luck is not called a mistake.
    """
    # EMERALD_GAME names a game on a server, never one in a file.
    which = None if where.game == os.environ.get("EMERALD_GAME") else where.game
    game = None if file else find_seat(where).remote()
    record = load_record(game.record()) if game else one_record(str(file), which)
    players, names = record.options.players, record.options.names
    if seat is not None and seat >= players:
        raise usage(
            _("This game has seats 0 to {last}. Give one of them to --seat.").format(last=players - 1)
        )
    if seat is None and not as_json:
        seat = game.summary().your_seat if game else _own_seat(record)
    if at is not None:
        return _try(record, at, seat, find_bot(bot), as_json)
    reviews = _reviews(record, game, list(range(players)) if seat is None else [seat])
    lines = [line for one in reviews for line in (*review_page(one, names, columns()), "")]
    advice = _("To play on from after move N, run this again with --try N.")
    return report(as_json, {"seats": reviews}, [*lines, *wrap(advice, columns())])


def _own_seat(record: Record) -> int | None:
    """The seat of whoever exported the game, or of the only player in it who was not a bot."""
    if isinstance(record.your_seat, int):
        return record.your_seat
    people = {entry.seat for entry in record.moves if entry.by == "player"}
    return people.pop() if len(people) == 1 else None


def _reviews(record: Record, game: RemoteGame | None, seats: list[int]) -> list[Review]:
    """The server's, which it keeps. If it is too busy, or there is none, they are worked out here."""
    with suppress(Problem):
        if game and (kept := game.review(_WAIT_FOR_THE_SERVER_SECONDS).seats):
            return [kept[seat] for seat in seats]
    from emerald_engine import coach

    return [coach.review(record, seat) for seat in seats]


def _try(record: Record, at: int, seat: int | None, bot: str, as_json: bool) -> None:
    from emerald_client.sessions.solo import SoloGame
    from emerald_client.tui import terminal

    if as_json:
        raise usage(_("--try starts an interactive game, so it cannot have --json."))
    if seat is None:
        raise usage(_("Say which seat you want to play, with --seat."))
    source = SoloGame.from_moment(record, at, seat, own_name(None), bot)
    source.refresh()
    terminal.run(source)
