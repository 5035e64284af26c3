"""Who wins (rule 10.3), softened by doubt about the sides and about the points still to come."""

from collections.abc import Sequence
from math import exp, log, prod
from typing import Final

DOUBTS: Final = (2.5, 6.0)  # each is a lead in points that multiplies the odds by e
SETTLED: Final = 12.0  # log odds, capped so that no edition's scores can overflow
LEAST: Final = 0.02


def standings(mine: float, rivals: Sequence[Sequence[float]]) -> list[float]:
    """For each doubt: the log odds of winning, the chance that our side survives, and that we lead it.

    Each rival comes with the chance of being an enemy, their score as an ally, and their score as an enemy.
    """
    all_allies, row = prod([1 - enmity for enmity, _, _ in rivals]), list[float]()
    for doubt in DOUBTS:
        above_us = above_us_if_all_allies = our_last = 1.0
        their_last = 0.0
        for enmity, *scores in rivals:
            ally, enemy = [exp(max(-SETTLED, min(SETTLED, (score - mine) / doubt))) for score in scores]
            hostile = min(1.0, enmity / (1 - all_allies or 1))  # given that someone is
            above_us_if_all_allies += ally
            above_us += (1 - hostile) * ally
            our_last += (1 - hostile) / ally
            their_last += hostile / enemy
        survives = their_last / (our_last + their_last)
        wins = all_allies / above_us_if_all_allies + (1 - all_allies) * survives / above_us
        row += (
            log((wins + LEAST) / (1 - wins + LEAST)),
            all_allies + (1 - all_allies) * survives,
            1 / above_us,
        )
    return row
