"""Paying with cards (rules 2.5 and 2.6): what a hand can pay, with which cards, and what is refused."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import Final

from emerald_engine.model.errors import Refusal
from emerald_engine.model.state import Cards, Payments
from emerald_engine.model.vocabulary import Symbol
from emerald_engine.rules.action import Price
from emerald_engine.rules.ruleset import Ruleset

# Payments are searched among all subsets of a hand, so a hand must not grow without bound (rule 12.2).
LARGEST_HAND: Final = 10


def payments(ruleset: Ruleset, symbol: Symbol, hand: Cards) -> Payments:
    return _payments(ruleset, symbol, tuple(filter(ruleset.symbols[symbol].get, hand)))


@lru_cache(maxsize=8192)
def _payments(ruleset: Ruleset, symbol: Symbol, cards: Cards) -> Payments:
    values, action_cards = ruleset.symbols[symbol], ruleset.action_cards
    shape = tuple([(values[card], card in action_cards) for card in cards])
    return tuple([pick(cards) for pick in _best_picks(shape)])


@lru_cache(maxsize=4096)
def _best_picks(shape: tuple[tuple[int, bool], ...]) -> list[Callable[[Cards], Cards]]:
    """For each amount: the fewest cards, then the fewest with actions, the fewest spare symbols, first ids.

    Far fewer shapes (symbols and has-an-action, card by card) occur than hands.
    """
    subsets: list[tuple[int, int, int, tuple[int, ...]]] = [(0, 0, 0, ())]
    for at, (symbols, acts) in enumerate(shape):
        subsets += [
            (size + 1, actions + acts, total + symbols, (*picked, at))
            for size, actions, total, picked in subsets
        ]
    best: list[Callable[[Cards], Cards]] = []
    for _, _, total, picked in sorted(subsets):
        if total >= len(best):
            best += [_picker(picked)] * (total + 1 - len(best))
    return best


def _picker(picked: tuple[int, ...]) -> Callable[[Cards], Cards]:
    """Takes the cards at these positions. For fewer than two, only a slice gives a tuple."""
    if len(picked) > 1:
        return itemgetter(*picked)
    return itemgetter(slice(picked[0], picked[0] + 1) if picked else slice(0))


def check_held(ruleset: Ruleset, hand: Cards, cards: Sequence[str], rule: str) -> None:
    left = list(hand)
    for card in cards:
        if card not in left:
            ruleset.check_card(card, rule)
            raise Refusal(rule, "no-more-copies" if card in hand else "card-not-held", card=card, cards=hand)
        left.remove(card)


def settle(ruleset: Ruleset, price: Price, pay: Sequence[str] | None, rule: str) -> Cards:
    """The cards that pay the price: `pay` if it is legal, or the default if it is None."""
    hand, symbol, cost = price.hand, price.symbol, price.cost
    options, least = payments(ruleset, symbol, hand), cost - price.waivable
    if least >= len(options):
        raise Refusal(rule, "cannot-afford", price=(least, symbol), held=len(options) - 1)
    default = options[least]
    if pay is None or pay == default:
        return default
    check_held(ruleset, hand, pay, "2.5")
    values = [ruleset.symbols[symbol][card] for card in pay]
    if sum(values) < least:
        raise Refusal(rule, "underpaid", price=(least, symbol), paid=sum(values), cards=default)
    if _overpays(values, cost):
        spare = pay[values.index(min(values))]
        raise Refusal("2.6", "overpaid", price=(cost, symbol), card=spare, cards=default)
    return tuple(pay)


def _overpays(values: list[int], cost: int) -> bool:
    return bool(values) and (0 in values or sum(values) - min(values) >= cost)


def ways_to_pay(ruleset: Ruleset, price: Price) -> tuple[Cards, ...]:
    """Every legal payment of a price that the hand can meet: the default, then those with fewest cards."""
    useful = tuple(filter(ruleset.symbols[price.symbol].get, price.hand))
    return _ways_to_pay(ruleset, price.symbol, useful, price.cost, price.cost - price.waivable)


@lru_cache(maxsize=8192)
def _ways_to_pay(ruleset: Ruleset, symbol: Symbol, cards: Cards, cost: int, least: int) -> tuple[Cards, ...]:
    ways = {_payments(ruleset, symbol, cards)[least]: None}
    for size in range(min(cost, len(cards)) + 1):
        for way in combinations(cards, size):
            values = [ruleset.symbols[symbol][card] for card in way]
            if sum(values) >= least and not _overpays(values, cost):
                ways[way] = None
    return tuple(ways)
