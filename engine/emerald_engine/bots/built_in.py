"""What any bot is, and the built-in ones by name, the weakest first."""

from collections.abc import Callable, Mapping
from typing import Any, Final, Protocol

from emerald_engine.bots.beginner import BeginnerBot
from emerald_engine.bots.expert import ExpertBot
from emerald_engine.bots.heuristic import HeuristicBot
from emerald_engine.bots.random import RandomBot
from emerald_engine.bots.search import SearchBot
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View


class Bot(Protocol):
    """Plays one seat from its views. It may also have `start(edition, seat, seed)` and `end(view)`."""

    def decide(self, view: View) -> Move | Mapping[str, Any]: ...


BUILT_IN: Final[Mapping[str, Callable[[], Bot]]] = {
    "random": RandomBot,
    "beginner": BeginnerBot,
    "heuristic": HeuristicBot,
    "expert": ExpertBot,
    "search": SearchBot,
}
STAND_IN: Final = "heuristic"  # plays on for a seat that has resigned
