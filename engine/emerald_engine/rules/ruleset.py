"""The fixed rules of a game, apart from any position."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Final, NamedTuple

from msgspec import Struct, json
from msgspec.structs import fields

from emerald_engine.model.components import Edition
from emerald_engine.model.errors import Refusal
from emerald_engine.model.vocabulary import Symbol, city_target, effect_target, split_target, stack_target
from emerald_engine.rules.effect import Effect, Perks


class Rulings(NamedTuple):
    """The rulings that differ between versions of the rules. The defaults are those of version 1."""

    control_discs: int | None = None  # each player's, if they can run out (rule 1.8)
    disc_on_hidden_royalty: bool = True  # rule 6.6


# An edition names its version, and a game keeps its edition. To change a ruling, add a flag and a version.
RULINGS: Final = {1: Rulings(), 2: Rulings(control_discs=15, disc_on_hidden_royalty=False)}

_FOR_PEOPLE: Final = ("description", "text", "published", "fitted")


class Ruleset:
    """An edition and its version of the rules, indexed for play. It never changes, so caches key on it."""

    def __init__(
        self, edition: Edition, effects: Mapping[str, Effect], claim_effects: Mapping[str, Effect]
    ) -> None:
        self.edition = edition
        self.cards = {card.id: card for card in edition.cards}
        self.cities = {city.id: city for city in edition.cities}
        self.agents = {agent.id: agent for agent in edition.agents}
        self.rulings = RULINGS[edition.rules_version]
        self.edition_hash = sha256(json.encode(_in_play(edition))).hexdigest()[:16]
        self.numbers = edition.numbers
        self.top = len(edition.numbers.track_points) - 1
        self.main_agents = tuple(agent.id for agent in edition.agents if agent.main)
        self.named_agents = tuple(agent.id for agent in edition.agents if not agent.main)
        self.fares = edition.fares()

        # Made once: a dictionary finds the very same string sooner than an equal one.
        self.city_targets = {id: city_target(id) for id in self.cities}
        self.stack_targets = {id: stack_target(id) for id in self.cities}
        self.targets_in = {id: (self.city_targets[id], self.stack_targets[id]) for id in self.cities}
        self.effect_targets = {id: effect_target(id) for id in self.box("permanent")}
        self.targets = {
            target: split_target(target)
            for targets in (self.city_targets, self.stack_targets, self.effect_targets)
            for target in targets.values()
        }
        # A permanent effect lies in no city.
        self.city_of = {target: "" if kind == "effect" else id for target, (kind, id) in self.targets.items()}
        self.symbols: dict[Symbol, dict[str, int]] = {
            "cubes": {card.id: card.cubes for card in edition.cards},
            "gold": {card.id: card.gold for card in edition.cards},
            "bombs": {card.id: card.bombs for card in edition.cards},
        }
        self.effects = {card.id: effects[card.effect] for card in edition.cards if card.effect}
        self.claim_effects = {
            card.id: claim_effects[card.on_claim].on_claim for card in edition.cards if card.on_claim
        }
        self.plays = {id: effect.play for id, effect in self.effects.items() if effect.play}
        self.scorings = {id: effect.scoring for id, effect in self.effects.items() if effect.scoring}
        self.action_cards = frozenset(self.plays) | {card.id for card in edition.cards if card.attempts}
        self.arrow_cards = frozenset(card.id for card in edition.cards if card.arrows)
        self.free_cards = frozenset(id for id in self.plays if self.cards[id].free)

    def box(self, *kinds: str) -> list[str]:
        """Every copy of the cards of these kinds."""
        return [card.id for card in self.cards.values() if card.kind in kinds for _ in range(card.copies)]

    def check_card(self, id: str, rule: str) -> None:
        if id not in self.cards:
            raise Refusal(rule, "no-such-card", given=id)

    def check_city(self, id: str, rule: str) -> None:
        if id not in self.cities:
            raise Refusal(rule, "no-such-city", given=id, ids=[*self.cities])

    def check_agent(self, id: str, rule: str) -> None:
        if id not in self.agents:
            raise Refusal(rule, "no-such-agent", given=id)


@lru_cache(maxsize=1024)
def perks(ruleset: Ruleset, effects: tuple[str, ...]) -> Perks:
    """The numbers for a player who holds these permanent effects."""
    result = Perks(ruleset.numbers.hand_size, ruleset.numbers.cube_price)
    for id in effects:
        if id in ruleset.effects and (perk := ruleset.effects[id].perk):
            result = perk(result, ruleset.cards[id])
    return result


def _in_play(part: object) -> object:
    """The values that play depends on. Defaults are left out, so a later release's new fields add nothing."""
    if isinstance(part, tuple):
        return [_in_play(one) for one in part]
    if not isinstance(part, Struct):
        return part
    return {
        field.name: _in_play(value)
        for field in fields(part)
        if field.name not in _FOR_PEOPLE and (value := getattr(part, field.name)) != field.default
    }
