"""How names look, by Unicode's data on confusable characters (UTS 39)."""

import unicodedata
from functools import cache

from emerald_service.store.accounts import folded


def looks_of(name: str) -> set[str]:
    """Two names can be mistaken for each other if they share one of these.

    There are two, because case does not tell names apart but does change a look: I looks like l.
    """
    return {_skeleton(folded(_skeleton(unicodedata.normalize("NFKC", name)))), _skeleton(folded(name))}


def _skeleton(text: str) -> str:
    visible = (one for one in unicodedata.normalize("NFD", text) if unicodedata.category(one) != "Cf")
    return unicodedata.normalize("NFD", "".join(_prototypes().get(one, one) for one in visible))


@cache
def _prototypes() -> dict[str, str]:
    """For each character, the text that stands for all that look like it."""
    from confusable_homoglyphs.confusables import confusables_data as alike

    def prototype(one: str) -> str:
        # The library lists each of Unicode's pairs both ways, so the prototype is the one with most partners.
        group = (one, *(other["c"] for other in alike[one]))
        return max(group, key=lambda text: (len(alike[text]), len(text.strip("\u200e")), -ord(text[0])))

    return {one.strip("\u200e"): prototype(one).strip("\u200e") for one in alike}
