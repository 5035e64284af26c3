"""Each entrant's strength, fitted to all the games at once by the Bradley-Terry model."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log
from statistics import NormalDist
from typing import Final, NamedTuple

import choix  # type: ignore[import-untyped]
import numpy as np

_MEAN: Final = 1500
# As in chess, 400 points more means ten wins for each of the other's.
POINTS: Final = 400 / log(10)
_Z: Final = NormalDist().inv_cdf(0.975)


class Result(NamedTuple):
    """`players` and `winners` are entrants' numbers."""

    deal: str
    players: Sequence[int]
    winners: Sequence[int]


class Strength(NamedTuple):
    """`low` to `high` is the 95% interval, and `error` the standard error."""

    value: float
    low: float
    high: float
    error: float


def strengths(entrants: int, table_size: int, results: Iterable[Result]) -> list[Strength]:
    """A winner has beaten each of the others at the table. A game that nobody won says nothing."""
    deals = defaultdict[str, list[tuple[int, int, float]]](list)
    for deal, players, winners in results:
        deals[deal] += [
            (one, other, 1 / len(winners)) for one in winners for other in players if other != one
        ]
    # Each entrant also has one imaginary drawn game with the field, so that a clean sweep has a finite strength.
    wins = (1 - np.eye(entrants)) * 0.5 / (entrants - 1)
    for beatings in deals.values():
        for winner, loser, share in beatings:
            wins[winner, loser] += share
    fit = choix.ilsr_pairwise_dense(wins, max_iter=100_000)
    chance = 1 / (1 + np.exp(fit[None, :] - fit[:, None]))
    weights = (wins + wins.T) * chance * chance.T
    # The information matrix is singular, since only differences count. This is its inverse about the mean.
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / entrants) - 1 / entrants
    # The games of one deal are not independent, so also measure how far the deals really differ.
    spread = np.zeros(entrants)
    for beatings in deals.values():
        pull = sum(
            share * chance[loser, one] * (inverse[one] - inverse[loser]) for one, loser, share in beatings
        )
        spread += np.square(pull)
    # At a larger table one game makes several comparisons, which the model alone would count as independent.
    errors = POINTS * np.sqrt(np.maximum(np.diag(inverse) * table_size / 2, spread))
    return [
        Strength(*(round(float(one), 1) for one in (value, value - _Z * error, value + _Z * error, error)))
        for value, error in zip(_MEAN + POINTS * (fit - fit.mean()), errors, strict=True)
    ]
