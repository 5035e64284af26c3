"""What a hand can do. Every entry of a turn's move list starts from this, so it is worked out once a hand.

It is the only cache keyed by the hand: hands seldom repeat, and a second one costs more than it saves.
"""

from functools import lru_cache

from msgspec import Struct

from emerald_engine.components import Card
from emerald_engine.rules.book import Book, perks
from emerald_engine.rules.effect import Perks
from emerald_engine.rules.payment import Cards, Payments, payments


class Means(Struct, frozen=True, gc=False):
    cubes: Payments
    gold: Payments
    bombs: int
    arrows: Cards  # every copy
    attempts: tuple[Card, ...]  # this and the next have one entry for each kind of card
    plays: tuple[Card, ...]
    perks: Perks


@lru_cache(maxsize=8192)
def means_of(book: Book, hand: Cards, effects: Cards) -> Means:
    return Means(
        payments(book, "cubes", hand),
        payments(book, "gold", hand),
        sum(map(book.symbols["bombs"].__getitem__, hand)),
        tuple(filter(book.arrow_cards.__contains__, hand)),
        *_actions(book, book.action_cards.intersection(hand)),
        perks(book, effects),
    )


@lru_cache(maxsize=2048)
def _actions(book: Book, held: frozenset[str]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    cards = [book.cards[id] for id in sorted(held)]
    return tuple([card for card in cards if card.attempts]), tuple(
        [card for card in cards if card.id in book.plays]
    )
