"""What the game's things are called, in the reader's language."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from emerald_engine.model.components import Agent, Card, City, Edition
from emerald_engine.model.values import Route, Source
from emerald_engine.model.vocabulary import BUILT_IN_EDITIONS, LIMBO, LOYALIST, split_target
from emerald_engine.words.language import (
    ENGLISH,
    N_plural,
    _,
    all_of,
    commas,
    current_language,
    language,
    languages,
    messages,
    pgettext,
    say,
)


def printed_name(name: str, edition: Edition) -> str:
    """A name as the edition prints it. Only those of the built-in editions are translated."""
    return pgettext("name", name) if edition.id in BUILT_IN_EDITIONS else name


@cache
def spellings() -> list[dict[str, str]]:
    """Each name that can be typed, by language: the built-in editions' names, the tracks, sides and Limbo."""
    found: dict[str, dict[str, str]] = {}
    for code in languages():
        with language(code):
            for key, (text, *_plurals) in messages().items():
                context, _separator, english = key.rpartition("\x04")
                if context == "name" or key in ("Limbo", "War", "Revolution", "Loyalist", "Restorationist"):
                    found.setdefault(english, {ENGLISH: english})[code] = text
    return list(found.values())


def side_name(side: str) -> str:
    return _("Loyalist") if side == LOYALIST else _("Restorationist")


def track_name(track: str) -> str:
    return _("War") if track == "war" else _("Revolution")


class Names(dict[str, str]):
    """The name of each card, agent and city, by id. Get it from `names_of`."""

    def __init__(self, edition: Edition) -> None:
        parts: tuple[Card | Agent | City, ...] = (*edition.cards, *edition.agents, *edition.cities)
        super().__init__({part.id: printed_name(part.name, edition) for part in parts})
        self.royals = {city.id: printed_name(city.royalty.name, edition) for city in edition.cities}

    def listing(self, ids: Iterable[str]) -> str:
        return commas(map(self.__getitem__, ids)) or _("nothing")

    def located(self, name: str, city: str) -> str:
        return _("{name} in {city}").format(name=name, city=self[city])

    def place(self, target: str, card: str | None = None) -> str:
        """Limbo or a target. A stack is called after its face-up `card`, if that is given."""
        if target == LIMBO:
            return _("Limbo")
        kind, id = split_target(target)
        if kind != "stack":
            return self[id]
        return self.located(self[card], id) if card else _("the card in {city}").format(city=self[id])

    def sources(self, sources: Iterable[Source], face_up: Mapping[str, str] = {}) -> str:
        text = N_plural("{count} cube from {place}", "{count} cubes from {place}")
        places = [(one.cubes, self.place(one.source, face_up.get(one.source))) for one in sources]
        return all_of([say(text, count=count, place=place) for count, place in places])

    def routes(self, routes: Iterable[Route]) -> str:
        return all_of(
            _("{agent} to {city}").format(agent=self[one.agent], city=self[one.city]) for one in routes
        )

    def victim(self, city: str, agent: str | None = None) -> str:
        """Whom an attempt is made on: this agent, or else the city's royalty."""
        return self.located(self[agent] if agent else self.royals[city], city)


def names_of(edition: Edition) -> Names:
    return _names(edition, current_language())


@lru_cache(maxsize=64)
def _names(edition: Edition, language: str) -> Names:
    return Names(edition)
