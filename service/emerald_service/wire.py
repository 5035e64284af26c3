"""The wire types that the service adds to the engine's. Validation and OpenAPI derive from them."""

from typing import Annotated, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from emerald_engine.events import Event
from emerald_engine.game import LONGEST_SEED
from emerald_engine.moves import Move
from emerald_engine.setup import Setup
from emerald_engine.vocabulary import (
    DEFAULT_MAX_ROUNDS,
    MAX_PLAYERS,
    MIN_PLAYERS,
    MOST_ROUNDS,
    Seat,
    Status,
    about,
    one_of,
)
from emerald_service.problems import PROBLEMS

LONGEST_WAIT: Final = 30
_YEAR: Final = 365 * 86_400

BotName = Literal["random", "heuristic"]
Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Seconds = Annotated[int, Meta(ge=1, le=_YEAR)] | Annotated[float, Meta(ge=0.01, le=_YEAR)]
Time = Annotated[str, about("RFC 3339, in UTC.")]
Wait = Annotated[
    float, Meta(ge=0, le=LONGEST_WAIT, description="Hold the request for up to so many seconds.")
]
EventsAfter = Annotated[Count | None, about("Fill the view's `events` with those after this `seq`.")]


class Options(Struct, kw_only=True):
    """What a game was created with, secrets aside."""

    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS, description="How many seats.")]
    name: Annotated[str | None, about("A title for the lobby.")] = None
    edition: Annotated[str, about("An edition's id.")] = "standard"
    private: Annotated[bool, about("Unlisted, and closed to anyone without a token or the invite.")] = False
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


class NewGame(Options, kw_only=True):
    """A game to create. With `seed` or `setup` it shows as `rigged`."""

    bots: Annotated[tuple[BotName, ...], about("Built-in bots, for the last seats.")] = ()
    seed: Annotated[
        Annotated[str, Meta(max_length=LONGEST_SEED)] | int | None,
        about('Fixes every shuffle. `42` equals `"42"`.'),
    ] = None
    setup: Setup | None = None


class Occupant(Struct):
    """Who has a seat."""

    seat: Seat
    name: Annotated[str | None, about("Null while the seat is free.")]
    bot: Annotated[str | None, about("The built-in bot that was given this seat.")]
    resigned: bool


class Summary(Options, kw_only=True):
    """A game as the lobby shows it."""

    id: str
    url: Annotated[str, about("The page where it can be watched.")]
    status: Status
    seats: Annotated[list[Occupant], about("Every seat, taken or free.")]
    your_seat: Annotated[Seat | None, about("The seat whose token came with the request.")]
    waiting_for: list[Seat]
    rigged: Annotated[bool, about("The creator fixed the seed or part of the deal.")]
    seed_hash: Annotated[str | None, about("The hex SHA-256 of the seed, unless rigged.")]
    created_at: Time
    expires_at: Annotated[Time | None, about("When the server forgets the game if nothing happens in it.")]


class CreatedGame(Summary, kw_only=True):
    """A new game, with the secrets that only its creator is given."""

    host_token: Annotated[str, about("Adds bots, removes players and deletes the game. It holds no seat.")]
    invite: Annotated[str, about("Only for a private game: lets its holder join and watch.")] | UnsetType = (
        UNSET
    )


class GamesQuery(Struct, frozen=True):
    status: Annotated[Literal["open", "playing", "finished"] | None, about("Only games at this stage.")] = (
        None
    )
    limit: Annotated[int, Meta(ge=1, le=100, description="At most so many games.")] = 20
    cursor: Annotated[
        Annotated[str, Meta(pattern=r"^[0-9]{16}[a-z2-7]{12}$")] | None,
        about("The last page's `next_cursor`."),
    ] = None


class GamePage(Struct):
    """Public games, newest first."""

    games: list[Summary]
    next_cursor: Annotated[str | None, about("Null on the last page.")]


class NewPlayer(Struct):
    """Someone who wants a seat."""

    name: Annotated[str, about("What the others will see.")]


class Joined(Struct):
    """A seat, and the only copy of its token."""

    seat: Seat
    token: Annotated[str, about("Send it as `Authorization: Bearer <token>`.")]


class NewBot(Struct):
    """A built-in bot for the lowest free seat."""

    bot: BotName


class NewMessage(Struct):
    """Table talk, which everyone who can see the game can read."""

    text: str


class ViewQuery(Struct, frozen=True):
    wait: Wait = 0
    since: Annotated[
        Count | None, about("Wait until `version` differs from this. Default: the present one.")
    ] = None
    until: Annotated[Literal["prompt"] | None, about("Wait until the caller has a prompt instead.")] = None
    events_after: EventsAfter = None


class MoveQuery(Struct, frozen=True):
    events_after: EventsAfter = None


class EventsQuery(Struct, frozen=True):
    after: Annotated[Count, about("Only events with a greater `seq`.")] = 0
    limit: Annotated[int, Meta(ge=1, le=1000, description="At most so many events.")] = 1000
    wait: Wait = 0


class EventPage(Struct):
    """A stretch of the log, as the caller may see it."""

    events: list[Event]
    last_seq: Annotated[
        int, about("The `seq` of the newest event. If it is not on this page, there is more.")
    ]
    status: Status


class ReplayQuery(Struct, frozen=True):
    at: Annotated[Count | None, about("After so many of the record's moves. Default: all.")] = None
    seat: Annotated[Count | None, about("Whose view. Default: a spectator's.")] = None
    events_after: EventsAfter = None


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


class Health(Struct):
    """All is well."""

    status: str


class Refusal(Struct, kw_only=True):
    """An RFC 9457 problem. After a 4xx nothing of the request has been applied."""

    type: str
    title: str
    status: int
    code: Annotated[str, one_of("Stable, for programs.", *PROBLEMS)]
    detail: Annotated[str, about("What to change, for people.")]
    field: Annotated[str, about("With `invalid`: the field at fault.")] | UnsetType = UNSET
    rule: Annotated[str, about("With `illegal-move`: the number of the rule broken.")] | UnsetType = UNSET
    legal_actions: Annotated[list[str], about("With `illegal-move`: what you can do now.")] | UnsetType = (
        UNSET
    )
    legal_moves: (
        Annotated[list[Move], about("With `illegal-move`: the moves of that action.")] | UnsetType
    ) = UNSET
