"""A fault in an edition, and how it is put into words."""

import re
from collections.abc import Iterable
from typing import Any, Final, NamedTuple

from emerald_engine.model.vocabulary import quoted

# The keys and list positions that lead from the top of an edition to one value.
Place = tuple[str | int, ...]

_PLAIN: Final = re.compile(r"[\w-]{1,40}", re.ASCII)


class Fault(NamedTuple):
    place: Place
    advice: str

    def told(self, edition: Any) -> str:
        """Such as "cards.zombies.amount: Give ...". `edition` is the plain data in which the fault lies."""
        words, here = "", edition
        for step in self.place:
            if isinstance(step, str):
                here = here.get(step) if isinstance(here, dict) else None
                words += f".{_inert(step)}"
            else:
                here = here[step] if isinstance(here, list | tuple) else None
                id = here.get("id") if isinstance(here, dict) else None
                words += f".{id}" if isinstance(id, str) and _PLAIN.fullmatch(id) else f"[{step + 1}]"
        return f"{words.removeprefix('.')}: {self.advice}"


def _inert(word: str) -> str:
    return word if _PLAIN.fullmatch(word) else quoted(word)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word for which this one is probably a slip."""
    from difflib import get_close_matches  # a sound edition is loaded without it

    return next(iter(get_close_matches(word[:60].lower(), list(known), n=1, cutoff=0.7)), None)


def no_such(what: str, word: str, known: Iterable[str]) -> str:
    options = list(known)
    near = nearest(word, options)
    advice = f"Did you mean {quoted(near)}?" if near else f"Use one of {', '.join(map(_inert, options))}."
    return f"There is no {what} {quoted(word)}. {advice}"
