"""The network that `expert`, `search` and the coach share. `scripts/training` teaches it by self-play."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from emerald_engine.bots.network.inputs import read
from emerald_engine.model.moves import Move
from emerald_engine.rules.position import Position


class Opinion(NamedTuple):
    """What the network makes of a decision, from what the deciding seat may know."""

    chance: float  # of winning
    lead: float  # the expected margin at the end, from -1 to 1
    moves: list[Move]
    ratings: list[float]  # by move: the logarithm of its odds of being the one to play

    @property
    def best(self) -> Move:
        return self.moves[self.ratings.index(max(self.ratings))]


def opinions(
    decisions: Sequence[tuple[Position, int]], pause: Callable[[], object] = lambda: None
) -> list[Opinion]:
    """For each position and awaited seat. Many at once cost much less than one at a time.

    `pause` is called after each is read, which takes about a millisecond.
    """
    # Imported here, so that only a process that asks the network pays for loading NumPy.
    from emerald_engine.bots.network.layers import evaluate

    if not decisions:
        return []
    readings = []
    for position, seat in decisions:
        readings.append(read(position, seat))
        pause()
    return [
        Opinion(chance, lead, reading.moves, ratings)
        for reading, (chance, lead, ratings) in zip(readings, evaluate(readings), strict=True)
    ]
