"""How far a win rate can be trusted."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import Final

_Z: Final = NormalDist().inv_cdf(0.975)


def interval(deals: Sequence[Sequence[float]]) -> tuple[float, float]:
    """The 95% interval of a win rate, from the share won of each game of each deal.

    The games of one deal are not independent. So this is Wilson's interval for as many independent games
    as would vary as much as these deals do, but never for more games than were played.
    """
    games = sum(map(len, deals))
    rate = sum(map(sum, deals)) / games
    worth: float = len(deals)
    if len(deals) > 1 and 0 < rate < 1:
        squares = sum((sum(deal) - rate * len(deal)) ** 2 for deal in deals)
        variance = squares / games**2 * len(deals) / (len(deals) - 1)
        worth = min(games, rate * (1 - rate) / variance) if variance else games
    pull = _Z**2 / worth
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)
