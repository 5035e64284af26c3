"""Cards as the network sees them: by their data, never by their ids. Rows are packed 32-bit floats."""

from collections.abc import Sequence
from functools import lru_cache
from struct import pack
from typing import Final

from emerald_engine.bots.heuristic.deck import deck_of
from emerald_engine.bots.heuristic.worth import ROYAL_ATTEMPT_OF, TRACK_OF
from emerald_engine.model.state import Cards
from emerald_engine.model.vocabulary import Side
from emerald_engine.rules.deal import less
from emerald_engine.rules.ruleset import Ruleset, perks

# The weights have an input for each of these. Any other effect is known only by its price to `heuristic`.
EFFECTS: Final = (
    "assassination-bonus", "block", "change-sides", "crackdown", "cube-price", "destroy-city", "draw-cards",
    "draw-tokens", "extra-bombs", "extra-retrieval", "fly", "force-discard", "gain-cubes", "hand-size",
    "kill-agent", "pick-tokens", "points", "protect-main-agent", "sacrifice", "seal-city", "spare-cubes",
    "travel-discount", "vampires", "zombies",
)  # fmt: skip
USES: Final = 10
NO_CARD: Final = bytes(4 * (USES + 8 + len(EFFECTS)))


def packed(numbers: Sequence[float]) -> bytes:
    return pack(f"{len(numbers)}f", *numbers)


@lru_cache(maxsize=2048)
def _uses(ruleset: Ruleset, side: Side, id: str) -> tuple[float, ...]:
    card = ruleset.cards[id]
    return (
        1,
        card.cubes,
        card.gold,
        card.bombs,
        sum([arrow.steps for arrow in card.arrows if arrow.track == TRACK_OF[side]]),
        sum([arrow.steps for arrow in card.arrows if arrow.track != TRACK_OF[side]]),
        ROYAL_ATTEMPT_OF[side] in card.attempts,
        "assassinate-agent" in card.attempts,
        card.effect in ("block", "crackdown"),
        id in ruleset.free_cards,
    )


@lru_cache(maxsize=8192)
def _totals(ruleset: Ruleset, side: Side, cards: Cards) -> list[float]:
    return [*map(sum, zip((0,) * USES, *[_uses(ruleset, side, id) for id in cards], strict=True))]


@lru_cache(maxsize=2048)
def card_row(ruleset: Ruleset, side: Side, id: str) -> bytes:
    if id not in ruleset.cards:  # A main agent has no card.
        return NO_CARD
    card, counter = ruleset.cards[id], ruleset.agents.get(id)
    return packed(
        (
            *_uses(ruleset, side, id),
            *[card.kind == kind for kind in ("city", "agent", "permanent")],
            card.one_use,
            card.sanity,
            card.points,
            *((counter.bombs, counter.points) if counter else (0, 0)),
            *[effect in (card.effect, card.on_claim) for effect in EFFECTS],
        )
    )


@lru_cache(maxsize=8192)
def pile_row(ruleset: Ruleset, side: Side, cards: Cards) -> bytes:
    return packed(_totals(ruleset, side, cards))


@lru_cache(maxsize=8192)
def spending_row(ruleset: Ruleset, side: Side, hand: Cards, spent: Cards) -> bytes:
    """What a move takes from the hand, and what it leaves."""
    return pile_row(ruleset, side, spent) + pile_row(ruleset, side, tuple(less(hand, spent)))


@lru_cache(maxsize=8192)
def draw_row(ruleset: Ruleset, side: Side, cards: Cards) -> bytes:
    """How many cards there are to draw from, and the mean one."""
    count, *totals = _totals(ruleset, side, cards)
    return packed((count, *[total / (count or 1) for total in totals]))


@lru_cache(maxsize=2048)
def owned_row(ruleset: Ruleset, side: Side, cards: Cards, effects: Cards) -> bytes:
    """All the cards that a player owns, which everyone can see."""
    deck, has = deck_of(ruleset, side, cards or (next(iter(ruleset.cards)),)), perks(ruleset, effects)
    owned = {ruleset.cards[id].effect for id in cards + effects}
    return draw_row(ruleset, side, cards) + packed(
        (
            *(deck.steps, deck.lasting_attempts, deck.single_attempts, deck.royal_bonus),
            *(deck.each_pass, deck.once, len(effects), has.hand_size, has.bombs),
            *[one in owned for one in ("block", "crackdown", "zombies", "vampires", "protect-main-agent")],
        )
    )
