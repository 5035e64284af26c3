"""The service's replies that are not the engine's own types, and how any reply is read."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from emerald_client.errors import Problem
from emerald_engine.events import Event
from emerald_engine.moves import Move

Reply = TypeVar("Reply")


class SeatSummary(Struct):
    """One seat of a game. A free one has no name."""

    seat: int
    name: str | None = None
    bot: str | None = None
    resigned: bool = False


class Summary(Struct, kw_only=True):
    """A game as the lobby shows it."""

    id: str
    url: str
    name: str | None = None
    status: str
    players: int
    seats: list[SeatSummary]
    waiting_for: list[int]
    your_seat: int | None = None
    edition: str
    private: bool
    rigged: bool
    seed_hash: str | None = None
    turn_seconds: float | None = None
    reaction_seconds: float | None = None
    idle_seconds: float | None = None
    max_rounds: int
    created_at: str
    expires_at: str | None = None


class NewGame(Summary, kw_only=True):
    """The summary, and the secrets that only the creator is given."""

    host_token: str
    invite: str | None = None


class Joined(Struct):
    seat: int
    token: str


class GamesPage(Struct):
    games: list[Summary]
    next_cursor: str | None = None


class EventsPage(Struct):
    events: list[Event]
    last_seq: int


class EditionsPage(Struct):
    editions: list[dict[str, Any]]


def read(content: bytes, kind: type[Reply]) -> Reply:
    """A reply as its type. Kinds of event and move that a later server has added are left out."""
    try:
        try:
            return msgspec.json.decode(content, type=kind)
        except msgspec.ValidationError:
            reply = msgspec.json.decode(content, type=dict[str, Any])
            _keep_known(reply, "events", Event)
            _keep_known(reply.get("prompt"), "moves", Move)
            return msgspec.convert(reply, kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        detail = f"The server's reply cannot be read ({error}). Check its address, or upgrade emerald."
        raise Problem.of("unexpected-reply", detail) from None


def _keep_known(holder: object, field: str, kind: Any) -> None:
    def known(item: object) -> bool:
        try:
            msgspec.convert(item, kind)
        except msgspec.ValidationError:
            return False
        return True

    if isinstance(holder, dict) and isinstance(holder.get(field), list):
        holder[field] = list(filter(known, holder[field]))
