"""What each value of an edition may be, taken by itself."""

import re
from collections.abc import Iterator
from typing import Final
from unicodedata import category

from msgspec import Struct

from emerald_engine.edition.faults import Fault, Place, no_such
from emerald_engine.model.components import Component
from emerald_engine.model.vocabulary import LIMBO, MAX_PLAYERS, MIN_PLAYERS
from emerald_engine.rules.payment import LARGEST_HAND

# By field, wherever it occurs. The tops keep the move list, and the search for payments and arrows, small.
RANGES: Final = {
    "players": (MIN_PLAYERS, MAX_PLAYERS),
    "threshold": (1, 999),
    "stack_size": (1, 20),
    "starting_stock": (0, 50),
    "cubes": (0, 50),
    "cube_price": (1, 20),
    "hand_size": (1, LARGEST_HAND),
    "amount": (0, LARGEST_HAND),
    "steps": (-5, 5),
    "copies": (1, 20),
    "gold": (0, 20),
    "bombs": (0, 20),
    "agent_bombs": (0, 20),
    "zombies": (1, 99),
}
ANY_OTHER_NUMBER: Final = (0, 99)
ENTRIES: Final = {
    "cities": (2, 30),
    "links": (1, 200),
    "agents": (MAX_PLAYERS, 100),
    "cards": (1, 300),
    "track_points": (2, 21),
}
LETTERS: Final = {"id": 40, "name": 80, "text": 1000, "description": 1000}

_ID: Final = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_JOINERS: Final = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def value_faults(part: Struct, place: Place = ()) -> Iterator[Fault]:
    for field in part.__struct_fields__:
        value, here = getattr(part, field), (*place, field)
        if isinstance(value, tuple):
            least, most = ENTRIES.get(field, (0, len(value)))
            if not least <= len(value) <= most:
                yield Fault(here, f"Give from {least} to {most} entries.")
            for at, entry in enumerate(value):
                yield from _faults_of(entry, field, (*here, at))
        elif field not in ("format", "rules_version"):
            yield from _faults_of(value, field, here)
    if isinstance(part, Component):
        yield from _source_faults(part, place)


def _faults_of(value: object, field: str, place: Place) -> Iterator[Fault]:
    if isinstance(value, Struct):
        yield from value_faults(value, place)
    elif isinstance(value, int):
        least, most = RANGES.get(field, ANY_OTHER_NUMBER)
        if not least <= value <= most:
            yield Fault(place, f"Give a number from {least} to {most}.")
    elif isinstance(value, str) and field in LETTERS and (advice := _text_fault(value, field)):
        yield Fault(place, advice)


def _text_fault(text: str, field: str) -> str | None:
    if len(text) > LETTERS[field]:
        return f"Shorten this to {LETTERS[field]} characters."
    if field == "id" and not _ID.fullmatch(text):
        return "Write an id like 'st-petersburg': a letter, then a-z, digits and single hyphens."
    if field == "id" and text == LIMBO:
        return "Moves use this word for Limbo. Choose another id."
    if field == "name" and not text.strip():
        return "Give a name."
    for letter in "" if text.isprintable() else text:
        if category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp") and letter not in _JOINERS:
            return f"Take out the control character U+{ord(letter):04X}."
    return None


def _source_faults(part: Component, place: Place) -> Iterator[Fault]:
    fields = [field for field in part.__struct_fields__ if field not in Component.__struct_fields__]
    for source in Component.__struct_fields__:
        for at, field in enumerate(getattr(part, source)):
            if field not in fields:
                yield Fault((*place, source, at), no_such("field", field, fields))
