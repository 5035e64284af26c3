"""Names that people type for a seat or a game, and that others will read."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import Final

from emerald_engine.words.language import _
from emerald_service.problems import invalid

# A name is set into sentences that others read, so it may not break the line or turn the text around.
_BREAKING_CATEGORIES: Final = ("Cc", "Zl", "Zp")
_TURNING_CLASSES: Final = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
# Fillers and selectors that show as nothing, although Unicode files them as letters, marks or symbols.
BLANKS: Final = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U0001d159\U000e0000-\U000e0fff]"
)


def checked_name(given: str, longest: int) -> str:
    name = given.strip()
    if not 1 <= len(name) <= longest:
        raise invalid("name", _("Give a name of 1 to {longest} characters.").format(longest=longest))
    for letter in name:
        if (
            unicodedata.category(letter) in _BREAKING_CATEGORIES
            or unicodedata.bidirectional(letter) in _TURNING_CLASSES
        ):
            raise invalid(
                "name", _("Leave out the control character U+{code}.").format(code=f"{ord(letter):04X}")
            )
    if all(unicodedata.category(letter).startswith("M") for letter in _as_read(name)):
        raise invalid("name", _("That name would show as nothing. Give one with a visible character."))
    return name


def told_apart(name: str, others: Iterable[str | None]) -> str:
    """The name, with a number after it if it would look like one of the others: Ada, Ada (2)."""
    taken = {_as_read(other) for other in others if other}
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(one for one in numbered if _as_read(one) not in taken)


def _as_read(name: str) -> str:
    """Without case, spaces and whatever is invisible."""
    folded = BLANKS.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(one for one in folded if unicodedata.category(one) not in ("Cf", "Zs"))
