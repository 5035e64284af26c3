"""What `--bots` means, to `new` and `solo` alike."""

from collections.abc import Collection

from emerald_client.failures import usage
from emerald_client.parsing.matching import find
from emerald_engine.model.vocabulary import MAX_PLAYERS
from emerald_engine.words.language import (
    ngettext,
)

# Named here so that a command on a server need not load them.
BOTS = ("random", "beginner", "heuristic", "expert", "search")
BOTS_HELP = "random, beginner, heuristic, expert or search"
_USUAL_PLAYERS = 3


def find_bot(text: str, known: Collection[str] = BOTS) -> str:
    return find(text, "bot", {name: name for name in known})


def find_bots(text: str, known: Collection[str] = BOTS) -> list[str]:
    return [find_bot(word, known) for word in text.replace(",", " ").split()]


def against_bots(bots: list[str], players: int | None, usual: str = "beginner") -> list[str]:
    """A bot for every seat but the first. One name is for all; several are for the last seats."""
    free = (players or (len(bots) + 1 if len(bots) > 1 else _USUAL_PLAYERS)) - 1
    if len(bots) > (most := min(free, MAX_PLAYERS - 1)):
        text = ngettext(
            "There is room for {count} bot beside you. Name fewer.",
            "There is room for {count} bots beside you. Name fewer.",
            most,
        )
        raise usage(text.format(count=most))
    return bots * free if len(bots) == 1 else [usual] * (free - len(bots)) + bots
