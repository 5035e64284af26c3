"""Rules of thumb that price every move in points. `heuristic` follows them, and `search` starts from them.

The weights were tuned against each other in self-play, so they are exchange rates, not probabilities.
"""

from operator import itemgetter

from emerald_engine.bots.policy.answers import answer_options
from emerald_engine.bots.policy.situation import Option, Situation
from emerald_engine.bots.policy.turn import turn_options
from emerald_engine.moves import Move
from emerald_engine.referee import all_moves
from emerald_engine.rules.state import Table

__all__ = ["Option", "best_move", "options"]


def options(table: Table, seat: int) -> list[Option]:
    """The moves worth a thought for a seat that is being waited for. Never empty."""
    player = table.players[seat]
    if table.prompt_kind == "turn":
        return turn_options(Situation(table, player))
    moves = all_moves(table, player)
    return [(0.0, moves[0])] if len(moves) == 1 else answer_options(Situation(table, player), moves)


def best_move(table: Table, seat: int) -> Move:
    return max(options(table, seat), key=itemgetter(0))[1]
