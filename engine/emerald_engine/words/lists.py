"""Puts labels on the moves that the rules list."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from emerald_engine.model.components import Edition
from emerald_engine.model.moves import M, Move
from emerald_engine.model.state import Player
from emerald_engine.rules.action import Labels
from emerald_engine.rules.position import Position
from emerald_engine.words.labels import Labeller
from emerald_engine.words.language import current_language


class _Worded(Labels):
    def __init__(self, edition: Edition) -> None:
        self._labeller = Labeller(edition)
        self._kept: dict[Move, Move] = {}  # those that read the same on any turn

    def shared(self, move: M, card: str | None = None, whole_hand: bool = False) -> M:
        return replace(move, label=self._labeller.anywhere(cast(Move, move), card, whole_hand))

    def each(self, moves: Sequence[Move], position: Position, player: Player) -> Sequence[Move]:
        kept = self._kept if position.prompt_kind == "turn" else {}
        return [kept.get(move) or self._new(move, position, player) for move in moves]

    def _new(self, move: Move, position: Position, player: Player) -> Move:
        if label := self._labeller.in_position(move, position, player):
            return replace(move, label=label)
        if len(self._kept) > 5000:
            self._kept.clear()
        self._kept[move] = labelled = self.shared(move)
        return labelled


def labels_of(edition: Edition) -> Labels:
    """In the reader's language."""
    return _labels(edition, current_language())


@lru_cache(maxsize=64)
def _labels(edition: Edition, language: str) -> Labels:
    return _Worded(edition)
