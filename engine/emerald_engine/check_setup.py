"""Refuses a `Setup` whose deal cannot exist."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec import ValidationError, convert, to_builtins

from emerald_engine.model.errors import InvalidOption
from emerald_engine.model.setup import Setup
from emerald_engine.model.vocabulary import quoted
from emerald_engine.rules.ruleset import Ruleset
from emerald_engine.words.language import _


def read_setup(given: Setup | Mapping[str, Any], players: int, ruleset: Ruleset) -> Setup:
    """A private, checked copy of what was given. Raises `InvalidOption` for a deal that cannot exist."""
    try:
        setup = convert(to_builtins(given), Setup)
    except (ValidationError, TypeError) as error:
        raise InvalidOption("setup", str(error)) from None

    if setup.first_seat is not None and not 0 <= setup.first_seat < players:
        raise InvalidOption("setup.first_seat", _("Give a seat from 0 to {last}.").format(last=players - 1))
    for field in ("identities", "double_agents", "decks"):
        by_seat = getattr(setup, field)
        if by_seat is not None and len(by_seat) != players:
            advice = _("Give {players} entries, one a seat; null deals one as usual.")
            raise InvalidOption(f"setup.{field}", advice.format(players=players))

    stacks, common = setup.stacks or {}, ruleset.box("starting", "game")
    stacked = _flat(stacks.values())
    agents, tokens, effects = ruleset.named_agents, _flat(setup.double_agents), setup.effects or ()
    _check_among("stacks", stacks, ruleset.cities, _("{id} is not the id of a city in this edition."))
    fault = _("{id} is not the id of a game card or a named agent in this edition.")
    _check_among("stacks", stacked, {*common, *agents}, fault)
    _check_once("stacks", [card for card in stacked if card in ruleset.agents])
    fault = _("{id} is not the id of a deck card (agents, cities and effects are not) in this edition.")
    _check_among("decks", _flat(setup.decks), common, fault)
    _check_among("double_agents", tokens, agents, _("{id} is not the id of a named agent in this edition."))
    _check_once("double_agents", tokens)
    fault = _("{id} is not the id of a permanent effect in this edition.")
    _check_among("effects", effects, ruleset.box("permanent"), fault)
    _check_once("effects", effects)
    return setup


def _flat(piles: Iterable[Sequence[str] | None] | None) -> list[str]:
    return [item for pile in piles or () for item in pile or ()]


def _check_among(field: str, ids: Iterable[str], allowed: Collection[str], fault: str) -> None:
    for id in ids:
        if id not in allowed:
            raise InvalidOption(f"setup.{field}", fault.format(id=quoted(id)))


def _check_once(field: str, ids: Iterable[str]) -> None:
    for id, times in Counter(ids).items():
        if times > 1:
            raise InvalidOption(f"setup.{field}", _("There is only one {id}. List it once.").format(id=id))
