"""What both environments share: their options, their spaces and a game that is played a pick at a time."""

from pathlib import Path
from typing import Any, Final

import numpy as np
from gymnasium import spaces

from emerald_engine.choices.walk import Walk
from emerald_engine.edition import load_edition
from emerald_engine.env.decision import Decision
from emerald_engine.env.observation import LARGEST_VALUE, encoder_of
from emerald_engine.game import Game
from emerald_engine.model.components import Edition
from emerald_engine.model.errors import InvalidOption
from emerald_engine.model.values import Result
from emerald_engine.text import describe

RENDER_MODES: Final = ["ansi", "human"]
ILLEGAL_REWARD: Final = -1.0

EditionOption = Edition | str | Path


def reward_for(result: Result, seat: int) -> float:
    """1 for a winner and -1 for the rest; 0 for all in a game that was called off."""
    return 0.0 if not result.winners else 1.0 if seat in result.winners else -1.0


class Episodes:
    """The game in progress, and how to deal the next."""

    def __init__(
        self, players: int, edition: EditionOption, max_rounds: int, render_mode: str | None
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidOption("render_mode", f"Use one of {', '.join(RENDER_MODES)}, or None.")
        self.edition = edition if isinstance(edition, Edition) else load_edition(edition)
        self._players, self._max_rounds, self._render_mode = players, max_rounds, render_mode
        self.deal(0)  # Checks the options.
        self._encoder = encoder_of(self.edition, players)

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, LARGEST_VALUE, (self._encoder.size,), np.float32)

    @property
    def actions(self) -> int:
        return len(self._encoder.picks)

    def deal(self, seed: int) -> None:
        self.game = Game.new(self._players, int(seed), edition=self.edition, max_rounds=self._max_rounds)
        self._decisions: dict[int, Decision] = {}

    def decision(self, seat: int) -> Decision:
        game = self.game
        if seat not in self._decisions:
            # The true position offers the picks that the view would, and saves building one from the view.
            walk = Walk(game._position, seat) if seat in game.waiting_for else None
            self._decisions[seat] = Decision(self._encoder, game.view(seat, moves=False), walk)
        return self._decisions[seat]

    def take(self, seat: int, action: int) -> None:
        if (move := self.decision(seat).take(action)) is not None:
            self.game.apply(seat, move)
            self._decisions.clear()

    def outcome(self, seat: int) -> tuple[float, bool, bool]:
        """The seat's reward, `terminated` and `truncated`. The round limit is a rule, and terminates."""
        result = self.game.result
        return (0.0, False, False) if result is None else (reward_for(result, seat), True, False)

    def render(self, seat: int) -> str | None:
        if self._render_mode is None:
            return None
        text = describe(self.game.view(seat, moves=False), self.edition)
        if actions := self.decision(seat).actions:
            text += f"Picked so far: {', '.join(self._encoder.picks[action] for action in actions)}\n"
        if self._render_mode == "ansi":
            return text
        print(text)
        return None

    def __getstate__(self) -> dict[str, Any]:
        # A walk holds a generator, which cannot be copied. Its picks can.
        return vars(self) | {"_decisions": {seat: one.actions for seat, one in self._decisions.items()}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _decisions={})
        for seat, actions in state["_decisions"].items():
            for action in actions:
                self.take(seat, action)
