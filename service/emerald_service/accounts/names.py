"""Which names an account may have."""

import re
import unicodedata
from typing import Final

from idna import valid_contextj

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
    """Many scripts write their vowels as marks, so those may follow a letter.

    Persian and Sinhala also need joiners, which are allowed where domain names allow them (RFC 5892).
    """
    name = "".join(one for at, one in enumerate(name) if not _is_needed_joiner(name, at))
    kinds = "".join(
        "0" if letter in "-_" or letter.isdecimal() else unicodedata.category(letter)[0] for letter in name
    )
    return bool(re.fullmatch("(0|LM{0,4})+", kinds)) and not BLANKS.search(name)


def _is_needed_joiner(name: str, at: int) -> bool:
    return name[at] in "\u200c\u200d" and at > 0 and name[at - 1].isprintable() and valid_contextj(name, at)
