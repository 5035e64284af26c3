"""What each card brings to a deck, for each side, from its data and the name of its effect."""

from functools import lru_cache
from typing import Final, NamedTuple

from emerald_engine.model.components import Card
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST, AttemptAction, Side, Track
from emerald_engine.rules.ruleset import Ruleset

TRACK_OF: Final[dict[Side, Track]] = {RESTORATIONIST: "revolution", LOYALIST: "war"}
OTHER_SIDE: Final[dict[Side, Side]] = {RESTORATIONIST: LOYALIST, LOYALIST: RESTORATIONIST}
ROYAL_ATTEMPT_OF: Final[dict[Side, AttemptAction]] = {
    RESTORATIONIST: "assassinate-royalty",
    LOYALIST: "hide-royalty",
}

OTHER_USE: Final = 0.19  # a card gives one thing at a time, so each further use takes from the rest
STEP_DOWN: Final = 0.43  # of the other side's marker, beside a step up of our own
ACTION: Final = 0.65  # what an effect gives up unless it is free
# The weights of the table below.
PLAYED_EFFECT: Final = 0.5
PERMANENT_EFFECT: Final = 1.4

# In points, to a Restorationist and to a Loyalist. A played effect is priced for one play, an effect of
# claiming for that once, and a permanent effect for ten turns.
EFFECT_WORTH: Final[dict[str, tuple[float, float]]] = {
    "assassination-bonus": (0.0, 0.0),
    "block": (2.2, 2.2),
    "crackdown": (2.2, 2.2),
    "cube-price": (1.3, 1.3),
    "destroy-city": (3.5, 3.5),
    "draw-cards": (0.35, 0.35),
    "draw-tokens": (0.7, 0.7),
    "extra-bombs": (1.8, 1.8),
    "extra-retrieval": (1.0, 1.0),
    "fly": (0.9, 0.9),
    "force-discard": (0.1, 0.1),
    "gain-cubes": (0.7, 0.7),
    "hand-size": (2.0, 2.0),
    "kill-agent": (3.5, 3.5),
    "pick-tokens": (1.2, 1.2),
    "points": (0.0, 0.0),
    "protect-main-agent": (0.7, 0.0),
    "sacrifice": (0.0, 1.4),
    "seal-city": (1.5, 1.5),
    "spare-cubes": (1.6, 1.6),
    "travel-discount": (0.8, 0.8),
    "vampires": (1.0, 1.8),
    "zombies": (1.1, 2.8),
}
FOR_EACH: Final = frozenset(  # these are priced for each of their `amount`
    ("draw-cards", "draw-tokens", "force-discard", "gain-cubes")
)
UNFAMILIAR_EFFECT: Final = (1.0, 1.0)


class Deck(NamedTuple):
    """What some cards add up to, for one side."""

    cards: float = 0
    cubes: float = 0
    gold: float = 0
    bombs: float = 0
    steps: float = 0  # of the markers, in the side's favour
    lasting_attempts: float = 0  # on royalty
    single_attempts: float = 0
    hunts: float = 0  # attempts on agents
    royal_bonus: float = 0  # points for each royalty
    agents: float = 0
    counter_bombs: float = 0
    each_pass: float = 0  # points from effects, each time that the deck comes round
    once: float = 0
    each_turn: float = 0


@lru_cache(maxsize=64)
def contributions(ruleset: Ruleset, side: Side) -> dict[str, Deck]:
    """By card. An agent's card includes its counter."""
    return {id: _contribution(ruleset, card, side) for id, card in ruleset.cards.items()}


def _contribution(ruleset: Ruleset, card: Card, side: Side) -> Deck:
    effect = _effect_worth(ruleset, card, side)
    if card.on_claim == "destroy-city":
        return Deck()  # it never reaches the deck
    if card.kind == "permanent":
        lasting = ruleset.effects[card.id].perk is not None if card.effect else False
        return Deck(each_turn=PERMANENT_EFFECT * effect / 10) if lasting else Deck(once=effect)
    own = TRACK_OF[side]
    steps = max([0, *[one.steps if one.track == own else -STEP_DOWN * one.steps for one in card.arrows]])
    royal, played = ROYAL_ATTEMPT_OF[side] in card.attempts, card.id in ruleset.plays
    again = played and not card.one_use
    uses = sum(map(bool, (card.cubes, card.gold, card.bombs, steps, card.attempts, again and effect)))
    share = 1 / (1 + OTHER_USE * max(0, uses - 1))
    # A one-use card with an action is soon gone, and takes its symbols with it.
    stays = 0.5 if card.one_use else 1.0
    counter = ruleset.agents.get(card.id)
    return Deck(
        cards=stays,
        cubes=stays * share * card.cubes,
        gold=stays * share * card.gold,
        bombs=stays * share * card.bombs,
        steps=stays * share * steps,
        lasting_attempts=royal and not card.one_use,
        single_attempts=royal and card.one_use,
        hunts=stays * share * ("assassinate-agent" in card.attempts),
        royal_bonus=card.points if card.effect == "assassination-bonus" and side == RESTORATIONIST else 0,
        agents=counter is not None,
        counter_bombs=counter.bombs if counter else 0,
        each_pass=effect if again else 0,
        once=0 if again else effect,
    )


def _effect_worth(ruleset: Ruleset, card: Card, side: Side) -> float:
    if card.effect is None:
        return 0.0
    worth = EFFECT_WORTH.get(card.effect, UNFAMILIAR_EFFECT)[side == LOYALIST]
    if card.effect in FOR_EACH:
        worth *= card.amount
    if card.id not in ruleset.plays:
        return worth
    return PLAYED_EFFECT * max(0.0, worth - (0 if card.free else ACTION))
