"""What a hand can do. Every entry of a turn's move list starts from this, so it is worked out once a hand."""

from functools import lru_cache

from msgspec import Struct

from emerald_engine.components import Card
from emerald_engine.rules.book import Book, perks
from emerald_engine.rules.effect import Perks
from emerald_engine.rules.payment import Cards, Payments, payments


class Means(Struct, frozen=True, gc=False):
    cubes: Payments
    gold: Payments
    arrows: Cards  # every copy
    attempts: tuple[Card, ...]  # this and the next have one entry for each kind of card
    plays: tuple[Card, ...]
    perks: Perks


@lru_cache(maxsize=8192)
def means_of(book: Book, hand: Cards, effects: Cards) -> Means:
    acting = [book.cards[id] for id in sorted(book.action_cards.intersection(hand))]
    return Means(
        payments(book, "cubes", hand),
        payments(book, "gold", hand),
        tuple([id for id in hand if book.cards[id].arrows]),
        tuple([card for card in acting if card.attempts]),
        tuple([card for card in acting if card.id in book.plays]),
        perks(book, effects),
    )
