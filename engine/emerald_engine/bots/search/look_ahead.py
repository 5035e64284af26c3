"""Judges moves by trying them in games that are dealt to fit what a seat knows."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from statistics import fmean
from typing import Final, NamedTuple

from msgspec.structs import replace

from emerald_engine.bots.network import Opinion, opinions
from emerald_engine.bots.network.playing import outcome, skip_forced
from emerald_engine.bots.search.simulation import Foresight, simulate
from emerald_engine.model.moves import Discard, Move, bare
from emerald_engine.rules import referee
from emerald_engine.rules.position import Position

# A few simulations are noisy, so their mean is pulled towards what the network expected.
EXPECTATION_COUNTS_AS: Final = 2.0  # simulations
STRONGEST_PULL: Final = 0.05
# What one point of rating is worth in an even game: in a simulation, and in the play after it has stopped.
CHANCE_PER_RATING: Final = 0.005
BEYOND_THE_HORIZON: Final = 0.002
WIDEST_GAP: Final = 8.0  # between ratings. A move that the network did not rate is this far behind.
WORLDS_FOR_AN_ENDING: Final = 20


class Trial(NamedTuple):
    """A move, how far its rating is below the best, and its result in each world so far."""

    move: Move
    gap: float
    results: list[float]


class LookAhead:
    """One decision. All moves are tried in the same worlds, so that luck cancels out between them."""

    def __init__(
        self,
        worlds: Iterator[Position],
        seat: int,
        foresight: Foresight,
        pause: Callable[[], object] = lambda: None,
    ) -> None:
        self.worlds, self.seat, self.foresight, self.pause = worlds, seat, foresight, pause
        self.opinion: Opinion = opinions([(next(worlds), seat)], pause)[0]
        top = max(self.opinion.ratings)
        rated = zip(self.opinion.moves, self.opinion.ratings, strict=True)
        # The network's favourite is first.
        self.trials = sorted(
            [Trial(move, top - rating, []) for move, rating in rated], key=lambda one: one.gap
        )

    def trial_of(self, move: Move) -> Trial:
        """For any legal move. One that differs from a rated move only in its payment shares that rating."""
        alike = [one for one in self.trials if _gist(one.move) == _gist(move)]
        same = [one for one in alike if _cards(one.move) == _cards(move)]
        return same[0] if same else Trial(move, alike[0].gap if alike else WIDEST_GAP, [])

    def run(self, field: Sequence[Trial], worlds: int) -> None:
        """Try each of these moves in this many new worlds."""
        pairs = [(world, trial) for world in islice(self.worlds, worlds) for trial in field]
        starts = [(world.fork(), trial.move) for world, trial in pairs]
        results = simulate(starts, self.seat, self.foresight, self.pause)
        for (_, trial), result in zip(pairs, results, strict=True):
            trial.results.append(result)

    def behind(self, trial: Trial) -> float:
        """Its gap in rating, which matters less as the game gets decided."""
        openness = max(0.1, 4 * self.opinion.chance * (1 - self.opinion.chance))
        return openness * max(0.0, min(trial.gap, WIDEST_GAP) - self.foresight.leeway)

    def gain(self, trial: Trial) -> float:
        """How much more likely a move is to win than the favourite, if the favourite ran with it."""
        behind, favourite = self.behind(trial), self.trials[0]
        differences = [a - b for a, b in zip(trial.results, favourite.results, strict=False)]
        return _pulled(differences, -CHANCE_PER_RATING * behind) - BEYOND_THE_HORIZON * behind

    def chance(self, trial: Trial) -> float:
        """Of winning, after a move that has been run."""
        unfinished = [result for result in trial.results if 0 < result < 1]
        if len(unfinished) < len(trial.results) and (ends := self._endings(trial.move)):
            going_on = (len(self._many_worlds) - len(ends)) * fmean(unfinished or [self.opinion.chance])
            return (sum(ends) + going_on) / len(self._many_worlds)
        return min(1.0, max(0.0, _pulled(self.trials[0].results, self.opinion.chance) + self.gain(trial)))

    def _endings(self, move: Move) -> list[float]:
        """The share of the win in each of many worlds where the move ends the game. These cost little."""
        ends = []
        for position in map(Position.fork, self._many_worlds):
            referee.apply(position, self.seat, move)
            skip_forced(position)
            ends += [outcome(position, self.seat)[0]] if position.result else []
            self.pause()
        return ends

    @cached_property
    def _many_worlds(self) -> list[Position]:
        return list(islice(self.worlds, WORLDS_FOR_AN_ENDING))

    def ranked(self, field: Sequence[Trial]) -> list[tuple[float, Trial]]:
        """These moves with their chances, the best first."""
        judged = [(self.chance(trial), trial) for trial in field]
        return sorted(judged, key=lambda one: (-one[0], -self.gain(one[1])))


def _gist(move: Move) -> Move:
    if isinstance(move, Discard):
        return Discard(tuple(sorted(move.cards)))
    return replace(bare(move), pay=None) if hasattr(move, "pay") else bare(move)


def _cards(move: Move) -> list[str]:
    return sorted(getattr(move, "pay", None) or ())


def _pulled(results: list[float], expected: float) -> float:
    mean = fmean(results)
    pull = (expected - mean) * EXPECTATION_COUNTS_AS / (EXPECTATION_COUNTS_AS + len(results))
    return mean + max(-STRONGEST_PULL, min(STRONGEST_PULL, pull))
