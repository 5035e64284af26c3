"""Win rates: how far one can be trusted, and how it is written."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import Final

_Z: Final = NormalDist().inv_cdf(0.975)
# A run that stops once it has a verdict tends to stop on a streak, and needs a wider interval to be right
# 95% of the time.
_Z_IF_STOPPED: Final = NormalDist().inv_cdf(0.99)


def interval(deals: Sequence[Sequence[float]], stopped_early: bool = False) -> tuple[float, float]:
    """The 95% interval of a win rate, from the share won of each game of each deal.

    The games of one deal are not independent. So this is Wilson's interval for as many independent games
    as would vary as much as these deals do, but never for more games than were played.
    """
    if not deals:
        return 0, 1
    games = sum(map(len, deals))
    rate = sum(map(sum, deals)) / games
    worth: float = len(deals)
    if len(deals) > 1 and 0 < rate < 1:
        squares = sum((sum(deal) - rate * len(deal)) ** 2 for deal in deals)
        variance = squares / games**2 * len(deals) / (len(deals) - 1)
        worth = min(games, rate * (1 - rate) / variance) if variance else games
    pull = (_Z_IF_STOPPED if stopped_early else _Z) ** 2 / worth
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)


def total(shares: Iterable[float]) -> float:
    """The sum as people write it: 12, not 12.0 or 11.999999999."""
    wins = round(sum(shares), 4)
    return int(wins) if wins == int(wins) else wins


def percent(part: float, whole: float = 1) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def span(ci95: tuple[float, float]) -> str:
    return f"{100 * ci95[0]:.1f}-{percent(ci95[1])}"
