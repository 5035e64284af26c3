"""The words for an edition's parts, which labels, refusals and events share."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from emerald_engine.model.components import Card, Edition
from emerald_engine.model.vocabulary import LIMBO, count, split_target


class Naming:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.cards = {card.id: card for card in edition.cards}
        self.cities = {city.id: city for city in edition.cities}
        self.agents = {agent.id: agent for agent in edition.agents}
        self.names = {
            id: part.name for parts in (self.cards, self.agents, self.cities) for id, part in parts.items()
        }

    def listing(self, ids: Iterable[str]) -> str:
        return ", ".join(self.names[id] for id in ids) or "nothing"

    def place_name(self, target: str) -> str:
        """Holds whichever card is face up, so that a label made with it can be cached."""
        if target == LIMBO:
            return "Limbo"
        kind, id = split_target(target)
        return f"the card in {self.names[id]}" if kind == "stack" else self.names[id]

    def card_in_place(self, target: str, card: str) -> str:
        kind, id = split_target(target)
        return f"{self.names[card]} in {self.names[id]}" if kind == "stack" else self.names[card]

    def royal_name(self, city: str) -> str:
        return f"{self.cities[city].royalty.name} in {self.names[city]}"

    def aim(self, action: str, city: str, victim: str | None) -> str:
        """What an attempt sets out to do, such as "hide Gloriana in London"."""
        if victim is not None:
            return f"assassinate {self.names[victim]} in {self.names[city]}"
        return f"{'hide' if action == 'hide-royalty' else 'assassinate'} {self.royal_name(city)}"

    def sending(self, action: str, card: str, city: str, victim: str | None, assassin: str) -> str:
        using = "" if card == assassin else f" with {self.names[card]}"
        return f"Send {self.names[assassin]} to {self.aim(action, city, victim)}{using}"


@lru_cache(maxsize=32)
def naming_of(edition: Edition) -> Naming:
    return Naming(edition)


def joined(words: Sequence[str], last: str = "and") -> str:
    """Such as "Paris, Rome and Cairo"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def placing(cubes: int, place: str) -> str:
    return f"Place {count(cubes, 'cube')} on {place}"


def retrieving(cubes: int, place: str) -> str:
    return f"Retrieve {count(cubes, 'cube')} from {place}"


def playing(card: Card, deed: str) -> str:
    return f"Play {card.name} to {deed}"


def forcing_discard(rival: str) -> str:
    return f"make {rival} discard and redraw"
