"""The way down the tree that ends in a given move."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from emerald_engine.choices.tree import LISTS
from emerald_engine.choices.walk import Walk
from emerald_engine.model.choices import ALL, DONE, PAY
from emerald_engine.model.moves import Move, RetrieveInfluence, Source, bare


def path_to(walk: Walk, move: Move) -> Iterator[str]:
    """Yields the pick for each step. The caller gives it to `walk` before asking for the next.

    `move` must be legal, and have its defaults filled in, as `Game.apply` returns it.
    """
    if isinstance(move, RetrieveInfluence):  # A move may name a place twice, but the tree offers it once.
        cubes = Counter(one.source for one in move.sources for _ in range(one.cubes))
        move = replace(move, sources=tuple(Source(*one) for one in cubes.items()))
    wanted = _unpaid(move)
    field = LISTS[type(move)].field if type(move) in LISTS else None

    def leads_there(pick: str, option: Any, paying: bool) -> bool:
        if paying:
            return sorted(option.pay) == sorted(getattr(move, "pay", ()))
        if field is None or type(option) is not type(move):
            return _unpaid(option) == wanted
        so_far, whole = getattr(option, field), getattr(move, field)
        if pick == ALL:  # Of a discard's order, only the card on top shows.
            return sorted(so_far) == sorted(whole) and bool(so_far[-1] == whole[-1])
        return bool(so_far == whole if pick == DONE else so_far == whole[: len(so_far)])

    if move.action in walk.step.options and field:
        yield move.action  # The first step lists only some of the moves that hold a list.
    while walk.move is None:
        options = walk.step.options
        fitting = (
            pick
            for pick in sorted(options, key=lambda pick: pick != ALL)
            if any(leads_there(pick, option, PAY in options) for option in options[pick])
        )
        yield next(fitting)


def _unpaid(move: Any) -> Move:
    plain: Move = bare(replace(move, pay=None) if hasattr(move, "pay") else move)
    return plain
