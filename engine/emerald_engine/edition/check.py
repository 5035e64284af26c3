"""Finds all that would make an edition unplayable. One that passes plays to its end at every player count."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import to_builtins

from emerald_engine.edition.check_card import card_faults
from emerald_engine.edition.faults import Fault, no_such
from emerald_engine.edition.limits import value_faults
from emerald_engine.model.components import EDITION_FORMAT, Agent, Card, City, Edition
from emerald_engine.model.errors import EditionError
from emerald_engine.model.vocabulary import MAX_PLAYERS, MIN_PLAYERS, quoted
from emerald_engine.rules.ruleset import RULINGS


@lru_cache(maxsize=32)
def check_edition(edition: Edition) -> None:
    """Raises `EditionError` with every fault."""
    if faults := list(edition_faults(edition)):
        data = to_builtins(edition)
        raise EditionError([fault.told(data) for fault in faults])


def edition_faults(edition: Edition) -> Iterator[Fault]:
    yield from format_faults(edition.format)
    if edition.rules_version not in RULINGS:
        yield Fault(
            ("rules_version",), f"Give a number from 1 to {max(RULINGS)}, or upgrade for later rules."
        )
    yield from value_faults(edition)
    yield from _id_faults(edition)
    yield from _link_faults(edition)
    yield from _unreachable_cities(edition)
    yield from _supply_faults(edition)
    yield from _deal_faults(edition)
    for at, card in enumerate(edition.cards):
        yield from card_faults(card, ("cards", at))


def format_faults(format: int) -> Iterator[Fault]:
    if format > EDITION_FORMAT:
        yield Fault(
            ("format",), f"This release reads editions up to format {EDITION_FORMAT}. Upgrade to open it."
        )
    elif format < EDITION_FORMAT:
        yield Fault(("format",), f"Give {EDITION_FORMAT}.")


def _id_faults(edition: Edition) -> Iterator[Fault]:
    """Cards, cities and agents share one set of ids. A city or a named agent has the id of its card."""
    lists: dict[str, Sequence[City | Agent | Card]] = {
        "cities": edition.cities,
        "agents": edition.agents,
        "cards": edition.cards,
    }
    for name, parts in lists.items():
        for at in _repeats(part.id for part in parts):
            yield Fault((name, at, "id"), f"An earlier entry of `{name}` has this id. Give each its own.")

    kinds = {card.id: card.kind for card in reversed(edition.cards)}
    owners = [("cities", at, city.id, "city") for at, city in enumerate(edition.cities)]
    for at, agent in enumerate(edition.agents):
        if not agent.main:
            owners.append(("agents", at, agent.id, "agent"))
        elif agent.id in kinds:
            yield Fault(("agents", at, "id"), "A main agent has no card, but a card has this id. Change one.")
    for name, at, id, kind in owners:
        if kinds.get(id) != kind:
            yield Fault((name, at), f'This {kind} needs a card with the same id and kind = "{kind}".')
    paired = {(id, kind) for _, _, id, kind in owners}
    for at, card in enumerate(edition.cards):
        if card.kind in ("city", "agent") and (card.id, card.kind) not in paired:
            owner = "city" if card.kind == "city" else "named agent"
            yield Fault(
                ("cards", at), f"No {owner} has this card's id. Add one, or change the id or the kind."
            )


def _repeats(keys: Iterable[object]) -> Iterator[int]:
    seen = set()
    for at, key in enumerate(keys):
        if key in seen:
            yield at
        seen.add(key)


def _link_faults(edition: Edition) -> Iterator[Fault]:
    cities = [city.id for city in edition.cities]
    for at, link in enumerate(edition.links):
        if len(link.cities) != 2 or len(set(link.cities)) != 2:
            yield Fault(("links", at, "cities"), "A link joins two different cities.")
        for city in link.cities:
            if city not in cities:
                yield Fault(("links", at, "cities"), no_such("city", city, cities))
    for at in _repeats(frozenset(link.cities) for link in edition.links):
        yield Fault(("links", at, "cities"), "An earlier link joins these cities, both ways. Keep one.")


def _unreachable_cities(edition: Edition) -> Iterator[Fault]:
    regions = {city.id: {city.id} for city in edition.cities}
    for link in edition.links:
        joined = set().union(*[regions.get(city, ()) for city in link.cities])
        regions.update(dict.fromkeys(joined, joined))
    hub = max(regions, key=lambda city: len(regions[city]), default="")
    for at, city in enumerate(edition.cities):
        if city.id not in regions[hub]:
            yield Fault(("cities", at), f"No route leads here from {quoted(hub)}. Add an entry to `links`.")


def _copies(edition: Edition, *kinds: str) -> int:
    return sum(card.copies for card in edition.cards if card.kind in kinds)


def _supply_faults(edition: Edition) -> Iterator[Fault]:
    numbers = edition.numbers
    if numbers.starting_stock > numbers.cubes:
        yield Fault(
            ("numbers", "starting_stock"), "This is more than `cubes`, which are all that a player has."
        )
    if not _copies(edition, "starting"):
        yield Fault(("cards",), 'The starting deck is empty. Add cards with kind = "starting".')
    if (main := sum(agent.main for agent in edition.agents)) != MAX_PLAYERS:
        yield Fault(
            ("agents",), f"Give {MAX_PLAYERS} agents with main = true, one for each seat, not {main}."
        )


def _deal_faults(edition: Edition) -> Iterator[Fault]:
    rows = edition.player_counts
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        if (found := sum(row.players == players for row in rows)) != 1:
            yield Fault(("player_counts",), f"Give one entry with players = {players}, not {found}.")
    cards, tokens = _copies(edition, "agent", "game"), sum(not agent.main for agent in edition.agents)
    for at, row in enumerate(rows):
        if row.stack_size * len(edition.cities) > cards:
            yield Fault(
                ("player_counts", at, "stack_size"),
                f"{len(edition.cities)} stacks of this size take more than the {cards} game and agent cards. "
                "Add cards, or lower this.",
            )
        if row.double_agents * row.players > tokens:
            yield Fault(
                ("player_counts", at, "double_agents"),
                f"There are only {tokens} tokens, one for each named agent. Add agents, or lower this.",
            )
