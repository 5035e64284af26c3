"""A tournament in Redis: two keys that expire together, and one compare-and-set that writes them.

    tournament   a hash: format, revision, the `StoredTournament` with the current round, and its `Listing`
    rounds       a list of the rounds that have ended

The list of public tournaments is entered before the first commit, and tidied by whoever reads it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Final

from msgspec import Struct, msgpack

from emerald_protocol.competition import TournamentFormat
from emerald_protocol.games import Options
from emerald_protocol.pairing import Table
from emerald_protocol.ranking import Ranking
from emerald_protocol.standings import Standing
from emerald_service.store.connection import IF_UNCHANGED, Command, RedisConnection, Script
from emerald_service.store.errors import StoreFull
from emerald_service.store.jobs import scheduling
from emerald_service.store.models import (
    COMMIT_TAKES_AT_MOST,
    END_OF_TIME,
    OPEN,
    PLAYING,
    TIME_DIGITS,
    TOURNAMENT,
    AccountRef,
    check_format,
    newest_first,
)

TOURNAMENT_FORMAT: Final = 2  # 2 adds private and stopped ones, and entrants who have left
TOURNAMENT_JOB: Final = "tournament"
_LIST: Final = "emerald:tournaments"

# ARGV: the revision, the format, the tournament, the expiry, the listing, and any round that has ended.
_COMMIT: Final = Script(f"""
{IF_UNCHANGED}
redis.call('HSET', KEYS[1], 'revision', ARGV[1] + 1, 'format', ARGV[2])
redis.call('HSET', KEYS[1], 'tournament', ARGV[3], 'listing', ARGV[5])
if ARGV[6] then redis.call('RPUSH', KEYS[2], ARGV[6]) end
for _, key in ipairs(KEYS) do
    if ARGV[4] == '' then redis.call('PERSIST', key) else redis.call('PEXPIREAT', key, ARGV[4]) end
end
return 1
""")
_DELETE: Final = Script(f"{IF_UNCHANGED} redis.call('DEL', unpack(KEYS)) return 1")


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: str
    player: AccountRef | str  # an account, or a built-in bot
    request: bytes | None = None  # a digest of the idempotency key with which a bot was entered
    has_left: bool = False  # during play


class Pairing(Struct, array_like=True):
    """With a `ranking` and no `game`, the table was settled without one."""

    table: Table
    game: str | None = None  # set once it is stored
    ranking: Ranking | None = None


class StoredRound(Struct, array_like=True):
    pairings: list[Pairing]
    byes: tuple[int, ...]


class _Heading(Struct, kw_only=True):
    id: str
    created_at: int
    name: str
    organiser: AccountRef
    format: TournamentFormat
    options: Options  # those of its games
    status: str = OPEN
    total_rounds: int | None = None
    private: bool = False
    stopped: bool = False

    @property
    def place(self) -> str:
        """Its name in the list."""
        return newest_first(self.created_at, self.id)


class Listing(_Heading, kw_only=True):
    """What the list shows. It is stored apart, so that a page costs the same however many have entered."""

    entrants: int
    round: int


class StoredTournament(_Heading, kw_only=True):
    rounds: int | None  # as the organiser asked
    edition_hash: str  # so that it can go on when the server no longer offers the edition
    address: str | None = None  # while it is being played, the one from which it was started
    entrants: list[Entrant] = []
    revision: int = 0
    rounds_ended: int = 0
    current: StoredRound | None = None
    standings: list[Standing] = []  # kept, so that a reader need not add up every game

    @property
    def listing(self) -> Listing:
        heading = {name: getattr(self, name) for name in _Heading.__struct_fields__}
        round = self.rounds_ended + (self.status == PLAYING or self.current is not None)
        return Listing(**heading, entrants=len(self.entrants), round=round)

    def table_key(self, number: int) -> str:
        """Names the game at that table of the current round."""
        return f"{TOURNAMENT}{self.id}:{self.created_at}:{self.rounds_ended + 1}:{number}"


def _keys(id: str) -> tuple[str, str]:
    return f"emerald:{{tournament:{id}}}:tournament", f"emerald:{{tournament:{id}}}:rounds"


def _reading(id: str, field: str) -> Command:
    return "HMGET", _keys(id)[0], "format", field


class TournamentStore:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def load(self, id: str) -> StoredTournament | None:
        format, stored = self._redis.call(*_reading(id, "tournament"))
        check_format("tournament", format, TOURNAMENT_FORMAT)
        return msgpack.decode(stored, type=StoredTournament) if stored else None

    def rounds(self, tournament: StoredTournament) -> Iterator[StoredRound]:
        """Those that have ended, then the one being played."""
        if count := tournament.rounds_ended:
            for stored in self._redis.call("LRANGE", _keys(tournament.id)[1], 0, count - 1):
                yield msgpack.decode(stored, type=StoredRound)
        if tournament.current:
            yield tournament.current

    def commit(
        self, tournament: StoredTournament, expires_at: int | None, ended: StoredRound | None = None
    ) -> bool:
        """False if another commit came first. The worker follows up one that is playing or was stopped."""
        loaded, first = tournament.revision, list[Command]()
        tournament.revision += 1
        if not (loaded or tournament.private):
            first.append(("ZADD", _LIST, 0, tournament.place))
        if tournament.status == PLAYING or tournament.stopped:
            now = self._redis.about_now()
            first.append(scheduling(TOURNAMENT_JOB, tournament.id, now, tournament.organiser.id))
        expiry = "" if expires_at is None else expires_at // 1000
        values = (
            TOURNAMENT_FORMAT,
            msgpack.encode(tournament),
            expiry,
            msgpack.encode(tournament.listing),
            *([msgpack.encode(ended)] if ended else ()),
        )
        return bool(self._redis.run(_COMMIT, _keys(tournament.id), loaded, *values, first=first))

    def delete(self, tournament: StoredTournament) -> bool:
        """False if a commit came first."""
        return bool(self._redis.run(_DELETE, _keys(tournament.id), tournament.revision))

    def newest(self, after: str | None, most: int) -> tuple[Sequence[Listing], str | None]:
        """Those among the next `most` entries of the list that still exist, and the cursor to go on from."""
        start = f"({after}" if after else "-"
        places = [
            one.decode() for one in self._redis.call("ZRANGEBYLEX", _LIST, start, "+", "LIMIT", 0, most)
        ]
        replies = self._redis.call_all([_reading(place[TIME_DIGITS:], "listing") for place in places])
        found, too_old = [], self._redis.about_now() - COMMIT_TAKES_AT_MOST
        for place, (format, stored) in zip(places, replies, strict=True):
            if stored and int(format) > TOURNAMENT_FORMAT:
                continue
            listing = msgpack.decode(stored, type=Listing) if stored else None
            if listing and listing.place == place:
                found.append(listing)
            elif END_OF_TIME - int(place[:TIME_DIGITS]) < too_old:
                with suppress(StoreFull):
                    self._redis.call("ZREM", _LIST, place)
        return found, places[-1] if len(places) == most else None
