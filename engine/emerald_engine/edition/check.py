"""Finds what would make an edition unplayable."""

from functools import lru_cache

from emerald_engine.components import Edition
from emerald_engine.errors import EditionError
from emerald_engine.rules.effect import all_effects


@lru_cache(maxsize=32)
def check_edition(edition: Edition) -> None:
    """Raises `EditionError` with every fault."""
    faults = [
        f"cards.{card.id}: there is no effect {card.effect!r}."
        for card in edition.cards
        if card.effect and card.effect not in all_effects()
    ]
    if faults:
        raise EditionError(faults)
