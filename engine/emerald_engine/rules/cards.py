"""A player's cards: drawing, playing, gaining and losing them (rules 2.3 to 2.5)."""

from collections.abc import Sequence

from emerald_engine.events import CardsDiscarded, CardsDrawn, CardSurrendered, DeckShuffled
from emerald_engine.rules.chance import shuffled
from emerald_engine.rules.state import Player, Table, merged, without


def draw(table: Table, player: Player, number: int) -> None:
    if cards := _take_from_deck(table, player, number):
        table.log.append(CardsDrawn(player.seat, len(cards), tuple(sorted(cards))))


def _take_from_deck(table: Table, player: Player, number: int) -> tuple[str, ...]:
    if len(player.deck) < number and player.discard:
        player.deck += shuffled(table, player.discard)
        player.discard = ()
        table.log.append(DeckShuffled(player.seat))
    cards, player.deck = player.deck[:number], player.deck[number:]
    player.hand = merged(player.hand, cards)
    return cards


def _take_from_hand(player: Player, cards: Sequence[str]) -> None:
    hand = list(player.hand)
    for card in cards:
        hand.remove(card)
    player.hand = tuple(hand)


def play(player: Player, pay: tuple[str, ...]) -> None:
    _take_from_hand(player, pay)
    player.in_play += pay


def play_for_action(table: Table, player: Player, card: str) -> None:
    play(player, (card,))
    table.acting_card = card


def clear_play(table: Table, player: Player) -> None:
    """The action has resolved: its cards are discarded, and a one-use card leaves the game."""
    if (card := table.acting_card) is not None:
        table.acting_card = None
        if table.book.cards[card].one_use and player.in_play[-1:] == (card,):
            player.in_play = player.in_play[:-1]
            player.cards = without(player.cards, card)
            table.removed += (card,)
    player.discard += player.in_play
    player.in_play = ()


def discard(table: Table, player: Player, cards: tuple[str, ...]) -> None:
    _take_from_hand(player, cards)
    player.discard += cards
    table.log.append(CardsDiscarded(player.seat, len(cards), cards[-1], tuple(sorted(cards))))


def gain(player: Player, card: str) -> None:
    player.cards = merged(player.cards, (card,))
    player.discard += (card,)


def surrender(table: Table, player: Player, card: str) -> None:
    """Take a one-of-a-kind card from wherever it is.

    Hand and deck must look alike to the others, so the replacement is a secret of this one event.
    """
    player.cards = without(player.cards, card)
    replacement: tuple[str, ...] = ()
    if card in player.hand:
        player.hand = without(player.hand, card)
        replacement = _take_from_deck(table, player, 1)
    elif card in player.deck:
        player.deck = without(player.deck, card)
    elif card in player.discard:
        player.discard = without(player.discard, card)
    else:
        player.in_play = without(player.in_play, card)
    table.log.append(CardSurrendered(player.seat, card, replacement))


def remove_from_game(table: Table, player: Player, card: str) -> None:
    surrender(table, player, card)
    table.removed += (card,)
