"""When two bots have played enough: a sequential probability ratio test, as chess engines are tested by."""

from math import log
from typing import Final, Literal

Verdict = Literal["better", "worse", "no-difference", "undecided"]

# Equal bots are called better about this often, and worse as often. The room up to 5% is for the
# variance, which is only estimated.
_FALSE_ALARM: Final = 0.015
# A bot that is better by the whole margin is called no different at most this often.
_MISS: Final = 0.05
_FEWEST_TRIALS: Final = 10


class SequentialTest:
    """Each trial is a lead from -`reach` to `reach`, which is 0 on average for equal bots."""

    def __init__(self, margin: float, reach: float) -> None:
        self._margin, self._reach = margin, reach
        self._trials, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, lead: float) -> Verdict:
        self._trials, self._sum, self._squares = self._trials + 1, self._sum + lead, self._squares + lead**2
        trials, margin = self._trials, self._margin
        if trials < _FEWEST_TRIALS:
            return "undecided"
        # Two imaginary trials at the extremes stop a short run of like results from seeming certain.
        variance = (self._squares + 2 * self._reach**2) / (trials + 2)
        # The log-likelihood ratio of "differs by the margin, in the direction seen" to "equal".
        evidence = margin * (abs(self._sum) - trials * margin / 2) / variance
        if evidence >= -log(_FALSE_ALARM):
            return "better" if self._sum > 0 else "worse"
        return "no-difference" if evidence <= log(_MISS) else "undecided"
