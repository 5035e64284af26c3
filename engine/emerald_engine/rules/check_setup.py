"""Refuses a `Setup` whose deal cannot exist."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec import ValidationError, convert, to_builtins

from emerald_engine.model.errors import InvalidOption
from emerald_engine.model.setup import Setup
from emerald_engine.model.vocabulary import quoted
from emerald_engine.rules.ruleset import Ruleset


def read_setup(given: Setup | Mapping[str, Any], players: int, ruleset: Ruleset) -> Setup:
    """A private, checked copy of what was given. Raises `InvalidOption` for a deal that cannot exist."""
    try:
        setup = convert(to_builtins(given), Setup)
    except (ValidationError, TypeError) as error:
        raise InvalidOption("setup", str(error)) from None

    if setup.first_seat is not None and not 0 <= setup.first_seat < players:
        raise InvalidOption("setup.first_seat", f"Give a seat from 0 to {players - 1}.")
    for field in ("identities", "double_agents", "decks"):
        by_seat = getattr(setup, field)
        if by_seat is not None and len(by_seat) != players:
            raise InvalidOption(
                f"setup.{field}", f"Give {players} entries, one a seat; null deals one as usual."
            )

    stacks, common = setup.stacks or {}, ruleset.box("starting", "game")
    stacked = _flat(stacks.values())
    _check_among("stacks", stacks, ruleset.cities, "a city")
    _check_among("stacks", stacked, {*common, *ruleset.named_agents}, "a game card or a named agent")
    _check_once("stacks", [card for card in stacked if card in ruleset.agents])
    _check_among("decks", _flat(setup.decks), common, "a deck card (agents, cities and effects are not)")
    _check_among("double_agents", _flat(setup.double_agents), ruleset.named_agents, "a named agent")
    _check_once("double_agents", _flat(setup.double_agents))
    _check_among("effects", setup.effects or (), ruleset.box("permanent"), "a permanent effect")
    _check_once("effects", setup.effects or ())
    return setup


def _flat(piles: Iterable[Sequence[str] | None] | None) -> list[str]:
    return [item for pile in piles or () for item in pile or ()]


def _check_among(field: str, ids: Iterable[str], allowed: Collection[str], what: str) -> None:
    for id in ids:
        if id not in allowed:
            raise InvalidOption(f"setup.{field}", f"{quoted(id)} is not the id of {what} in this edition.")


def _check_once(field: str, ids: Iterable[str]) -> None:
    for id, times in Counter(ids).items():
        if times > 1:
            raise InvalidOption(f"setup.{field}", f"There is only one {id}. List it once.")
