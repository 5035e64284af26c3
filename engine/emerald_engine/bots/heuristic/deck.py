"""What a deck will yield in the rest of the game. A card is worth what it adds to that.

So a weak card is worth less than nothing to a strong deck, bombs are worth little without an attempt to
spend them on, and a fourth assassin is worth less than the first.
"""

from functools import lru_cache
from math import exp, sqrt
from operator import add
from statistics import fmean
from typing import Final, NamedTuple

from emerald_engine.bots.heuristic.worth import Deck, contributions
from emerald_engine.model.state import Cards
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST, Side
from emerald_engine.rules.ruleset import Ruleset

STAGES: Final = 8
TURNS: Final = 18.0  # that a player has in a whole game
FADING: Final = 0.86  # the share of them that is gone by the last stage
SPELL: Final = 10  # rounds
DEADLOCK: Final = 0.14  # the share that each spell adds: a game that is slow to develop will last
CARDS_A_TURN: Final = 4.4  # that are spent or discarded

# Points a turn, for the symbols of the mean hand. More of one kind help less and less.
CUBES: Final = 0.36
GOLD: Final = 0.044
DIMINISHING: Final = 0.72

# Attempts and arrows: what each point to come is worth now, and how many chances there will be.
ROYAL_POINT: Final = 0.84
ROYAL_SHARE: Final = 0.38  # of the royalty, the most that one player can hope for
COUNTERS_AT_HAND: Final = 0.82  # the share of the agents' bombs that will be in the right city
BOMBS_HELD: Final = 2.1  # the bombs that waiting for a good hand adds, with the main agent's
HUNT: Final = 0.53  # an attempt on an agent
MOST_HUNTS: Final = 2.8
FUTURE_TRACK_POINT: Final = 0.93  # against an enemy
FUTURE_SHARED_POINT: Final = 0.05  # against an ally, who gains it too
STRANGERS: Final = 3 / 5  # the chance that a rival is on the other side, before they show any sign
TRACK_SHARE: Final = 1.0  # of the spaces left, the most that one player can hope to climb

AGENT_TURN: Final = 0.041  # a turn: an agent is influence in its city
SHIELD: Final = 1.8  # a Restorationist's first agent keeps attempts off the main agent
CARD_POINT: Final = 1.4  # it cannot be taken away
AGENT_POINT: Final = 0.8
DECK_SPACE: Final = 0.0045  # a turn, for each card, beyond its thinning of the others

SANITY_RISK: Final = {RESTORATIONIST: 0.8, LOYALIST: 0.1}
# A city may be lost again. These weigh its points at the start and at the end, and its card.
CITY_KEPT: Final = 0.5
LATE_CITY: Final = 1.2
CITY_CARD: Final = 0.55


class Board(NamedTuple):
    """What an edition's board offers, on average."""

    royal_points: float
    royal_bombs: float
    agent_bombs: float
    step_points: float


@lru_cache(maxsize=32)
def _board(ruleset: Ruleset) -> Board:
    cities = ruleset.cities.values()
    return Board(
        fmean([city.royalty.points for city in cities]),
        fmean([city.royalty.bombs for city in cities]),
        fmean([city.agent_bombs for city in cities]),
        ruleset.numbers.track_points[-1] / ruleset.top,
    )


@lru_cache(maxsize=4096)
def deck_of(ruleset: Ruleset, side: Side, cards: Cards) -> Deck:
    return Deck(*map(sum, zip(*map(contributions(ruleset, side).__getitem__, cards), strict=True)))


class Worths(dict[str, float]):
    """What claiming each card is worth to one deck, a city's points included. Filled in on demand.

    `enmity` is the chance that a rival is on the other side.
    """

    def __init__(
        self, ruleset: Ruleset, side: Side, cards: Cards, stage: int, spells: int, enmity: float = STRANGERS
    ) -> None:
        self.ruleset, self.side, self.cards, self.progress = ruleset, side, cards, stage / STAGES
        self.turns = TURNS * (1 - FADING * self.progress + DEADLOCK * spells)
        self.track_point = FUTURE_TRACK_POINT * enmity + FUTURE_SHARED_POINT
        self.deck = deck_of(ruleset, side, cards)
        self.as_it_is = self._yield_of(self.deck)

    def __missing__(self, id: str) -> float:
        ruleset, card = self.ruleset, self.ruleset.cards[id]
        worth = (
            self._yield_of(Deck(*map(add, self.deck, contributions(ruleset, self.side)[id]))) - self.as_it_is
        )
        worth -= SANITY_RISK[self.side] * card.sanity
        if card.kind == "city":
            kept = CITY_KEPT + (LATE_CITY - CITY_KEPT) * self.progress
            worth = kept * ruleset.cities[id].points + CITY_CARD * worth
        elif card.kind == "agent" and self.side == RESTORATIONIST:
            worth += AGENT_POINT * ruleset.agents[id].points + SHIELD / (1 + self.deck.agents) ** 2
        elif card.effect == "points":
            worth += CARD_POINT * card.points
        self[id] = worth
        return worth

    def _yield_of(self, deck: Deck) -> float:
        ruleset, board, turns = self.ruleset, _board(self.ruleset), self.turns
        size = max(deck.cards, ruleset.numbers.hand_size)
        in_hand, passes, left = (
            ruleset.numbers.hand_size / size,
            turns * CARDS_A_TURN / size,
            1 - self.progress,
        )
        drawn = min(1.0, passes)
        symbols = CUBES * (deck.cubes * in_hand) ** DIMINISHING
        symbols += GOLD * (deck.gold * in_hand) ** DIMINISHING
        bombs = BOMBS_HELD + deck.bombs * in_hand + COUNTERS_AT_HAND * deck.counter_bombs
        armed = 1 / (1 + exp(min(20.0, board.royal_bombs - bombs)))
        # A card that works once is held until the bombs are there.
        tries = deck.lasting_attempts * passes * armed + deck.single_attempts * drawn * sqrt(armed)
        royalty = _towards(1 + ROYAL_SHARE * len(ruleset.cities) * left, tries)
        hunts = _towards(MOST_HUNTS, deck.hunts * passes / (1 + exp(min(20.0, board.agent_bombs - bombs))))
        steps = _towards(1 + TRACK_SHARE * ruleset.top * left, deck.steps * passes)
        return float(
            turns * (symbols + AGENT_TURN * deck.agents + deck.each_turn - DECK_SPACE * deck.cards)
            + ROYAL_POINT * royalty * (board.royal_points + deck.royal_bonus)
            + HUNT * hunts
            + self.track_point * steps * board.step_points
            + deck.each_pass * passes
            + deck.once * drawn
        )


def _towards(limit: float, amount: float) -> float:
    """The amount while it is small, and never more than the limit."""
    return limit * (1 - exp(-amount / limit))


worths_for = lru_cache(maxsize=2048)(Worths)


@lru_cache(maxsize=64)
def opening_worths(ruleset: Ruleset, side: Side) -> Worths:
    """What each card is worth to a starting deck."""
    return Worths(ruleset, side, tuple(ruleset.box("starting")), 0, 0)
