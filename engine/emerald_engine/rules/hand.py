"""Works out what a hand can do, once for each hand.

It is the only cache keyed by the hand: hands seldom repeat, and a second one costs more than it saves.
"""

from functools import lru_cache

from emerald_engine.model.components import Card
from emerald_engine.model.state import Cards
from emerald_engine.rules.action import BARE, HandSummary, Labels
from emerald_engine.rules.payment import payments
from emerald_engine.rules.ruleset import Ruleset, perks


@lru_cache(maxsize=8192)
def summarize_hand(ruleset: Ruleset, hand: Cards, effects: Cards, labels: Labels = BARE) -> HandSummary:
    return HandSummary(
        payments(ruleset, "cubes", hand),
        payments(ruleset, "gold", hand),
        sum(map(ruleset.symbols["bombs"].__getitem__, hand)),
        tuple(filter(ruleset.arrow_cards.__contains__, hand)),
        *_actions(ruleset, ruleset.action_cards.intersection(hand)),
        perks(ruleset, effects),
        labels,
    )


@lru_cache(maxsize=2048)
def _actions(ruleset: Ruleset, held: frozenset[str]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    cards = [ruleset.cards[id] for id in sorted(held)]
    attempts = [card for card in cards if card.attempts]
    plays = [card for card in cards if card.id in ruleset.plays]
    return tuple(attempts), tuple(plays)
