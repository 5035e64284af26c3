"""A trained policy as an ordinary bot."""

from collections.abc import Callable
from typing import SupportsInt

from msgspec.structs import replace

from emerald_engine.choices.walk import Walk, asked
from emerald_engine.env.decision import Decision, Mask
from emerald_engine.env.observation import Observation, encoder_of
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View


class PolicyBot:
    """Plays in the arena or on a server. `policy(observation, action_mask)` returns an action's number.

    It must meet the edition and the number of players that it was trained on.
    """

    def __init__(self, policy: Callable[[Observation, Mask], SupportsInt]) -> None:
        self._policy = policy

    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self._edition = edition

    def decide(self, view: View) -> Move:
        position, seat = asked(view, self._edition)
        decision = Decision(encoder_of(self._edition, len(view.seats)), view, Walk(position, seat))
        while (move := decision.take(int(self._policy(decision.observation(), decision.mask())))) is None:
            pass
        return replace(move, prompt_id=position.prompt_id)
