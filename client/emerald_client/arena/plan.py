"""Which games a match holds, and on which deals."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from msgspec import Struct, json

from emerald_client.arena.entrants import Entrant, fingerprint
from emerald_client.bot_runner.drivers import TimeLimits
from emerald_client.bot_runner.sandbox import Walls
from emerald_client.failures import usage
from emerald_engine.game import Game
from emerald_engine.model.components import Edition
from emerald_engine.model.setup import Setup
from emerald_engine.model.vocabulary import MAX_PLAYERS, MIN_PLAYERS
from emerald_protocol.pairing import Table, round_robin

_USUAL_GAMES: Final = 120


class Schedule(Struct, frozen=True):
    """A round robin, each of whose tables is played in every rotation of the seats."""

    specs: tuple[str, ...]
    table_size: int

    def __post_init__(self) -> None:
        bots = len(self.specs)
        if bots < MIN_PLAYERS or self.table_size > MAX_PLAYERS:
            raise usage(
                f"Give {MIN_PLAYERS} to {MAX_PLAYERS} bots, as in: arena heuristic random. "
                "For more bots, add --table-size."
            )
        if bots < self.table_size:
            raise usage(f"--table-size {self.table_size} needs as many bots. You may name one twice.")

    @property
    def rotations(self) -> int:
        """How often each deal is played: once for each different seating, so just once in self-play."""
        specs = self.specs
        if len(specs) > self.table_size:
            return self.table_size
        return next(turn for turn in range(1, len(specs) + 1) if specs[turn:] + specs[:turn] == specs)

    @property
    def round_robin_games(self) -> int:
        return self.rotations * len(_tables(len(self.specs), self.table_size, 0))

    @property
    def usual_games(self) -> int:
        """Rounded up to whole round robins, so that every bot plays as often as every other."""
        return -(-_USUAL_GAMES // self.round_robin_games) * self.round_robin_games

    def deal_of(self, number: int) -> int:
        return number // self.rotations

    def seating(self, number: int) -> Table:
        """For each seat, the place of its bot in `specs`."""
        bots, size = len(self.specs), self.table_size
        cycle, at = divmod(self.deal_of(number), len(_tables(bots, size, 0)))
        table = _tables(bots, size, cycle)[at]
        return tuple(table[(seat - number % self.rotations) % size] for seat in range(size))


def schedule_of(entrants: list[Entrant], table_size: int) -> Schedule:
    return Schedule(tuple(f"{one.name}/" if one.submission else one.spec for one in entrants), table_size)


@lru_cache(maxsize=4)
def _tables(bots: int, size: int, cycle: int) -> list[Table]:
    if bots == size:
        return [tuple(range(bots))]
    return [table for one in round_robin(bots, size, cycle) for table in one.tables]


class Conditions(Struct, frozen=True, kw_only=True):
    """What is the same in every game of a match. With no `walls`, submissions have no sandbox."""

    edition: Edition
    setup: Setup | None
    max_rounds: int
    limits: TimeLimits
    walls: Walls | None = None
    # Only where no deal is played twice may a bot's process go on to another game.
    reuse_processes: bool = False
    keep_logs: bool = False
    keep_records: bool = False

    def new_game(self, players: int, deal: str) -> Game:
        return Game.new(players, deal, edition=self.edition, setup=self.setup, max_rounds=self.max_rounds)


class Fixture(Struct, frozen=True):
    """A game to be played. `entrants` is by seat, and `seating` has their places in the match's list."""

    number: int
    deal: str
    seating: Table
    entrants: tuple[Entrant, ...]

    @property
    def key(self) -> str:
        """The same for the same game in any run, and different once one of its bots has changed."""
        return _digest(self.deal, [(one.name, one.fingerprint) for one in self.entrants])


class Plan(Struct, frozen=True, kw_only=True):
    """A deal is played again only by bots that cannot remember it, or that the user has said to `trust`."""

    entrants: list[Entrant]
    schedule: Schedule
    games: int
    seed: str
    trust: bool

    def fixtures(self) -> Iterator[Fixture]:
        is_contest = any(one.submission for one in self.entrants)
        once = not self.trust and any(one.can_keep_notes for one in self.entrants)
        meetings = Counter[Table]()
        for number in range(self.games):
            seating = self.schedule.seating(number)
            table = tuple(self.entrants[at] for at in seating)
            if is_contest:
                meetings[seating] += 1
                deal = self._secret_deal(table, meetings[seating])
            else:
                deal = f"{self.seed}/{number if once else self.schedule.deal_of(number)}"
            yield Fixture(number, deal, seating, table)

    def _secret_deal(self, table: tuple[Entrant, ...], meeting: int) -> str:
        """A record shows its deal's seed. This one tells nothing of other deals, or of a resubmission's.

        It depends on who is at the table and not on the rest, so that their games outlast a change elsewhere.
        """
        seats = [(one.name, one.fingerprint) for one in table]
        if self.trust or not any(one.can_keep_notes for one in table):
            seats = min(seats[turn:] + seats[:turn] for turn in range(len(seats)))
        return _digest(self.seed, seats, meeting)


def _digest(*parts: object) -> str:
    return fingerprint([json.encode(parts)])
