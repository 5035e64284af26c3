"""The moves that leave the board alone: discarding, passing and ending the turn (rules 2.2, 3.7 and 3.11)."""

from functools import lru_cache
from typing import Annotated

from emerald_engine.actions.base import NOT_EMPTY, Action, BaseMove
from emerald_engine.errors import IllegalMove
from emerald_engine.events import Passed, TurnEnded
from emerald_engine.rules import cards
from emerald_engine.rules.book import Book
from emerald_engine.rules.means import Means
from emerald_engine.rules.payment import check_held
from emerald_engine.rules.state import Player, Table
from emerald_engine.vocabulary import CardId, about


class Discard(BaseMove, frozen=True):
    """Discard cards from your hand. Nothing is drawn until the turn ends."""

    cards: Annotated[tuple[CardId, ...], NOT_EMPTY, about("The last one ends up on top, for all to see.")]


def _discard(table: Table, player: Player, move: Discard) -> Discard:
    if not move.cards:
        raise IllegalMove("3.7", "Name at least one card.")
    check_held(table.book, player.hand, move.cards, "3.7")
    cards.discard(table, player, tuple(move.cards))
    return move


def _discards(table: Table, player: Player, means: Means) -> list[Discard]:
    singles, moves, last = _single_discards(table.book), [], None
    for card in player.hand:
        if card != last:  # The hand is sorted, so copies lie together.
            moves.append(singles[last := card])
    if len(player.hand) > 1:
        moves.append(Discard(player.hand, label="Discard your whole hand"))
    return moves


@lru_cache(maxsize=32)
def _single_discards(book: Book) -> dict[str, Discard]:
    return {id: Discard((id,), label=f"Discard {card.name}") for id, card in book.cards.items()}


class Pass(BaseMove, frozen=True):
    """Give up one action."""


def _pass(table: Table, player: Player, move: Pass) -> Pass:
    table.log.append(Passed(player.seat))
    return move


class EndTurn(BaseMove, frozen=True):
    """Give up the rest of your turn and refill your hand."""


def _end_turn(table: Table, player: Player, move: EndTurn) -> EndTurn:
    table.log.append(TurnEnded(player.seat))
    return move


PASSING = Pass(label="Pass one action")
ENDING_TURN = EndTurn(label="End your turn")

DISCARD = Action(Discard(("purse", "informant")), _discard, _discards, quiet=True)
PASS = Action(Pass(), _pass, quiet=True)
END_TURN = Action(EndTurn(), _end_turn, quiet=True)
