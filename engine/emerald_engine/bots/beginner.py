"""The bot `beginner`."""

from typing import Final

from msgspec.structs import replace

from emerald_engine.bots.heuristic import HeuristicBot, options
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View
from emerald_engine.rules.chance import numbers

MISJUDGED: Final = 0.75  # the most by which it underrates a move, as a share of the move's price
OVERLOOKED: Final = 0.15  # the chance that it does not notice a move at all


class BeginnerBot(HeuristicBot):
    """Has `heuristic`'s ideas, but overlooks some and misjudges the rest. Each move still has a purpose."""

    seed = ""

    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.edition, self.seed = edition, seed

    def decide(self, view: View) -> Move:
        assert view.you is not None and view.prompt is not None
        priced = options(self.position(view), view.you.seat)
        luck = [number / 2**64 for number in numbers(self.seed, view.prompt.id, len(priced))]
        judged = [_as_judged(price, draw) for (price, _), draw in zip(priced, luck, strict=True)]
        return replace(priced[judged.index(max(judged))][1], prompt_id=view.prompt.id)


def _as_judged(price: float, luck: float) -> float:
    """An overlooked move keeps a trace of its price, so that it is still preferred to doing nothing."""
    return price * (0.001 if luck < OVERLOOKED else 1 - MISJUDGED * (1 - luck))
