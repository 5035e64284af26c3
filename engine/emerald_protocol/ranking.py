"""The order in which the seats of one game finished."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from emerald_engine.model.values import Result
from emerald_engine.model.vocabulary import TIMEOUTS_TO_RESIGN


class Ranking(Struct, frozen=True, omit_defaults=True):
    """`ranks` is by seat: how many seats finished ahead of that one. The others list seats."""

    ranks: tuple[int, ...]
    winners: tuple[int, ...]
    forfeits: tuple[int, ...]
    out_of_time: tuple[int, ...] = ()  # those of the forfeits that were losses on time

    def points(self, seat: int) -> Fraction:
        """A win that k seats share counts 1/k for each."""
        return Fraction(1, len(self.winners)) if seat in self.winners else Fraction(0)

    @property
    def won_by_forfeit(self) -> bool:
        return bool(self.winners) and len(self.forfeits) == len(self.ranks) - 1


def rank(result: Result, resigned: Iterable[bool], timeouts: Iterable[int] = ()) -> Ranking:
    """Winners first, then the others by score, and last those who forfeited, whatever their stand-ins did.

    Both lists are by seat. `timeouts` is for games played offline: how many prompts in a row the seat had
    missed at the end. Where every bot fails, the last one left is one short of resigning, and forfeits too.
    A server calls such a game off, so its results need no correction.
    """
    absent = {seat for seat, missed in enumerate(timeouts) if missed >= TIMEOUTS_TO_RESIGN - 1}
    forfeits = tuple(
        seat
        for seat, gone in enumerate(resigned)
        if gone or (result.reason == "resignation" and seat in absent)
    )
    winners = tuple(seat for seat in result.winners if seat not in forfeits)
    # The winners come from the result, since the top score can be on the eliminated side.
    keys = [
        (0, 0) if score.seat in winners else (2, 0) if score.seat in forfeits else (1, -score.total)
        for score in result.scores
    ]
    on_time = tuple(score.seat for score in result.scores if score.out_of_time)
    return Ranking(tuple(sum(other < key for other in keys) for key in keys), winners, forfeits, on_time)
