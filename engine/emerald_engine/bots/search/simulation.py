"""Plays on from a move for a round or two, to see how the seat stands then."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from emerald_engine.bots.heuristic import best_move
from emerald_engine.bots.network import opinions
from emerald_engine.bots.network.playing import outcome, skip_forced
from emerald_engine.model.moves import Move
from emerald_engine.rules import referee
from emerald_engine.rules.position import Position


class Foresight(NamedTuple):
    """How moves are tried and judged. By default a result is a fair chance of winning."""

    rounds: int = 1
    quick_rivals: bool = False  # `heuristic` plays them, in a quarter of the network's time
    worth_of_lead: float = 0.0
    leeway: float = 0.0  # A move rated this near to the favourite is judged by its results alone.

    def worth(self, chance: float, lead: float) -> float:
        """The lead counts for less as the win gets surer, so that nothing beats a game that is won."""
        return chance + self.worth_of_lead * lead * (1 - chance)


def simulate(
    starts: Sequence[tuple[Position, Move]], seat: int, foresight: Foresight, pause: Callable[[], object]
) -> list[float]:
    """Make each move and play on, side by side. The network judges the start of each of the seat's turns.

    A result is the mean of those judgements: the later ones see more, and the earlier ones have less luck.
    """
    first = starts[0][0]
    judged_round = [first.round if first.turn_seat == seat else 0] * len(starts)
    judgements: list[list[float]] = [[] for _ in starts]
    for position, move in starts:
        referee.apply(position, seat, move)
    live = dict(enumerate([position for position, _ in starts]))
    while live:
        for at, position in [*live.items()]:
            _play_until_asked(position, seat if foresight.quick_rivals else None)
            if position.result:
                end = foresight.worth(*outcome(live.pop(at), seat))
                judgements[at] += [end] * (foresight.rounds - len(judgements[at]))
        asked = [(position, position.waiting_for[0]) for position in live.values()]
        for at, (position, awaited), opinion in zip([*live], asked, opinions(asked, pause), strict=True):
            if position.turn_seat == awaited == seat and position.round != judged_round[at]:
                judged_round[at] = position.round
                judgements[at].append(foresight.worth(opinion.chance, opinion.lead))
            if len(judgements[at]) == foresight.rounds:
                del live[at]
            else:
                referee.apply(position, awaited, opinion.best)
    return [*map(fmean, judgements)]


def _play_until_asked(position: Position, only_seat: int | None) -> None:
    """Up to the next decision that is the network's: any seat's, or only this one's."""
    skip_forced(position)
    while only_seat is not None and position.result is None and position.waiting_for[0] != only_seat:
        referee.apply(position, position.waiting_for[0], best_move(position, position.waiting_for[0]))
        skip_forced(position)
