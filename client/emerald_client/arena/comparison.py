"""Two bots, played against each other or against a third until a verdict is reached."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from msgspec import Struct

from emerald_client.arena.entrants import Entrant
from emerald_client.arena.game import Played, usage_of
from emerald_client.arena.intervals import interval
from emerald_client.arena.plan import Fixture
from emerald_client.arena.verdict import SequentialTest, Verdict
from emerald_client.bot_runner.llm.transcript import Usage

_NEW, _OLD, _THIRD = range(3)


class Report(Struct, kw_only=True):
    """The output of `emerald compare --json`. `win_rate` and `ci95` are the new bot's."""

    verdict: Verdict
    games: int
    win_rate: float
    ci95: tuple[float, float]
    old_win_rate: float
    faults: list[int]
    llm: list[Usage | None]
    seed: str


class Comparison:
    """`entrants` are the new bot, the old, and any third. A trial has each of the two in each seat once."""

    def __init__(self, entrants: Sequence[Entrant], margin: float, seed: str, trust: bool) -> None:
        self.played: list[Played] = []
        self.verdict: Verdict = "undecided"
        self._entrants, self._seed = entrants, seed
        self._head_to_head = len(entrants) == 2
        pairs = [(_NEW, _OLD)] if self._head_to_head else [(_NEW, _THIRD), (_OLD, _THIRD)]
        self._seatings = [seating for pair in pairs for seating in (pair, pair[::-1])]
        self._swap_on_one_deal = trust or not any(one.can_keep_notes for one in entrants)
        self._test = SequentialTest(margin, 0.5 if self._head_to_head else 1)

    def fixtures(self, most_games: int) -> Iterator[Fixture]:
        size = len(self._seatings)
        for number in range(max(1, most_games // size) * size):
            trial, at = divmod(number, size)
            deal = trial if self._swap_on_one_deal else 2 * trial + at % 2
            table = tuple(self._entrants[one] for one in self._seatings[at])
            yield Fixture(number, f"{self._seed}/{deal}", self._seatings[at], table)

    def judge(self, games: Iterable[Played]) -> Iterator[None]:
        """Yields after each trial. Games count in their planned order, or quick ones would have more say."""
        early, size = dict[int, Played](), len(self._seatings)
        for fixture, game in games:
            early[fixture.number] = fixture, game
            while all(len(self.played) + at in early for at in range(size)):
                trial = [early.pop(len(self.played) + at) for at in range(size)]
                self.played += trial
                lead = fmean(_shares(trial, _NEW)) - fmean(_shares(trial, _OLD))
                # Head to head, the margin is measured from a win rate of 50%.
                self.verdict = self._test.add(lead / 2 if self._head_to_head else lead)
                yield
                if self.verdict != "undecided":
                    return

    def report(self) -> Report:
        size = len(self._seatings)
        trials = [_shares(self.played[at : at + size], _NEW) for at in range(0, len(self.played), size)]
        faulty = [fixture.seating[fault.seat] for fixture, game in self.played for fault in game.faults]
        return Report(
            verdict=self.verdict,
            games=len(self.played),
            win_rate=round(fmean(_shares(self.played, _NEW)), 4),
            ci95=interval(trials, stopped_early=True),
            old_win_rate=round(fmean(_shares(self.played, _OLD)), 4),
            faults=[faulty.count(one) for one in range(len(self._entrants))],
            llm=[usage_of(one, self.played) for one in range(len(self._entrants))],
            seed=self._seed,
        )


def _shares(games: Iterable[Played], entrant: int) -> list[float]:
    return [
        float(game.ranking.points(fixture.seating.index(entrant)))
        for fixture, game in games
        if entrant in fixture.seating
    ]
