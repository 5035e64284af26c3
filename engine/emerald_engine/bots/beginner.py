"""The bot `beginner`."""

from math import inf
from typing import Final

from msgspec.structs import replace

from emerald_engine.bots.heuristic import HeuristicBot, options
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import (
    Discard,
    Move,
    MoveAgents,
    MoveMarkers,
    PlaceInfluence,
    PlayCard,
    RevealDoubleAgent,
)
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import split_target
from emerald_engine.rules.chance import numbers

MISJUDGED: Final = 0.75  # the most by which it underrates any move, as a share of the move's price
CARDS_UNDERRATED: Final = 0.1  # A city's points are plain to see, and what a card adds to a deck is not.
SUBTLE: Final = (Discard, MoveAgents, MoveMarkers, PlayCard, RevealDoubleAgent)
OVERLOOKED: Final = 0.7  # the chance that it does not notice a subtle move


class BeginnerBot(HeuristicBot):
    """Has `heuristic`'s ideas, with a newcomer's mistakes. Each of its moves still has a purpose."""

    seed = ""

    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.edition, self.seed = edition, seed

    def decide(self, view: View) -> Move:
        assert view.you is not None and view.prompt is not None
        priced = options(self.position(view), view.you.seat)
        luck = [number / 2**64 for number in numbers(self.seed, view.prompt.id, len(priced))]
        judged = [_as_judged(*option, draw) for option, draw in zip(priced, luck, strict=True)]
        return replace(priced[judged.index(max(judged))][1], prompt_id=view.prompt.id)


def _as_judged(price: float, move: Move, luck: float) -> float:
    if isinstance(move, SUBTLE) and luck < OVERLOOKED:
        return -inf
    if isinstance(move, PlaceInfluence) and split_target(move.target)[0] != "city":
        price *= CARDS_UNDERRATED
    return price * (1 - MISJUDGED * (1 - luck))
