"""Reads edition files."""

import tomllib
from functools import cache
from pathlib import Path

from msgspec import ValidationError, convert
from msgspec.structs import replace

from emerald_engine.components import Edition
from emerald_engine.edition.check import check_edition
from emerald_engine.edition.text import card_text
from emerald_engine.errors import EditionError

STANDARD_FILE = Path(__file__).with_name("standard.toml")


@cache
def standard_edition() -> Edition:
    return load_edition(STANDARD_FILE)


def load_edition(path: str | Path) -> Edition:
    """Raises `EditionError` with every fault in the file."""
    try:
        edition = convert(tomllib.loads(Path(path).read_text(encoding="utf-8-sig")), Edition)
    except (OSError, UnicodeError, tomllib.TOMLDecodeError, ValidationError) as error:
        raise EditionError([str(error)]) from None
    counters = {agent.id: agent for agent in edition.agents}
    cards = [
        replace(card, text=card.text or card_text(card, counters.get(card.id))) for card in edition.cards
    ]
    edition = replace(edition, cards=tuple(cards))
    check_edition(edition)
    return edition
