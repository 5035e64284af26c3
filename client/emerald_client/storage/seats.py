"""Saved seats: one file for each server, game and name. The one last saved is the current seat."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from emerald_client.client import DEFAULT_SERVER, Client
from emerald_client.failures import usage
from emerald_client.parsing.links import Where, read_link
from emerald_client.parsing.matching import find, words_of
from emerald_client.remote_game import RemoteGame
from emerald_client.storage import home
from emerald_client.storage.keys import (
    SavedKey,
    key_for,
    key_from_environment,
    key_named,
    require_named,
    saved_keys,
)
from emerald_engine.words.language import _, sentences
from emerald_protocol.games import Summary

# Someone is watching a command run, so it gives up sooner than a script's client does.
_ATTEMPTS = 5
_PATIENCE = 20


class Seat(msgspec.Struct, kw_only=True):
    """A way into one game. With no token it is an account's, a spectator's, or a host's who does not play."""

    format: int = home.FORMAT
    server: str
    game: str
    name: str = ""
    seat: int | None = None
    token: str | None = None
    host_token: str | None = None
    invite: str | None = None

    @property
    def path(self) -> Path:
        name = f"{home.digest(self.game)}-{home.digest(self.server, self.name)}.json"
        return home.home() / "seats" / name

    def save(self) -> None:
        """Keep the seat, and make it the current one."""
        home.refuse_newer(self.path)
        home.write(self.path, self)

    def forget(self) -> None:
        self.path.unlink(missing_ok=True)

    def remote(self, *, attempts: int = _ATTEMPTS, patience: float = _PATIENCE) -> RemoteGame:
        """The game as this seat has it."""
        client = connect(self.server, self.name, attempts=attempts, patience=patience)
        token = self.token or (self.host_token if self.seat is None else None)
        return client.game(self.game, token, invite=self.invite)


def connect(
    server: str,
    player: str | None = None,
    *,
    with_key: bool = True,
    attempts: int = _ATTEMPTS,
    patience: float = _PATIENCE,
) -> Client:
    """A client with the account's key, if there is one. `player` picks among the accounts saved here."""
    return Client(
        server,
        key=key_for(server, player) if with_key else None,
        operator_key=os.environ.get("EMERALD_OPERATOR_KEY"),
        admin_key=os.environ.get("EMERALD_ADMIN_KEY"),
        attempts=attempts,
        patience=patience,
    )


def signed_in(where: Where, **patience: Any) -> Client:
    """A client for a command that needs an account."""
    client = connect(find_server(where), where.player, **patience)
    if not key_from_environment(client.server):
        require_named(client.server, where.player)
    if not client.key:
        detail = _(
            "You have no account on {server}. Use 'emerald register NAME' or 'emerald login NAME'."
        ).format(server=client.server)
        raise usage(detail, "no-account")
    return client


def seat_in(client: Client, game: Summary) -> Seat:
    """The seat that the client's account has in a game from its inbox. With no token saved, its key plays."""
    if game.your_seat is None:
        return Seat(server=client.server, game=game.id, name=client.me().name)
    saved = (one for one in saved_seats(client.server, game.id) if one.seat == game.your_seat)
    name = game.seats[game.your_seat].account or ""
    return next(saved, None) or Seat(server=client.server, game=game.id, name=name, seat=game.your_seat)


def saved_seats(server: str | None = None, game: str | None = None) -> Iterator[Seat]:
    """All saved seats, or those on one server or in one game, the current one first."""
    for path in home.newest_first("seats", f"{home.digest(game) if game else '*'}-*.json"):
        seat = home.read(path, Seat)
        if server in (None, seat.server):
            yield seat


def find_server(where: Where) -> str:
    """The server that was asked for; else that of the latest seat or login; else this machine's."""
    where, _ = read_link(where)
    if where.server:
        return where.server
    if where.game and (seat := next(saved_seats(game=where.game), None)):
        return seat.server
    latest: list[Seat | SavedKey] = [
        *islice(saved_seats(), 1),
        *islice((key for key in saved_keys() if key.in_use), 1),
    ]
    return max(latest, key=lambda one: one.path.stat().st_mtime_ns).server if latest else DEFAULT_SERVER


def find_seat(where: Where) -> Seat:
    """The seat to use: what was asked for, filled in from the latest saved seat that agrees with it.

    A saved token is only ever paired with the server that it came from.
    """
    where, invite = read_link(where)
    seats = saved_seats(where.server, where.game)
    if where.token:
        known = list(seats)
        if seat := next((seat for seat in known if where.token in (seat.token, seat.host_token)), None):
            return seat if where.token == seat.token else msgspec.structs.replace(seat, token=None, seat=None)
        if known:
            return Seat(server=known[0].server, game=known[0].game, token=where.token, invite=invite)
    elif where.player:
        known = list(seats)
        if any(one.name == where.player for one in known) or not key_named(find_server(where), where.player):
            return _seat_of(where.player, known)
    elif seat := next(seats, None):
        return seat
    if not where.game:
        client = connect(find_server(where), where.player)
        games = client.inbox().games if client.key and not where.token else []
        if game := next((game for game in games if not game.invited), None):
            return seat_in(client, game)
        none = _("You have no game on {server} yet.") if where.server else _("You have no game yet.")
        advice = _(
            "Start one with 'emerald new', join one with 'emerald join', or name one with --game. "
            "'emerald solo' needs no server."
        )
        raise usage(sentences([none.format(server=where.server), advice]), "no-game")
    return Seat(
        server=find_server(where), game=where.game, name=where.player or "", token=where.token, invite=invite
    )


def _seat_of(player: str, seats: list[Seat]) -> Seat:
    latest: dict[str, Seat] = {}
    for seat in seats:
        if seat.name == player:
            return seat
        latest.setdefault(" ".join(words_of(seat.name)) or seat.name, seat)
    return latest[find(player, "saved seat", {key: seat.name for key, seat in latest.items()})]
