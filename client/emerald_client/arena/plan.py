"""Which games a match holds. Each follows from its number alone, so any process can play any of them."""

from functools import lru_cache
from pathlib import Path
from typing import Final

from msgspec import Struct

from emerald_client.bot_runner.drivers import TimeLimits
from emerald_client.failures import usage
from emerald_engine.game import Game
from emerald_engine.model.components import Edition
from emerald_engine.model.setup import Setup
from emerald_engine.model.vocabulary import MAX_PLAYERS, MIN_PLAYERS
from emerald_protocol.pairing import Table, round_robin

_USUAL_GAMES: Final = 120


class Schedule(Struct, frozen=True):
    """Each deal goes to one table of a round robin, and is played there in every rotation of the seats."""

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


@lru_cache(maxsize=4)
def _tables(bots: int, size: int, cycle: int) -> list[Table]:
    if bots == size:
        return [tuple(range(bots))]
    return [table for one in round_robin(bots, size, cycle) for table in one.tables]


class Plan(Struct, frozen=True, kw_only=True):
    schedule: Schedule
    games: int
    seed: str
    edition: Edition
    setup: Setup | None
    max_rounds: int
    limits: TimeLimits
    records: Path | None
    earlier_records: int

    def new_game(self, number: int) -> Game:
        seed, players = f"{self.seed}/{self.schedule.deal_of(number)}", self.schedule.table_size
        return Game.new(players, seed, edition=self.edition, setup=self.setup, max_rounds=self.max_rounds)

    def record_path(self, number: int) -> Path | None:
        return self.records and self.records / f"game-{self.earlier_records + number + 1:05}.json"


def last_record_in(folder: Path) -> int:
    """The number to count on from, so that a second match overwrites nothing."""
    numbers = (path.stem.removeprefix("game-") for path in folder.glob("game-*.json"))
    return max((int(number) for number in numbers if number.isdecimal()), default=0)
