"""What it costs to spend cards from the hand, and which ones to pay with."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from emerald_engine.bots.heuristic.worth import contributions
from emerald_engine.model.state import Cards
from emerald_engine.model.vocabulary import Side, Symbol
from emerald_engine.rules.payment import payments
from emerald_engine.rules.ruleset import Ruleset

# What it is worth to have these in the next hand.
HELD_CUBE: Final = 0.091
HELD_GOLD: Final = 0.039
HELD_STEP: Final = 0.23
HELD_EFFECT: Final = 0.15  # for each point that it is worth to play
FRESH_CARD: Final = 0.17  # the card that is drawn in place of one that is spent
PLOT_DELAYED: Final = 0.24  # the share of a plot's worth that is lost by spending its cards


class Hand:
    """A cost can be below nothing: spending a poor card brings a fresh one."""

    def __init__(self, ruleset: Ruleset, side: Side, cards: Cards, plotted: Cards, plot_worth: float) -> None:
        self.ruleset, self.side, self.cards, self.plotted = ruleset, side, cards, plotted
        self.costs, self.delay = _costs(ruleset, side), PLOT_DELAYED * plot_worth

    def cost(self, spent: Iterable[str]) -> float:
        cost, delays = 0.0, False
        for card in spent:
            cost += self.costs[card]
            delays = delays or card in self.plotted
        return cost + self.delay * delays

    def offers(self, symbol: Symbol) -> list[tuple[Cards, float]]:
        """For each amount from 0 to all that the hand has: the cheapest payment, and its cost."""
        cards = tuple(filter(self.ruleset.symbols[symbol].get, self.cards))
        plotted = tuple([card for card in self.plotted if card in cards])
        offers = _offers(self.ruleset, self.side, symbol, cards, plotted)
        return [(pay, cost + self.delay * delays) for pay, cost, delays in offers]

    def poor_cards(self) -> Cards:
        return tuple([card for card in self.cards if self.costs[card] < 0 and card not in self.plotted])


@lru_cache(maxsize=64)
def _costs(ruleset: Ruleset, side: Side) -> dict[str, float]:
    return {
        id: HELD_CUBE * ruleset.cards[id].cubes
        + HELD_GOLD * ruleset.cards[id].gold
        + HELD_STEP * brings.steps
        + HELD_EFFECT * (brings.each_pass + brings.once) * (id in ruleset.plays)
        - FRESH_CARD
        for id, brings in contributions(ruleset, side).items()
    }


@lru_cache(maxsize=8192)
def _offers(
    ruleset: Ruleset, side: Side, symbol: Symbol, cards: Cards, plotted: Cards
) -> list[tuple[Cards, float, bool]]:
    """Each amount is paid from as few of the cheapest cards as can pay it. A plot's cards come last."""
    costs, symbols = _costs(ruleset, side), ruleset.symbols[symbol]
    ranked = sorted(cards, key=lambda card: (card in plotted, costs[card] / symbols[card]))
    pays: list[Cards] = []
    for taken in range(len(ranked) + 1):
        pays += payments(ruleset, symbol, tuple(sorted(ranked[:taken])))[len(pays) :]
    return [(pay, sum(map(costs.__getitem__, pay)), not set(pay).isdisjoint(plotted)) for pay in pays]
