"""A player's cards: drawing, playing, gaining and losing them (rules 2.3 to 2.5)."""

from collections.abc import Sequence

from emerald_engine.model.events import CardsDiscarded, CardsDrawn, CardSurrendered, DeckShuffled
from emerald_engine.model.state import Player, merged, without
from emerald_engine.rules.chance import shuffled
from emerald_engine.rules.position import Position


def draw(position: Position, player: Player, number: int) -> None:
    if cards := _take_from_deck(position, player, number):
        position.log.append(CardsDrawn(player.seat, len(cards), tuple(sorted(cards))))


def _take_from_deck(position: Position, player: Player, number: int) -> tuple[str, ...]:
    if len(player.deck) < number and player.discard:
        player.deck += shuffled(position, player.discard)
        player.discard = ()
        position.log.append(DeckShuffled(player.seat))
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


def play_for_action(position: Position, player: Player, card: str) -> None:
    play(player, (card,))
    position.acting_card = card


def clear_play(position: Position, player: Player) -> None:
    """The action has resolved: its cards are discarded, and a one-use card leaves the game."""
    if (card := position.acting_card) is not None:
        position.acting_card = None
        if position.ruleset.cards[card].one_use and player.in_play[-1:] == (card,):
            player.in_play = player.in_play[:-1]
            player.cards = without(player.cards, card)
            position.removed += (card,)
    if player.in_play:
        player.discard += player.in_play
        player.in_play = ()


def discard(position: Position, player: Player, cards: tuple[str, ...]) -> None:
    _take_from_hand(player, cards)
    player.discard += cards
    position.log.append(CardsDiscarded(player.seat, len(cards), cards[-1], tuple(sorted(cards))))


def gain(player: Player, card: str) -> None:
    player.cards = merged(player.cards, (card,))
    player.discard += (card,)


def surrender(position: Position, player: Player, card: str) -> None:
    """Take a one-of-a-kind card from wherever it is.

    Hand and deck must look alike to the others, so the replacement is a secret of this one event.
    """
    player.cards = without(player.cards, card)
    replacement: tuple[str, ...] = ()
    if card in player.hand:
        player.hand = without(player.hand, card)
        replacement = _take_from_deck(position, player, 1)
    elif card in player.deck:
        player.deck = without(player.deck, card)
    elif card in player.discard:
        player.discard = without(player.discard, card)
    else:
        player.in_play = without(player.in_play, card)
    position.log.append(CardSurrendered(player.seat, card, replacement))


def remove_from_game(position: Position, player: Player, card: str) -> None:
    surrender(position, player, card)
    position.removed += (card,)
