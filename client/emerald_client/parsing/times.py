"""Lengths of time as people type them."""

import re
from contextlib import suppress

from emerald_engine.model.vocabulary import SECONDS_IN
from emerald_engine.words.language import _

_PART = r"(\d+(?:\.\d+)?) *(d|h|m|s)(?:ays?|ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?)? *"


def seconds_in(text: str) -> float:
    """The seconds in "90s", "10m", "1h30m", "2 days" or a bare number. Raises `ValueError`."""
    typed = text.strip().lower()
    if re.fullmatch(f"(?:{_PART})+", typed):
        return sum(float(amount) * SECONDS_IN[unit] for amount, unit in re.findall(_PART, typed))
    with suppress(ValueError):
        # This comparison is false for nan too.
        if (seconds := float(typed)) >= 0:
            return seconds
    raise ValueError(
        _("'{text}' is not a length of time. Write one like 90s, 10m, 1h30m or 2d.").format(text=text[:40])
    )
