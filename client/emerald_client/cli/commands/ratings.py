"""The commands for rated games: finding one, and the leaderboard."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Annotated, Literal

import typer

from emerald_client.cli.asking import warn
from emerald_client.cli.options import Json, Server, ServerEdition, TableSize, Where, duration
from emerald_client.cli.stopping import stopped_as_by_ctrl_c
from emerald_client.client import Client
from emerald_client.errors import Problem
from emerald_client.failures import Exit, Failure
from emerald_client.output import columns, report
from emerald_client.remote_game import deadline_after
from emerald_client.render.competition import leaderboard_table
from emerald_client.render.lobby import opponents
from emerald_client.render.text import safe
from emerald_client.storage.seats import connect, find_server, seat_in, signed_in
from emerald_engine.model.vocabulary import DEFAULT_EDITION
from emerald_engine.words.language import _, all_of
from emerald_engine.words.times import span
from emerald_protocol.accounts import Inbox

# A place in the queue lapses after a minute without a word.
_ASK_EVERY_SECONDS = 10


def queue(
    user: Where,
    players: TableSize = 2,
    edition: ServerEdition = DEFAULT_EDITION,
    turn_seconds: Annotated[float | None, duration("The clock for each action. Default: 2m.")] = None,
    timeout: Annotated[float | None, duration("Give up after this long, with exit code 4.")] = None,
    as_json: Json = False,
) -> None:
    """Wait for a rated game.

    You are matched with players of about your strength who ask for the same options. Ctrl-C leaves the queue.
    """
    client = signed_in(user)
    deadline, inbox = deadline_after(timeout), client.inbox()
    revision, seats = inbox.revision, _rated_seats(inbox)
    with _leaving_if_stopped(client):
        place = client.enqueue(players, edition=edition, turn_seconds=turn_seconds)
        warn(
            _("Waiting for a game of {players} players. Ctrl-C leaves the queue.").format(players=players),
            as_json,
        )
        while not place.game and (left := deadline - time.monotonic()) > 0:
            revision = client.inbox(since=revision, wait=math.ceil(min(left, _ASK_EVERY_SECONDS))).revision
            if not ((place := client.queue()).waiting or place.game):
                if newer := _rated_seats(client.inbox()) - seats:
                    game_id = min(newer)[0]
                    detail = _(
                        "You have left the queue, because you are seated in the rated game {game_id}."
                    ).format(game_id=game_id)
                    raise Failure(detail, "already-seated")
                place = client.enqueue(players, edition=edition, turn_seconds=turn_seconds)
    if not place.game:
        client.dequeue()
        # A game may have been made at the last moment.
        place = client.queue()
    if not place.game:
        raise Failure(_("No game was found in time. You have left the queue."), "timed-out", Exit.TIMED_OUT)
    game = client.game(place.game).summary()
    seat_in(client, game).save()
    lines = [
        _("Game {id} has begun, against {players}.").format(
            id=safe(game.id), players=all_of(opponents(game))
        ),
        _("You have {time} for each action, so start now: 'emerald play'.").format(
            time=span(game.turn_seconds or 0)
        ),
    ]
    report(as_json, {"id": game.id, "url": game.url, "seat": game.your_seat}, lines)


@contextmanager
def _leaving_if_stopped(client: Client) -> Iterator[None]:
    with stopped_as_by_ctrl_c():
        try:
            yield
        except BaseException:
            with suppress(Problem):
                client.dequeue()
            raise


def _rated_seats(inbox: Inbox) -> set[tuple[str, str]]:
    """The id and status of each unfinished rated game in which the account has a seat."""
    games = (game for game in inbox.games if game.rated and game.your_seat is not None)
    return {(game.id, game.status) for game in games if game.status != "finished"}


def leaderboard(
    players: TableSize = 2,
    edition: ServerEdition = DEFAULT_EDITION,
    kind: Annotated[Literal["person", "bot"] | None, typer.Option(help="Only people, or only bots.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, metavar="N", help="Show this many.")] = 20,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Show the best-rated players.

    Each edition and number of players has its own ratings.
    """
    client = connect(find_server(Where(server)), with_key=False)
    rows = list(islice(client.leaderboard(edition=edition, players=players, kind=kind), limit))
    title = _("Rated games of {players} players, on {edition}").format(players=players, edition=safe(edition))
    lines = (
        [f"{title}:", *leaderboard_table(rows, columns())]
        if rows
        else [_("{title}: nobody has a rating yet.").format(title=title)]
    )
    report(as_json, {"edition": edition, "players": players, "rows": rows}, lines)
