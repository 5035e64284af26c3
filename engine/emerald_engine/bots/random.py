"""The bot `random`."""

from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View
from emerald_engine.rules.chance import numbers


class RandomBot:
    """Plays any listed move, each as likely as the next."""

    seed = ""

    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.seed = seed

    def decide(self, view: View) -> Move:
        assert view.prompt is not None
        moves = view.prompt.moves
        return moves[numbers(self.seed, view.prompt.id, 1)[0] % len(moves)]
