"""Puts labels on the moves that the rules list."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Final, cast

from msgspec.structs import replace

from emerald_engine.model.components import Edition
from emerald_engine.model.moves import M, Move
from emerald_engine.model.state import Player
from emerald_engine.rules.action import Labels
from emerald_engine.rules.position import Position
from emerald_engine.words.labels import Labeller, fact_of
from emerald_engine.words.language import current_language

_MOST_KEPT: Final = 5000


class _Worded(Labels):
    def __init__(self, edition: Edition) -> None:
        self._labeller = Labeller(edition)
        self._kept: dict[Hashable, Move] = {}  # by the move, and its fact if it has one

    def shared(self, move: M, fact: Hashable = None) -> M:
        return replace(move, label=self._labeller.action(cast(Move, move), fact))

    def each(self, moves: Sequence[Move], position: Position, player: Player) -> Sequence[Move]:
        if position.prompt_kind in ("turn", "start-city"):
            try:
                return [*map(self._kept.__getitem__, moves)]
            except KeyError:
                return [
                    self._kept.get(one) or self._with(one, fact_of(one, position, player)) for one in moves
                ]
        return [replace(one, label=self._labeller.in_position(one, position, player)) for one in moves]

    def _with(self, move: Move, fact: Hashable) -> Move:
        key = move if fact is None else (move, fact)
        if (labelled := self._kept.get(key)) is None:
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            labelled = self._kept[key] = self.shared(move, fact)
        return labelled


def labels_of(edition: Edition) -> Labels:
    """In the reader's language."""
    return _labels(edition, current_language())


@lru_cache(maxsize=64)
def _labels(edition: Edition, language: str) -> Labels:
    return _Worded(edition)
