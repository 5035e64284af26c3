"""What a card effect is. The effects themselves register here from `emerald_engine.effects`."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from emerald_engine.components import Card
from emerald_engine.rules.state import Player, Table
from emerald_engine.vocabulary import Side

if TYPE_CHECKING:
    from emerald_engine.actions.play_card import PlayCard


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

    moves: Callable[[Table, Player, Card], Sequence["PlayCard"]]
    resolve: Callable[[Table, Player, Card, "PlayCard"], None]
    needs: str  # completes "<Card> needs ..." in a refusal
    quiet: bool = False  # cannot change a score, who is known, or which places exist
    draws: bool = False  # adds to the hand, so as a free action it needs a limit


class Scoring(NamedTuple):
    """Points for owning a card, given how many copies are owned."""

    part: str
    points: Callable[[Table, Player, Card, int], int]
    side: Side | None = None  # None: for everyone, revealed or not


class Effect(NamedTuple):
    """One unit of card behaviour, which an edition names in a card's `effect`."""

    name: str
    text: str  # rules text; `{amount}`, `{keep}` and `{points}` stand for the card's numbers
    play: Play | None = None
    on_claim: Callable[[Table, Player, Card], None] | None = None
    scoring: Scoring | None = None
    perk: Callable[[Perks, Card], Perks] | None = None


_EFFECTS: dict[str, Effect] = {}


def register(effect: Effect) -> None:
    _EFFECTS[effect.name] = effect


def all_effects() -> Mapping[str, Effect]:
    """By name. They are imported on first use, which spares a client that only reads views."""
    import_module("emerald_engine.effects")
    return _EFFECTS
