"""Each entrant's strength, fitted to all the games at once by the Bradley-Terry model."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log
from statistics import NormalDist
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize  # type: ignore[import-untyped]
from scipy.special import expit, log_expit, stdtrit  # type: ignore[import-untyped]

_MEAN: Final = 1500
# As in chess, 400 points more means ten wins for each of the other's.
_POINTS: Final = 400 / log(10)
_Z: Final = NormalDist().inv_cdf(0.975)
_FEWEST_DEALS: Final = 5

_Array = NDArray[np.float64]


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
    # Each entrant has one imaginary draw with the field, so that a clean sweep has a finite strength.
    wins = (1 - np.eye(entrants)) * 0.5 / (entrants - 1)
    for beatings in deals.values():
        for winner, loser, share in beatings:
            wins[winner, loser] += share
    fit, inverse = _fitted(wins)
    chance = expit(fit[:, None] - fit)
    # The games of one deal are not independent, so also measure how far the deals really differ.
    spread, dealt = np.zeros(entrants), np.zeros(entrants)
    for beatings in deals.values():
        pull = sum(
            share * chance[loser, one] * (inverse[one] - inverse[loser]) for one, loser, share in beatings
        )
        spread += np.square(pull)
        dealt[list({one for beating in beatings for one in beating[:2]})] += 1
    # Few deals measure that poorly, for which Student's t allows.
    dealt = np.maximum(dealt, _FEWEST_DEALS)
    spread *= dealt / (dealt - 1) * (stdtrit(dealt - 1, 0.975) / _Z) ** 2
    # At a larger table one game makes several comparisons, which the model alone would count as independent.
    errors = _POINTS * np.sqrt(np.maximum(np.diag(inverse) * table_size / 2, spread))
    return [
        Strength(*(round(float(one), 1) for one in (value, value - _Z * error, value + _Z * error, error)))
        for value, error in zip(_MEAN + _POINTS * fit, errors, strict=True)
    ]


def _fitted(wins: _Array) -> tuple[_Array, _Array]:
    """The likeliest strengths, in log-odds about a mean of 0, and their covariance."""
    entrants = len(wins)

    # Only differences count, so the last term of each of these three holds the mean at 0.
    def surprise(fit: _Array) -> Any:
        return -(wins * log_expit(fit[:, None] - fit)).sum() + fit.sum() ** 2 / entrants / 2

    def slope(fit: _Array) -> Any:
        upsets = wins * expit(fit - fit[:, None])
        return upsets.sum(axis=0) - upsets.sum(axis=1) + fit.mean()

    def curvature(fit: _Array) -> Any:
        chance = expit(fit[:, None] - fit)
        weights = (wins + wins.T) * chance * chance.T
        return np.diag(weights.sum(axis=1)) - weights + 1 / entrants

    start, options = np.zeros(entrants), {"gtol": 1e-7}
    fit = minimize(surprise, start, method="trust-exact", jac=slope, hess=curvature, options=options).x
    return fit, np.linalg.inv(curvature(fit)) - 1 / entrants
