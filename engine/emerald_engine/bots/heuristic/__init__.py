"""The bot `heuristic`: rules of thumb that price every move in points. The network reads them too.

The weights were tuned against each other in self-play, so they are exchange rates, not probabilities.
"""

from operator import itemgetter

from msgspec.structs import replace

from emerald_engine.bots.heuristic.answers import answer_options
from emerald_engine.bots.heuristic.ranking import price
from emerald_engine.bots.heuristic.situation import Option, Situation
from emerald_engine.bots.heuristic.turn import plans_for, turn_options
from emerald_engine.edition.files import built_in_edition
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import EndTurn, Move
from emerald_engine.model.view import View
from emerald_engine.rules.position import Position
from emerald_engine.rules.referee import all_moves, ruleset_of
from emerald_engine.rules.ruleset import Ruleset
from emerald_engine.rules.sample import deal_secrets, ruleset_for, shown_position

__all__ = ["HeuristicBot", "Option", "best_move", "options", "rank_moves"]


def options(position: Position, seat: int) -> list[Option]:
    """The moves worth a thought for a seat that is being waited for. Never empty."""
    player = position.players[seat]
    if position.prompt_kind == "turn":
        return turn_options(Situation(position, player))
    return answer_options(Situation(position, player), all_moves(position, player))


def best_move(position: Position, seat: int) -> Move:
    return max(options(position, seat), key=itemgetter(0))[1]


def rank_moves(view: View, edition: Edition) -> list[Option]:
    """Each move of the view's list with its price to `heuristic`, as `(price, move)`, the best first.

    Prices are roughly points, and doing nothing is 0. The list is empty if the view has no prompt. Raises
    `InvalidOption` if the view is of another edition.
    """
    ruleset = ruleset_for(view, edition)
    if view.you is None or view.prompt is None:
        return []
    position = _position_of(view, ruleset)
    situation, moves = Situation(position, position.players[view.you.seat]), view.prompt.moves
    if position.prompt_kind == "turn":
        plans = plans_for(situation)
        priced = [(price(situation, plans, move), move) for move in moves]
    else:
        priced = answer_options(situation, moves)
    # Of moves that do nothing, ending the turn is the one that the bot plays.
    return sorted(priced, key=lambda option: (-option[0], not isinstance(option[1], EndTurn)))


class HeuristicBot:
    """Plays the move that its rules of thumb price highest. The same view always gets the same move."""

    edition: Edition | None = None

    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.edition = edition

    def decide(self, view: View) -> Move:
        assert view.you is not None and view.prompt is not None
        return replace(best_move(self.position(view), view.you.seat), prompt_id=view.prompt.id)

    def position(self, view: View) -> Position:
        return _position_of(view, ruleset_of(self.edition or built_in_edition(view.edition)))


def _position_of(view: View, ruleset: Ruleset) -> Position:
    # The rules of thumb read the sizes of hidden piles but never what is in them, so any deal will do.
    return deal_secrets(shown_position(view, ruleset), view, "", [None] * len(view.seats))
