"""An edition as its reader sees it."""

from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from emerald_engine.model.components import Agent, Card, City, Edition, Royal
from emerald_engine.words.cards import card_text
from emerald_engine.words.language import ENGLISH, current_language
from emerald_engine.words.names import printed_name

Named = TypeVar("Named", Agent, Card, City, Edition, Royal)


def translated(edition: Edition) -> Edition:
    """With its names and texts in the reader's language. It is for showing: play and store the original."""
    code = current_language()
    return edition if code == ENGLISH else _translated(edition, code)


@lru_cache(maxsize=16)
def _translated(edition: Edition, language: str) -> Edition:
    def named(part: Named) -> Named:
        return replace(part, name=printed_name(part.name, edition))

    return replace(
        named(edition),
        description=edition.description and printed_name(edition.description, edition),
        cities=tuple(replace(named(city), royalty=named(city.royalty)) for city in edition.cities),
        agents=tuple(map(named, edition.agents)),
        cards=tuple(replace(named(card), text=card_text(card, edition)) for card in edition.cards),
    )
