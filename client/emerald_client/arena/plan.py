"""Which games a match holds. Each follows from its number alone, so any process can play any of them."""

from pathlib import Path

from msgspec import Struct

from emerald_engine.components import Edition
from emerald_engine.game import Game
from emerald_engine.setup import Setup


class Plan(Struct, frozen=True, kw_only=True):
    specs: tuple[str, ...]
    games: int
    seed: str
    edition: Edition
    setup: Setup | None
    max_rounds: int
    decision_seconds: float
    records: Path | None
    earlier_records: int

    @property
    def rotations(self) -> int:
        """How often each deal is played: once for each different seating, so just once in self-play."""
        specs = self.specs
        return next(turn for turn in range(1, len(specs) + 1) if specs[turn:] + specs[:turn] == specs)

    def deal_of(self, number: int) -> int:
        return number // self.rotations

    def seating(self, number: int) -> list[int]:
        """For each seat, the place of its bot in `specs`."""
        players = len(self.specs)
        return [(seat - number % self.rotations) % players for seat in range(players)]

    def new_game(self, number: int) -> Game:
        seed = f"{self.seed}/{self.deal_of(number)}"
        return Game.new(
            len(self.specs), seed, edition=self.edition, setup=self.setup, max_rounds=self.max_rounds
        )

    def record_path(self, number: int) -> Path | None:
        return self.records and self.records / f"game-{self.earlier_records + number + 1:05}.json"


def last_record_in(folder: Path) -> int:
    """The number to count on from, so that a second match overwrites nothing."""
    numbers = (path.stem.removeprefix("game-") for path in folder.glob("game-*.json"))
    return max((int(number) for number in numbers if number.isdecimal()), default=0)
