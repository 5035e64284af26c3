"""What the service stores about a game beside the engine's snapshot.

These fields are a stored format: a change that an earlier release would misread needs a new `FORMAT`.
Times are microseconds since 1970, by Redis's clock.
"""

from typing import Final

from msgspec import Struct, field

from emerald_engine.model.errors import NewerFormat
from emerald_engine.model.events import Event
from emerald_engine.model.moves import Move
from emerald_engine.model.setup import Setup
from emerald_engine.model.values import Result
from emerald_engine.record import By, Resign, TakeBack
from emerald_protocol.games import Options

FORMAT: Final = 3
SECOND: Final = 1_000_000
# A list is entered before the commit that it is about. After this long, that commit will never come.
COMMIT_TAKES_AT_MOST: Final = 600 * SECOND
# A game that has not changed for this long no longer counts against the limits on live games.
ABANDONED_AFTER: Final = 7 * 86_400 * SECOND
TIME_DIGITS: Final = 16  # in a name that sorts by time
END_OF_TIME: Final = 10**TIME_DIGITS - 1
OPEN: Final = "open"
PLAYING: Final = "playing"
FINISHED: Final = "finished"
STATUSES: Final = (OPEN, PLAYING, FINISHED)
QUEUE: Final = "queue"  # the origin of a game
IMPORT: Final = "import"  # the same
TOURNAMENT: Final = "tournament:"  # the same, with its id after it
SEARCH: Final = "search"  # the bot that thinks in the worker, and the kind of that job
UNATTENDED: Final = "-unattended"  # after a kind of job, for games that only bots are still playing


def newest_first(time: int, id: str) -> str:
    """A name for a sorted list, which also serves as a cursor."""
    return f"{END_OF_TIME - time:0{TIME_DIGITS}}{id}"


def check_format(what: str, format: bytes | None, newest: int) -> None:
    if format and int(format) > newest:
        raise NewerFormat(f"The {what} has format {int(format)}, and this release reads up to {newest}.")


class AccountRef(Struct, frozen=True, array_like=True, gc=False):
    """All that a game knows of an account."""

    id: str
    name: str
    kind: str


class StoredSeat(Struct, omit_defaults=True, gc=False):
    """A seat that has been taken."""

    name: str
    token_hash: bytes | None = None
    bot: str | None = None
    resigned: bool = False
    timeouts: int = 0  # in a row
    messages: int = 0
    talk_bytes: int = 0
    account: AccountRef | None = None
    out_of_time: bool = False  # it was resigned by its clock
    removed: bool = False  # it was resigned by another player
    has_new_token: bool = False
    token_key: bytes | None = None  # the hash of the account's key that obtained the token
    seat_before: int | None = None  # in the game of which this is the rematch
    takebacks: int = 0
    took_back_version: int | None = None  # to know that request if it is sent again


class Departure(Struct, array_like=True, gc=False):
    """Someone who lost their seat, kept so that their next request can be told why."""

    reason: str
    token_hash: bytes | None
    account_id: str | None


class LastMove(Struct, array_like=True, gc=False):
    """In a game with take-backs, a player's move after which nothing else has happened."""

    seat: int
    obstacle: str | None  # the type of the event that stops it being taken back


class StoredMove(Struct, array_like=True, gc=False):
    """A move of the record, with what it takes to know it if it is sent again."""

    prompt_id: int
    seat: int
    by: By
    move: Move | Resign | TakeBack  # with its defaults filled in
    as_sent: bytes | None = None  # a digest, if it left some out


class Receipt(Struct, array_like=True, gc=False):
    """What became of a request that had an idempotency key."""

    fingerprint: bytes  # of its body
    outcome: int


class Changes(Struct):
    """What one commit stores beside the `GameMeta`."""

    snapshot: bytes | None = None
    earlier_snapshot: bytes | None = None  # what a take-back would restore
    setup: Setup | None = None
    orders_dropped: int | None = None  # a seat that has been freed
    events: list[Event] = []
    moves: list[StoredMove] = []
    receipts: dict[bytes, Receipt] = {}  # by a digest of the request


class GameMeta(Struct, omit_defaults=True, kw_only=True):
    """Enough to know the caller, keep the clock and answer a poll without opening the snapshot."""

    id: str
    created_at: int
    options: Options
    edition_hash: str
    rules_version: int | None = None  # those in force when the cards were dealt
    seed: str
    rigged: bool
    host_hash: bytes
    invite_hash: bytes | None
    seats: list[StoredSeat | None] = field(name="chairs")
    host: AccountRef | None = None
    host_key: bytes | None = None  # the hash of the account's key that obtained the host token
    reserved: tuple[AccountRef, ...] = ()  # those who have not yet taken their seat
    declined: tuple[str, ...] = ()  # the name of an account, each time that it declined
    origin: str | None = None  # what made a game that no request did, such as the queue
    owner: str | None = None  # whose share of the worker it uses
    rematch: str | None = None
    rematch_of: str | None = None
    kept_for_guests: dict[int, str] = {}  # in a rematch: by seat, the guests who have not yet asked
    result: Result | None = None

    status: str = OPEN
    revision: int = 0  # counts every commit, and is what a commit compares
    version: int = 0  # counts those that were more than table talk
    last_seq: int = 0
    message_count: int = 0
    talk_bytes: int = 0
    joins: int = 0
    departures: tuple[Departure, ...] = ()
    updated_at: int = 0
    expires_at: int | None = None

    prompt_id: int = 0
    waiting_for: tuple[int, ...] = ()
    thinking: int | None = None  # the seat whose move the worker is to work out
    asked_at: int = 0
    due_at: int | None = None  # when the next request must play for a bot or an absent player
    deadline: int | None = None
    last_move: LastMove | None = None

    @property
    def needs_worker(self) -> bool:
        """Whether the worker follows up its commits. Other games move only when a request comes."""
        is_watched = any(one and (one.account or one.bot == SEARCH) for one in self.seats)
        return bool(is_watched or self.reserved or self.origin or self.options.rated)

    @property
    def has_hints(self) -> bool:
        """Unless the game was made with or without them, it depends on who sits at it."""
        if self.options.rated or self.tournament:
            return False
        if self.options.hints is None:
            return sum(not (one and one.bot) for one in self.seats) == 1
        return self.options.hints

    @property
    def is_unattended(self) -> bool:
        return self.status != FINISHED and all(one and (one.bot or one.resigned) for one in self.seats)

    def job_kind(self, kind: str) -> str:
        """It costs a client nothing to set bots playing, so such games wait in lines of their own."""
        return kind + UNATTENDED if self.is_unattended else kind

    @property
    def tournament(self) -> str | None:
        origin = self.origin or ""
        return origin.removeprefix(TOURNAMENT) if origin.startswith(TOURNAMENT) else None

    def seat(self, seat: int) -> StoredSeat:
        occupant = self.seats[seat]
        assert occupant is not None
        return occupant

    @property
    def names(self) -> list[str | None]:
        return [occupant.name if occupant else None for occupant in self.seats]

    @property
    def accounts(self) -> tuple[AccountRef, ...]:
        """Those that have a seat, or one kept for them."""
        return (*(one.account for one in self.seats if one and one.account), *self.reserved)

    def seat_of(self, account_id: str) -> int | None:
        for seat, occupant in enumerate(self.seats):
            if occupant and occupant.account and occupant.account.id == account_id:
                return seat
        return None
