"""One seat's way through the tree of choices, in arrays and action numbers."""

import numpy as np
from numpy.typing import NDArray

from emerald_engine.choices.walk import Walk
from emerald_engine.env.observation import Encoder, Observation
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View

Mask = NDArray[np.int8]


class Decision:
    """With no `walk`, the seat only looks on, and its mask is empty."""

    def __init__(self, encoder: Encoder, view: View, walk: Walk | None) -> None:
        self._encoder, self._walk = encoder, walk
        self._array = encoder.encode(view)
        self.actions: list[int] = []

    def observation(self) -> Observation:
        array, start = self._array.copy(), self._encoder.start
        for action in self.actions:
            array[start["picks"] + action] += 1
        if self.actions:
            array[start["last_pick"] + self.actions[-1]] = 1
        return array

    def mask(self) -> Mask:
        mask, index = bytearray(len(self._encoder.picks)), self._encoder.pick_index
        for pick in self._walk.step.options if self._walk else ():
            mask[index[pick]] = 1
        return np.frombuffer(mask, np.int8)

    def take(self, action: int) -> Move | None:
        """The move, once it is whole. Raises `IllegalMove` for an action that is masked out."""
        assert self._walk is not None
        picks = self._encoder.picks
        self._walk.take(picks[action] if 0 <= action < len(picks) else str(action))
        self.actions.append(int(action))
        return self._walk.move
