"""Playing a card for its effect (rule 3.10). The effects themselves are in `emerald_engine.rules.effects`."""

from emerald_engine.model.errors import Refusal
from emerald_engine.model.events import CardPlayed
from emerald_engine.model.moves import PlayCard, is_among
from emerald_engine.model.state import Player
from emerald_engine.rules import cards
from emerald_engine.rules.action import Action, HandSummary
from emerald_engine.rules.payment import check_held
from emerald_engine.rules.position import Position
from emerald_engine.rules.turns import refresh


def _play(position: Position, player: Player, move: PlayCard) -> PlayCard:
    ruleset = position.ruleset
    check_held(ruleset, player.hand, (move.card,), "3.10")
    card, play = ruleset.cards[move.card], ruleset.plays.get(move.card)
    if play is None:
        raise Refusal(
            "3.10", "only-attempts" if card.attempts else "no-effect", card=card.id, actions=card.attempts
        )
    if card.id in position.used:
        raise Refusal("3.10", "used-this-turn", card=card.id)
    listed = play.moves(position, player, card)
    if not is_among(move, listed):
        rule, kind = ("3.10", "play-does-not-fit") if listed else ("2.7", "play-does-nothing")
        raise Refusal(rule, kind, card=card.id)
    return _make(position, player, move)


def _make(position: Position, player: Player, move: PlayCard) -> PlayCard:
    card, play = position.ruleset.cards[move.card], position.ruleset.plays[move.card]
    cards.play_for_action(position, player, card.id)
    if card.once_a_turn:
        position.used += (card.id,)
    position.log.append(
        CardPlayed(player.seat, card.id, move.agent, move.city, move.target, move.target_seat, move.mode)
    )
    play.resolve(position, player, card, move)
    if not play.quiet:
        refresh(position)
    return move


def plays(position: Position, player: Player, summary: HandSummary) -> list[PlayCard]:
    moves: list[PlayCard] = []
    for card in summary.plays:
        if (position.actions_left or card.free) and card.id not in position.used:
            moves += position.ruleset.plays[card.id].moves(position, player, card)
    return moves


# Whether a play is quiet depends on its effect, so `_make` sees to that itself.
PLAY_CARD = Action(PlayCard, _play, plays, quiet=True, make=_make)
