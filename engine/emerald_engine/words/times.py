"""Lengths of time in words."""

from emerald_engine.model.vocabulary import SECONDS_IN
from emerald_engine.words.language import N_, say

_UNITS = {"d": N_("{count}d"), "h": N_("{count}h"), "m": N_("{count}m"), "s": N_("{count}s")}


def span(seconds: float) -> str:
    """A length of time in its two largest units, such as "45s", "10m", "1h 30m" or "2d"."""
    if seconds < 60:
        return say(_UNITS["s"], count=f"{round(seconds, 2):g}")
    rest, parts = int(seconds), list[str]()
    for unit, size in SECONDS_IN.items():
        amount, rest = divmod(rest, size)
        if amount or parts:
            parts.append(say(_UNITS[unit], count=amount) if amount else "")
    return " ".join(filter(None, parts[:2]))
