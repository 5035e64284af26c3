"""A view with what it takes to put it into words: its edition, and the latest events."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import to_builtins

from emerald_client.render.text import paint, safe
from emerald_engine.model.components import Edition
from emerald_engine.model.events import Event
from emerald_engine.model.view import AgentView, SeatView, View
from emerald_engine.model.vocabulary import city_target, effect_target, stack_target
from emerald_engine.words.language import (
    _,
    all_of,
    commas,
)
from emerald_engine.words.names import names_of
from emerald_engine.words.notes import Notes, PrintedNotes
from emerald_engine.words.recap import Recap, recap
from emerald_protocol.competition import RatingChange

LETTERS = "ABCDE"
_SEAT_COLOURS = ("cyan", "yellow", "magenta", "green", "blue")

# A move in its wire form, whole or still being put together.
Draft = dict[str, Any]


class Place(NamedTuple):
    """Somewhere that takes cubes: a city, a city's face-up card or a permanent effect."""

    card: str
    city: str | None
    cubes: list[int]
    blocked: bool


class Box:
    """An edition's parts by id. Names come from a file or a server, so they are made safe here."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.numbers = edition.numbers
        self.cards = {card.id: card for card in edition.cards}
        self.cities = {city.id: city for city in edition.cities}
        self.agents = {agent.id: agent for agent in edition.agents}
        self.called = names_of(edition)
        self.notes = PrintedNotes(edition)

    def name(self, id: str) -> str:
        return safe(self.called.get(id, id))

    def royal(self, city: str) -> str:
        return safe(self.called.royals[city])

    def names(self, ids: Iterable[str]) -> dict[str, str]:
        return {id: self.name(id) for id in ids}

    def listing(self, ids: Iterable[str]) -> str:
        return commas(map(self.name, ids))

    def surname(self, agent: str) -> str:
        return self.name(agent).replace("\N{KATAKANA MIDDLE DOT}", " ").rpartition(" ")[2]


class Scene(Box):
    notes: Notes
    rating_changes: Sequence[RatingChange] = ()

    def __init__(self, view: View, edition: Edition, events: Sequence[Event] = ()) -> None:
        super().__init__(edition)
        self.view = view
        self.events = events
        self.seat = view.you.seat if view.you else None
        self.hand = view.you.hand if view.you else ()
        self.places = _places(view)
        self.player_names = told_apart([seat.name for seat in view.seats])
        self.notes = Notes(view, edition, self.player_names)

    @property
    def me(self) -> SeatView | None:
        return None if self.seat is None else self.view.seats[self.seat]

    @cached_property
    def recap(self) -> Recap:
        return recap(self.view, self.edition, self.events, self.player_names)

    def listed(self, **fields: object) -> list[Draft]:
        """The prompt's moves that have these values."""
        return [
            move for move in self._moves if all(move.get(name) == value for name, value in fields.items())
        ]

    @cached_property
    def _moves(self) -> list[Draft]:
        moves = to_builtins(self.view.prompt.moves) if self.view.prompt else []
        return [{name: value for name, value in move.items() if value is not None} for move in moves]

    def letter(self, seat: int, suffix: object = "") -> str:
        """A seat's mark on the board, such as A, or A2 for two of its cubes."""
        return self.coloured(seat, f"{LETTERS[seat]}{suffix}")

    def titled(self, seat: int, name: str) -> str:
        """A name after its seat's letter, unless it ends in that letter, as "Bot B" does."""
        return (
            self.coloured(seat, name) if name.endswith(f" {LETTERS[seat]}") else self.letter(seat, f" {name}")
        )

    def coloured(self, seat: int, text: str) -> str:
        return paint(text, _SEAT_COLOURS[seat])

    def player(self, seat: int) -> str:
        return self.player_names[seat]

    def players(self, seats: Iterable[int]) -> str:
        return all_of(map(self.player, seats))

    def agents_in(self, city: str | None, seat: int) -> list[AgentView]:
        return [agent for agent in self.view.agents if agent.city == city and agent.seat == seat]

    def agent(self, id: str) -> AgentView | None:
        return next((agent for agent in self.view.agents if agent.id == id), None)

    def place_name(self, target: str) -> str:
        """Such as "Paris", "Sherlock Holmes in Paris" or "Limbo"."""
        return safe(self.called.place(target, self.places[target].card if target in self.places else None))


def told_apart(names: Sequence[str | None]) -> list[str]:
    """The players' names by seat, made safe. If any two could be confused, each gets its seat's letter."""
    looks = [_look(name) for name in names if name is not None]
    clear = len(set(looks)) == len(looks) and all(looks)
    return [
        _("(free)") if name is None else safe(name) if clear else f"{safe(name)} {LETTERS[seat]}"
        for seat, name in enumerate(names)
    ]


def _look(name: str) -> str:
    return "".join(
        char for char in unicodedata.normalize("NFKC", name).casefold() if char.isprintable()
    ).strip()


def _places(view: View) -> dict[str, Place]:
    cities = [city for city in view.cities if not city.destroyed]
    return {
        **{city_target(city.id): Place(city.id, city.id, city.cubes, city.blocked) for city in cities},
        **{
            stack_target(city.id): Place(city.card.id, city.id, city.card.cubes, city.card.blocked)
            for city in cities
            if city.card
        },
        **{effect_target(card.id): Place(card.id, None, card.cubes, card.blocked) for card in view.effects},
    }
