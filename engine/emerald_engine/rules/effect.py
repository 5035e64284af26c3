"""What a card effect is. The effects themselves are in `emerald_engine.rules.effects`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from emerald_engine.model.components import Card
from emerald_engine.model.moves import PlayCard
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import Side

# A `Position`. It holds its ruleset and so these effects, which therefore cannot name its class.
AnyPosition = Any


class Perks(Struct, frozen=True, gc=False):
    """The numbers that a player's permanent effects can change."""

    hand_size: int
    cube_price: int
    bombs: int = 0
    travel_discount: int = 0
    cubes_spared: int = 0
    extra_retrieved: int = 0
    main_agent_safe: bool = False


class Play(NamedTuple):
    """An effect that is played from hand. A play is legal exactly when `moves` lists it."""

    moves: Callable[[AnyPosition, Player, Card], Sequence[PlayCard]]
    resolve: Callable[[AnyPosition, Player, Card, PlayCard], None]
    quiet: bool = False  # cannot change a score, who is known, or which places exist
    draws: bool = False  # adds to the hand, so as a free action it needs a limit


class Scoring(NamedTuple):
    """Points for owning a card, given how many copies are owned."""

    part: str
    points: Callable[[AnyPosition, Player, Card, int], int]
    side: Side | None = None  # None: for everyone, revealed or not


class Effect(NamedTuple):
    """One unit of card behaviour, which an edition names in a card's `effect` or `on_claim`."""

    name: str
    play: Play | None = None
    on_claim: Callable[[AnyPosition, Player, Card, str], None] | None = None  # given the target
    scoring: Scoring | None = None
    perk: Callable[[Perks, Card], Perks] | None = None
