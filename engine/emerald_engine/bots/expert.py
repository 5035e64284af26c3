"""The bot `expert`."""

from msgspec.structs import replace

from emerald_engine.bots.heuristic import HeuristicBot
from emerald_engine.bots.network import opinions
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View


class ExpertBot(HeuristicBot):
    """Plays the move that the network rates highest. The same view always gets the same move."""

    def decide(self, view: View) -> Move:
        assert view.you is not None and view.prompt is not None
        (opinion,) = opinions([(self.position(view), view.you.seat)])
        return replace(opinion.best, prompt_id=view.prompt.id)
