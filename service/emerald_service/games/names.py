"""Names that people type for a seat or a game, and that others will read."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import count, product
from typing import Final

from emerald_engine.bots import BUILT_IN
from emerald_engine.model.vocabulary import MAX_PLAYERS
from emerald_engine.words.language import N_, _, language, languages
from emerald_service.problems import invalid
from emerald_service.services import Services
from emerald_service.store.accounts import folded
from emerald_service.store.looks import looks_of
from emerald_service.store.models import AccountRef

# A name is set into sentences that others read, so it may not break the line or turn the text around.
_BREAKING_CATEGORIES: Final = ("Cc", "Zl", "Zp")
_TURNING_CLASSES: Final = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
# Fillers and selectors that show as nothing, although Unicode files them as letters, marks or symbols.
BLANKS: Final = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U0001d159\U000e0000-\U000e0fff]"
)
# By seat. They come from Conan Doyle and Lovecraft, and none is on a card, or the log would be ambiguous.
_BOT_NAMES: Final = {
    "random": (N_("Wiggins"), N_("Pickman"), N_("Zadok Allen"), N_("Erich Zann"), N_("Jabez Wilson")),
    "beginner": (N_("Mary Morstan"), N_("Mrs Hudson"), N_("Stamford"), N_("Henry Wilcox"), N_("Dr Mortimer")),
    "heuristic": (N_("Athelney Jones"), N_("Gregson"), N_("Legrasse"), N_("Bradstreet"), N_("Kitty Winter")),
    "expert": (
        N_("Baron Gruner"),
        N_("Dr Armitage"),
        N_("Von Bork"),
        N_("Isadora Klein"),
        N_("Asenath Waite"),
    ),
    "search": (N_("Joseph Curwen"), N_("Mycroft"), N_("Milverton"), N_("Keziah Mason"), N_("Alhazred")),
}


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
    if all(unicodedata.category(letter).startswith("M") for letter in _as_shown(name)):
        raise invalid("name", _("That name would show as nothing. Give one with a visible character."))
    return name


def told_apart(name: str, others: Iterable[str | None]) -> str:
    """The name, with a number after it if it would look like one of the others: Ada, Ada (2)."""
    taken = {look for other in others if other for look in looks_of(_as_shown(other))}
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(one for one in numbered if taken.isdisjoint(looks_of(_as_shown(one))))


def seat_name(services: Services, given: str, account: AccountRef | None) -> str:
    """A name that looks like another's account or a built-in bot gets the truth after it: Ada (guest)."""
    name = checked_name(given, services.settings.max_name_length)
    if account and folded(name) == folded(account.name):
        return name
    others = services.names.owners(_as_shown(name)) - {account and account.id}
    if others or looks_like_a_bot(name):
        return f"{name} ({account.name if account else 'guest'})"
    return name


def looks_like_a_bot(name: str) -> bool:
    """By its level, or by a name that it has at a table. In older games that is like heuristic-1."""
    return not _looks_of_bots().isdisjoint(looks_of(_as_shown(name)))


def bot_name(bot: str, seat: int) -> str:
    """In the language of whoever seats it. In a tournament with many bots, the names come round again."""
    return _(_BOT_NAMES[bot][seat % MAX_PLAYERS])


@cache
def _looks_of_bots() -> set[str]:
    names = set[str]()
    for code, bot, seat in product(languages(), BUILT_IN, range(MAX_PLAYERS)):
        with language(code):
            names |= {bot, bot_name(bot, seat), f"{bot}-{seat}"}
    return {look for name in names for look in looks_of(_as_shown(name))}


def _as_shown(name: str) -> str:
    """Without spaces and whatever is invisible."""
    plain = BLANKS.sub("", unicodedata.normalize("NFKC", name))
    return "".join(one for one in plain if unicodedata.category(one) not in ("Cf", "Zs"))
