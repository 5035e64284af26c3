"""Taking, bringing and leaving seats on a server, so that the saved ones stay true."""

import os
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from emerald_client.errors import Problem, Unavailable
from emerald_client.failures import Failure
from emerald_client.parsing.links import Where
from emerald_client.remote_game import RemoteGame
from emerald_client.render.scene import LETTERS
from emerald_client.replies import NewGame, Summary
from emerald_client.storage import home
from emerald_client.storage.keys import key_for
from emerald_client.storage.seats import Seat, connect, find_seat, saved_seats
from emerald_engine.words.language import _


def own_name(given: str | None, server: str | None = None) -> str:
    """The name that was given; else that of your account on `server`; else your login."""
    if name := (given or "").strip() or os.environ.get("EMERALD_PLAYER", "").strip():
        return name
    if server and (client := connect(server)).key:
        return client.me().name
    logins = (os.environ.get(variable, "").strip() for variable in ("USER", "USERNAME", "LOGNAME"))
    return next(filter(None, logins), _("Player"))


def host(server: str, made: NewGame, name: str) -> Seat:
    """Keep a new game's secrets, and take a seat in it if one is free."""
    seat = Seat(server=server, game=made.id, name=name, host_token=made.host_token, invite=made.invite)
    try:
        seat.save()
        return _sit(seat) if made.status == "open" else seat
    except (Problem, OSError) as error:
        if not isinstance(error, Unavailable):
            # Leave no lobby that nobody will ever come to.
            with suppress(Problem, OSError):
                seat.remote().delete()
                seat.forget()
        raise


def enter(seat: Seat, before_sitting: Callable[[Summary], None]) -> Seat:
    """Bring the seat that `seat.token` holds; or go back to the one saved under this name; or take one."""
    known, brought = list(saved_seats(seat.server, seat.game)), bool(seat.token)
    seat.invite = seat.invite or next((one.invite for one in known if one.invite), None)
    if seat.token:
        seat = _bring(seat)
    # Saving over a seat of the same name must not lose that seat's secrets.
    if earlier := next((one for one in known if one.name == seat.name), None):
        seat.host_token = seat.host_token or earlier.host_token
        if not seat.token and earlier.token and _summary_if_any(earlier):
            seat.token, seat.seat = earlier.token, earlier.seat
    if not (seat.token or brought):
        summary = replace(seat, host_token=None).remote().summary()
        held = None if summary.your_seat is None else summary.seats[summary.your_seat]
        if not held or seat.name not in (held.name, held.account):
            before_sitting(summary)
            # An account has one seat in a game, so a second person at this machine sits without it.
            return _sit(seat, with_key=not held)
        seat.seat = held.seat
    seat.save()
    return seat


def leave(mine: Seat) -> bool:
    """Give up the seat, or forget a game that is over. True if this person still hosts the game."""
    summary = _summary_if_any(mine)
    number = summary.your_seat if summary else None
    if summary and summary.status == "playing" and number is not None and not summary.seats[number].resigned:
        raise Failure(_("The game has started. To give it up, use 'emerald resign'."), "already-started")
    if summary and (client := connect(mine.server, mine.name)).key and (summary.result or number is None):
        with suppress(Problem):  # The game need not be in the account's inbox.
            client.dismiss(mine.game)
    still_host = False
    if summary and summary.status == "open":
        if number is not None:
            mine.remote().remove(number)
        mine = replace(mine, token=None, seat=None)
        people = [one for one in summary.seats if one.name and not one.bot and one.seat != number]
        still_host = bool(mine.host_token and people)
        if mine.host_token and not people:
            mine.remote().delete()
    if still_host:
        mine.save()
    else:
        mine.forget()
    return still_host


def renew_token(mine: Seat) -> None:
    home.check_writable()
    game = mine.remote()
    mine.token, mine.seat = game.new_token(), game.seat
    mine.save()


def as_host(where: Where) -> RemoteGame:
    mine = find_seat(where)
    hosts = (one.host_token for one in saved_seats(mine.server, mine.game) if one.host_token)
    token = mine.token if where.token and not mine.host_token else next(hosts, None)
    game = replace(mine, token=token).remote()
    # With no host token here, the account may be the host. If not, the seat may do what any player may.
    return game if token or (key_for(mine.server, mine.name) and game.summary().is_host) else mine.remote()


def _sit(seat: Seat, with_key: bool = True) -> Seat:
    # The token comes only once, so find out now if it could not be kept.
    home.check_writable()
    joined = connect(seat.server, seat.name, with_key=with_key).join(seat.game, seat.name, invite=seat.invite)
    seat = replace(seat, seat=joined.seat, token=joined.token)
    seat.save()
    return seat


def _bring(seat: Seat) -> Seat:
    """The seat that a token holds, under its name in the game. A token that holds none is the host's."""
    summary = seat.remote().summary()
    if summary.your_seat is None:
        return replace(seat, token=None, host_token=seat.token)
    name = str(summary.seats[summary.your_seat].name)
    # Seats are saved by name, and two at one table may share theirs.
    if any(one.name == name for one in summary.seats[: summary.your_seat]):
        name = f"{name} {LETTERS[summary.your_seat]}"
    return replace(seat, seat=summary.your_seat, name=name)


def _summary_if_any(seat: Seat) -> Summary | None:
    """None if the game is gone, or the seat's token has died."""
    try:
        return seat.remote().summary()
    except Problem as problem:
        if problem.code in ("not-found", "unauthorized"):
            return None
        raise
