"""Which names an account may have."""

import re
import unicodedata
from typing import Final

from emerald_engine.words.language import _
from emerald_service.games.names import BLANKS
from emerald_service.problems import invalid
from emerald_service.store.accounts import folded

SHORTEST_NAME: Final = 2
LONGEST_NAME: Final = 30


def checked_name(given: str) -> str:
    name = unicodedata.normalize("NFC", given)
    if not (SHORTEST_NAME <= len(name) <= LONGEST_NAME and _is_plain(name) and _is_plain(folded(name))):
        raise invalid(
            "name",
            _("Use {shortest} to {longest} letters, digits, - or _, with no spaces.").format(
                shortest=SHORTEST_NAME, longest=LONGEST_NAME
            ),
        )
    return name


def _is_plain(name: str) -> bool:
    """Many scripts write their vowels as marks, so those may follow a letter."""
    kinds = "".join(
        "0" if letter in "-_" or letter.isdecimal() else unicodedata.category(letter)[0] for letter in name
    )
    return bool(re.fullmatch("(0|LM{0,4})+", kinds)) and not BLANKS.search(name)
