"""Replies about games, apart from the view and the record."""

from typing import Annotated, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from emerald_engine.model.events import Event
from emerald_engine.model.values import Result
from emerald_engine.model.vocabulary import (
    DEFAULT_EDITION,
    DEFAULT_MAX_ROUNDS,
    MAX_PLAYERS,
    MIN_PLAYERS,
    MOST_ROUNDS,
    AgentId,
    Seat,
    Status,
    about,
)

_YEAR: Final = 365 * 86_400

Seconds = Annotated[int, Meta(ge=1, le=_YEAR)] | Annotated[float, Meta(ge=0.01, le=_YEAR)]
Time = Annotated[str, about("RFC 3339, in UTC.")]


class Options(Struct, kw_only=True):
    """What a game was created with, secrets aside."""

    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS, description="How many seats.")]
    name: Annotated[str | None, about("A title for the lobby.")] = None
    edition: Annotated[str, about("An edition's id.")] = DEFAULT_EDITION
    private: Annotated[
        bool, about("Unlisted. Outside a tournament, also closed to anyone without a token or the invite.")
    ] = False
    turn_seconds: Annotated[Seconds | None, about("The clock for each action. Null: no clock.")] = None
    reaction_seconds: Annotated[
        Seconds | None, about("The clock for each answer to a follow-up prompt. Null: `turn_seconds`.")
    ] = None
    idle_seconds: Annotated[Seconds, about("How long a seat is awaited before the host may remove it.")] = (
        86_400
    )
    max_rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS, description="The round limit.")] = (
        DEFAULT_MAX_ROUNDS
    )
    interrupts: Annotated[
        Literal["ask", "orders"], about("With `orders`, standing orders answer every call for interrupts.")
    ] = "ask"
    takebacks: Annotated[bool, about("A player may undo a move that showed nothing hidden.")] = False
    hints: Annotated[
        bool | None, about("Players may ask for hints. Null: only one player among built-in bots may.")
    ] = None
    rated: Annotated[bool, about("It counts for ratings. Only accounts and built-in bots may sit.")] = False


class Occupant(Struct):
    """Who has a seat."""

    seat: Seat
    name: Annotated[str | None, about("Null while the seat is free.")]
    bot: Annotated[str | None, about("The built-in bot that was given this seat.")]
    resigned: bool
    account: Annotated[str | None, about("The name of the account that has this seat.")] = None
    out_of_time: Annotated[bool, about("It was `resigned` by its clock: a loss on time.")] = False


class Summary(Options, kw_only=True):
    """A game as the lobby shows it."""

    id: str
    url: Annotated[str, about("The page where it can be watched.")]
    status: Status
    seats: Annotated[list[Occupant], about("Every seat, taken or free.")]
    your_seat: Annotated[Seat | None, about("The seat whose token or key came with the request.")]
    waiting_for: list[Seat]
    hints: Annotated[bool, about("Players may ask for hints.")]
    rigged: Annotated[bool, about("The creator fixed the seed or part of the deal.")]
    seed_hash: Annotated[str | None, about("The hex SHA-256 of the seed, unless rigged.")]
    created_at: Time
    expires_at: Annotated[
        Time | None, about("When the server forgets the game if it stays idle. Null: never.")
    ]
    is_host: Annotated[bool, about("The request came with the host's token or key.")]
    reserved: Annotated[list[str], about("The accounts, and a rematch's guests, whose seats are kept.")]
    declined: Annotated[
        tuple[str, ...], about("For the host and seats of an open game: the accounts that have declined.")
    ] = ()
    result: Annotated[Result | None, about("Null until the game is finished.")]
    rematch: Annotated[str | None, about("The id of the rematch, once a player has asked for one.")]
    rematch_of: Annotated[str | None, about("For a rematch, the id of the game before it.")]
    tournament: Annotated[str | None, about("The id of the tournament that it is part of.")]
    imported: Annotated[bool, about("It was not played here: someone uploaded its record.")]
    invite: (
        Annotated[
            str, about("Only for the host and seats of a private game: lets its holder join and watch.")
        ]
        | UnsetType
    ) = UNSET


class CreatedGame(Summary, kw_only=True):
    """A new game, with the secrets that only its creator is given."""

    host_token: Annotated[str, about("Adds bots, removes players and deletes the game. It holds no seat.")]


class GamePage(Struct):
    """Public games, newest first."""

    games: list[Summary]
    next_cursor: Annotated[str | None, about("Null on the last page.")]


class Imported(Struct):
    """The private game that a record has become."""

    id: str
    url: Annotated[str, about("Its page. Add `#invite=` and the invite to open the replay.")]
    invite: Annotated[str, about("Send it as `Emerald-Invite`.")]


class Joined(Struct):
    """A seat, and the only copy of its token."""

    seat: Seat
    token: Annotated[str, about("Send it as `Authorization: Bearer <token>`.")]


class Rematch(Struct):
    """The new game, and your seat in it."""

    id: str
    url: Annotated[str, about("The page where it can be watched.")]
    seat: Seat
    token: Annotated[str, about("Send it as `Authorization: Bearer <token>`.")]


class Orders(Struct, frozen=True):
    """What a seat answers when it is asked to interrupt. Nobody else can see them."""

    interrupt_with: Annotated[
        tuple[AgentId, ...], about("Reveal the first of these tokens that you hold and that fits.")
    ] = ()
    against: Annotated[Literal["anyone", "me"], about("With `me`, only attempts on your own agents.")] = (
        "anyone"
    )


class EventPage(Struct):
    """A stretch of the log, as the caller may see it."""

    events: list[Event]
    last_seq: Annotated[
        int, about("The `seq` of the newest event. If it is not on this page, there is more.")
    ]
    status: Status
    version: Annotated[int, about("The `version` of the view.")]


class ScoreHistory(Struct):
    """The course of a finished game."""

    scores: Annotated[list[list[int]], about("Entry N holds each seat's public score after N moves.")]


class EditionTitle(Struct):
    """An edition that games can be created with."""

    id: str
    name: str
    description: str


class EditionList(Struct):
    """The editions on offer."""

    editions: list[EditionTitle]
