"""Playing a card for its effect (rule 3.10). The effects themselves are in `emerald_engine.effects`."""

from typing import Annotated, Any, Final

from emerald_engine.actions.base import Action, BaseMove, is_among
from emerald_engine.components import Card
from emerald_engine.errors import IllegalMove
from emerald_engine.events import CardPlayed
from emerald_engine.rules import cards
from emerald_engine.rules.means import Means
from emerald_engine.rules.payment import check_held
from emerald_engine.rules.state import Player, Table
from emerald_engine.rules.turns import refresh
from emerald_engine.vocabulary import AgentId, CardId, CityId, Seat, Target, one_of

MODES: Final = ("remove", "purge", "block")


class PlayCard(BaseMove, frozen=True):
    """Play a card for its effect, with the fields that the effect needs and no others."""

    card: CardId
    agent: AgentId | None = None
    city: CityId | None = None
    target: Target | None = None
    target_seat: Seat | None = None
    mode: Annotated[str | None, one_of("For a card with several uses.", *MODES)] = None


def offer(card: Card, deed: str, **fields: Any) -> PlayCard:
    """An entry of the move list. `deed` completes "Play <card> to ..."."""
    return PlayCard(card.id, label=f"Play {card.name} to {deed}", **fields)


def _play(table: Table, player: Player, move: PlayCard) -> PlayCard:
    book = table.book
    check_held(book, player.hand, (move.card,), "3.10")
    card, play = book.cards[move.card], book.plays.get(move.card)
    if play is None:
        advice = f"Play it with {' or '.join(card.attempts)}." if card.attempts else "Choose another card."
        raise IllegalMove("3.10", f"{card.name} has no effect to play. {advice}")
    if card.id in table.used:
        raise IllegalMove("3.10", f"{card.name} works once a turn, and you have used it.")
    listed = play.moves(table, player, card)
    if not is_among(move, listed):
        rule, lead = ("3.10", "That does not fit") if listed else ("2.7", "That would do nothing now")
        raise IllegalMove(rule, f"{lead}: {card.name} needs {play.needs}.")

    cards.play_for_action(table, player, card.id)
    if card.once_a_turn:
        table.used += (card.id,)
    table.log.append(
        CardPlayed(player.seat, card.id, move.agent, move.city, move.target, move.target_seat, move.mode)
    )
    play.resolve(table, player, card, move)
    if not play.quiet:
        refresh(table)
    return move


def plays(table: Table, player: Player, means: Means) -> list[PlayCard]:
    moves: list[PlayCard] = []
    for card in means.plays:
        if (table.actions_left or card.free) and card.id not in table.used:
            moves += table.book.plays[card.id].moves(table, player, card)
    return moves


# Whether a play is quiet depends on its effect, so `_play` sees to that itself.
PLAY_CARD = Action(PlayCard("obstruction", target="city:london"), _play, plays, quiet=True)
