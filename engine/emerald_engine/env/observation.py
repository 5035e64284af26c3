"""A seat's view, and its picks so far, as one array of small whole numbers.

Trained policies depend on every position in it, and on the order of the vocabulary. A change to either needs
a new `LAYOUT_VERSION`.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import Final

import numpy as np
from numpy.typing import NDArray

from emerald_engine.choices import vocabulary
from emerald_engine.model.components import Edition
from emerald_engine.model.view import CityView, FaceUpCard, View
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST

LAYOUT_VERSION: Final = 1
LARGEST_VALUE: Final = 999

Observation = NDArray[np.float32]

_PROMPTS: Final = (
    "start-city", "turn", "interrupt", "keep-agent", "keep-token", "madness", "zombie-kill", "zombie-place",
    "change-side",
)  # fmt: skip
_ATTEMPTS: Final = ("assassinate-royalty", "hide-royalty", "assassinate-agent")


def layout(edition: Edition, players: int) -> dict[str, tuple[slice, tuple[int, ...]]]:
    """For each part of an observation, where it lies and the shape to give it."""
    cities, cards, agents = len(edition.cities), len(edition.cards), len(edition.agents)
    places = 2 * cities + sum(card.kind == "permanent" for card in edition.cards)
    picks = len(vocabulary(edition))
    shapes = {
        "game": (14,),
        "you": (3,),
        "prompt": (len(_PROMPTS),),
        "players": (players, 18),
        "seat": (players,),
        "owned": (players, cards),
        "top_discard": (players, cards),
        "hand": (cards,),
        "deck": (cards,),
        "discards": (cards,),
        "in_play": (cards,),
        "used": (cards,),
        "out_of_game": (cards,),
        "tokens": (agents,),
        "drawn_tokens": (agents,),
        "offered_token": (agents,),
        "spent_tokens": (agents,),
        "places": (places, 2),
        "influence": (places, players, 2),
        "cities": (cities, 5),
        "holdings": (cities, players, 4),
        "face_up": (cities, cards),
        "agent_city": (agents, cities),
        "agent_player": (agents, players),
        "vampires": (agents,),
        "attempt": (len(_ATTEMPTS),),
        "assassin": (agents,),
        "agent_at_stake": (agents,),
        "cities_at_stake": (cities,),
        "picks": (picks,),
        "last_pick": (picks,),
    }
    parts, start = {}, 0
    for name, shape in shapes.items():
        parts[name] = slice(start, start := start + prod(shape)), shape
    return parts


class Encoder:
    """Makes the observations of one edition and number of players."""

    def __init__(self, edition: Edition, players: int) -> None:
        parts = layout(edition, players)
        self.picks = vocabulary(edition)
        self.pick_index = _indexed(self.picks)
        self.start = {name: where.start for name, (where, _) in parts.items()}
        self.size: int = max(where.stop for where, _ in parts.values())
        self._players = players
        self._cards = _indexed(card.id for card in edition.cards)
        self._agents = _indexed(agent.id for agent in edition.agents)
        self._cities = _indexed(city.id for city in edition.cities)
        self._effects = _indexed(card.id for card in edition.cards if card.kind == "permanent")

    def encode(self, view: View) -> Observation:
        """Everything but the picks. Players are counted from the viewer, clockwise."""
        assert view.you is not None
        # Single items are set several times faster in an `array` than in NumPy.
        out = array("f", bytes(4 * self.size))
        rank = [(seat - view.you.seat) % self._players for seat in range(self._players)]
        self._game(out, view)
        self._secrets(out, view)
        self._seats(out, view, rank)
        self._board(out, view, rank)
        return np.minimum(np.frombuffer(out, np.float32), LARGEST_VALUE)

    def _game(self, out: "array[float]", view: View) -> None:
        turn, left, asked = view.turn, view.supplies, view.follow_up
        game = (
            view.round, view.max_rounds - view.round, view.tracks.war, view.tracks.revolution,
            turn.actions_left if turn else 0, turn.may_claim if turn else 0, view.ending is not None,
            asked.picks if asked else 0, view.seen.mad, view.seen.sane, left.double_agents, left.effects,
            left.zombies, left.blocking_discs,
        )  # fmt: skip
        _put(out, self.start["game"], game)
        _count(out, self.start["out_of_game"], self._cards, view.seen.cards)
        _count(out, self.start["spent_tokens"], self._agents, view.seen.double_agents)
        if view.prompt:
            out[self.start["prompt"] + _PROMPTS.index(view.prompt.kind)] = 1
        if turn:
            _count(out, self.start["used"], self._cards, turn.used)
        if attempt := view.attempt:
            out[self.start["attempt"] + _ATTEMPTS.index(attempt.action)] = 1
            out[self.start["assassin"] + self._agents[attempt.assassin]] = 1
            out[self.start["cities_at_stake"] + self._cities[attempt.city]] = 1
        if agent := (asked and asked.agent) or (attempt and attempt.victim):
            out[self.start["agent_at_stake"] + self._agents[agent]] = 1
        if asked:
            _count(out, self.start["cities_at_stake"], self._cities, asked.cities)

    def _secrets(self, out: "array[float]", view: View) -> None:
        you, start = view.you, self.start
        assert you is not None
        _put(out, start["you"], (you.identity == RESTORATIONIST, you.identity == LOYALIST, you.side_score))
        out[start["seat"] + you.seat] = 1
        _count(out, start["hand"], self._cards, you.hand)
        _count(out, start["deck"], self._cards, you.deck)
        _count(out, start["discards"], self._cards, you.discard)
        _count(out, start["tokens"], self._agents, you.double_agents)
        _count(out, start["drawn_tokens"], self._agents, you.drawn)
        if you.offered:
            out[start["offered_token"] + self._agents[you.offered]] = 1

    def _seats(self, out: "array[float]", view: View, rank: list[int]) -> None:
        start, cards = self.start, self._cards
        for one, row in zip(view.seats, rank, strict=True):
            numbers = (
                one.score, one.identity == RESTORATIONIST, one.identity == LOYALIST, one.known, one.stock,
                one.limbo, one.pool, one.mad_count, one.double_agent_count, one.hand_size, one.deck_size,
                one.discard_size, len(one.kills), len(one.sacrificed), one.resigned,
                one.seat == view.first_seat, view.turn is not None and one.seat == view.turn.seat,
                one.seat in view.waiting_for,
            )  # fmt: skip
            _put(out, start["players"] + row * len(numbers), numbers)
            _count(out, start["owned"] + row * len(cards), cards, one.cards + one.effects)
            _count(out, start["in_play"], cards, one.in_play)
            if one.discard_top:
                out[start["top_discard"] + row * len(cards) + cards[one.discard_top]] = 1

    def _board(self, out: "array[float]", view: View, rank: list[int]) -> None:
        start, cities, players = self.start, len(self._cities), self._players
        for at, city in enumerate(view.cities):
            fates = (city.destroyed, city.royalty == "assassinated", city.royalty == "hidden")
            _put(out, start["cities"] + 5 * at, (*fates, city.zombie_count, city.stack_size))
            for column, seat in enumerate((city.controller, city.royalty_seat, city.sealed_by)):
                if seat is not None:
                    out[start["holdings"] + (at * players + rank[seat]) * 4 + column] = 1
            if not city.destroyed:
                self._place(out, at, city, rank)
            if city.card:
                out[start["face_up"] + at * len(self._cards) + self._cards[city.card.id]] = 1
                self._place(out, cities + at, city.card, rank)
        for effect in view.effects:
            self._place(out, 2 * cities + self._effects[effect.id], effect, rank)
        for agent in view.agents:
            row, at = self._agents[agent.id], self._cities[agent.city]
            out[start["agent_city"] + row * cities + at] = 1
            out[start["agent_player"] + row * players + rank[agent.seat]] = 1
            out[start["vampires"] + row] = agent.vampire
            out[start["holdings"] + (at * players + rank[agent.seat]) * 4 + 3] += 1

    def _place(self, out: "array[float]", at: int, place: CityView | FaceUpCard, rank: list[int]) -> None:
        out[self.start["places"] + 2 * at + place.blocked] = 1
        if any(place.cubes):
            row = self.start["influence"] + at * self._players * 2
            for seat, cubes in enumerate(place.cubes):
                out[row + rank[seat] * 2] = cubes
            if place.leader is not None:
                out[row + rank[place.leader] * 2 + 1] = 1


@lru_cache(maxsize=32)
def encoder_of(edition: Edition, players: int) -> Encoder:
    return Encoder(edition, players)


def _indexed(ids: Iterable[str]) -> dict[str, int]:
    return {id: at for at, id in enumerate(ids)}


def _put(out: "array[float]", start: int, numbers: tuple[int, ...]) -> None:
    out[start : start + len(numbers)] = array("f", numbers)


def _count(out: "array[float]", start: int, index: dict[str, int], ids: Iterable[str]) -> None:
    for id in ids:
        out[start + index[id]] += 1
