"""The bot `search`: it tries the network's favourite moves in games that it deals to fit what it has seen."""

from itertools import cycle, islice
from typing import Final

from msgspec.structs import replace

from emerald_engine.bots.network.playing import WORTH_OF_LEAD
from emerald_engine.bots.search.look_ahead import LookAhead
from emerald_engine.bots.search.memory import Memory
from emerald_engine.edition import built_in_edition
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View
from emerald_engine.rules.referee import ruleset_of

# A simulation costs in proportion to the number of players, so by default they share this many.
SHARED_SIMULATIONS: Final = 72
HEATS: Final = (12, 4, 2)  # the most moves that run in each. They share the simulations equally.


class SearchBot:
    """`simulations` is the budget for each action. The same seed and views give the same moves."""

    def __init__(self, simulations: int | None = None) -> None:
        self.simulations = simulations
        self.seed = ""
        self.memory: Memory | None = None

    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.seed, self.memory = seed, Memory(ruleset_of(edition))

    def decide(self, view: View) -> Move:
        assert view.you is not None and view.prompt is not None
        self.memory = self.memory or Memory(ruleset_of(built_in_edition(view.edition)))
        self.memory.note(view.events)
        ahead = LookAhead(
            self.memory.worlds(view, f"{self.seed}/{view.prompt.id}"), view.you.seat, WORTH_OF_LEAD
        )
        # Only public facts decide how long it thinks: a quick answer must not betray its side or its hand.
        if view.prompt.kind == "turn" and view.turn and view.turn.actions_left:
            move = _race(ahead, self.simulations or SHARED_SIMULATIONS // len(view.seats))
        else:
            move = ahead.trials[0].move
        return replace(move, prompt_id=view.prompt.id)


def _race(ahead: LookAhead, budget: int) -> Move:
    """The worse moves drop out after each heat. Where there are too few moves, some run twice."""
    favourite, *others = [one._replace(results=[]) for one in islice(cycle(ahead.trials), HEATS[0])]
    ahead.trials[0] = favourite
    for heat, most in enumerate(HEATS):
        share = budget // (len(HEATS) - heat)
        runners = max(2, min(most, share))
        del others[runners - 1 :]
        ahead.run([favourite, *others], worlds := max(1, share // runners))
        budget -= worlds * runners
        others.sort(key=ahead.gain, reverse=True)
    return max(favourite, others[0], key=ahead.gain).move
