"""What self-play and looking ahead have in common."""

from math import tanh
from typing import Final

from emerald_engine.rules import referee
from emerald_engine.rules.position import Position

CLEAR_LEAD: Final = 0.5  # of the threshold
# A lead is worth this much beside a win. It tells good moves from bad where the result is no longer in doubt.
WORTH_OF_LEAD: Final = 0.25


def outcome(position: Position, seat: int) -> tuple[float, float]:
    """For a finished game: the seat's share of the win, and its lead over its best rival, from -1 to 1."""
    assert position.result is not None
    winners, best = position.result.winners, max([one.score for one in position.clockwise_from(seat)])
    lead = (position.players[seat].score - best) / position.threshold
    return (seat in winners) / (len(winners) or 1), tanh(lead / CLEAR_LEAD)


def skip_forced(position: Position) -> None:
    """Make every move that is the only one, up to the next real decision."""
    while position.result is None and not (position.prompt_kind == "turn" and position.actions_left):
        seat = position.waiting_for[0]
        moves = referee.all_moves(position, position.players[seat])
        if len(moves) > 1:
            return
        referee.apply(position, seat, moves[0], listed=True)
