"""The moves that leave the board alone: discarding, passing and ending the turn (rules 2.2, 3.7 and 3.11)."""

from functools import lru_cache

from emerald_engine.model.errors import Refusal
from emerald_engine.model.events import Passed, TurnEnded
from emerald_engine.model.moves import Discard, EndTurn, Move, Pass
from emerald_engine.model.state import Player
from emerald_engine.rules import cards
from emerald_engine.rules.action import Action, HandSummary, Labels
from emerald_engine.rules.payment import check_held
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import Ruleset


def _discard(position: Position, player: Player, move: Discard) -> Discard:
    if not move.cards:
        raise Refusal("3.7", "no-cards")
    check_held(position.ruleset, player.hand, move.cards, "3.7")
    return _make_discard(position, player, move)


def _make_discard(position: Position, player: Player, move: Discard) -> Discard:
    cards.discard(position, player, move.cards)
    return move


def _idle_moves(position: Position, player: Player, summary: HandSummary) -> list[Move]:
    (singles, whole_hand, giving_up), last = _shared(position.ruleset, summary.labels), None
    moves: list[Move] = []
    for card in player.hand:
        if card != last:  # The hand is sorted, so copies lie together.
            moves.append(singles[last := card])
    if len(player.hand) > 1:
        moves.append(Discard(player.hand, label=whole_hand))
    moves += giving_up
    return moves


@lru_cache(maxsize=32)
def _shared(ruleset: Ruleset, labels: Labels) -> tuple[dict[str, Discard], str, tuple[Pass, EndTurn]]:
    singles = {id: labels.shared(Discard((id,))) for id in ruleset.cards}
    whole_hand = labels.shared(Discard(()), fact=True).label
    return singles, whole_hand, (labels.shared(Pass()), labels.shared(EndTurn()))


def _pass(position: Position, player: Player, move: Pass) -> Pass:
    position.log.append(Passed(player.seat))
    return move


def _end_turn(position: Position, player: Player, move: EndTurn) -> EndTurn:
    position.log.append(TurnEnded(player.seat))
    return move


DISCARD = Action(Discard, _discard, _idle_moves, quiet=True, make=_make_discard)
PASS = Action(Pass, _pass, _idle_moves, quiet=True)
END_TURN = Action(EndTurn, _end_turn, _idle_moves, quiet=True)
