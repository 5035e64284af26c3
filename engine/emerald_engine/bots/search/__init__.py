"""The bot `search`: it tries the network's favourite moves in games that it deals to fit what it has seen."""

from itertools import cycle, islice
from statistics import fmean
from typing import Final

from msgspec.structs import replace

from emerald_engine.bots.network.playing import WORTH_OF_LEAD
from emerald_engine.bots.search.look_ahead import LookAhead, Trial
from emerald_engine.bots.search.memory import Memory
from emerald_engine.bots.search.simulation import Foresight
from emerald_engine.edition import built_in_edition
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View
from emerald_engine.rules.referee import ruleset_of

SIMULATIONS: Final = {2: 33, 3: 27, 4: 24, 5: 21}  # by the number of players, so that they take as long
FORESIGHT: Final = Foresight(rounds=2, quick_rivals=True, worth_of_lead=WORTH_OF_LEAD)
HEATS: Final = (12, 5, 2)  # the most moves that run in each. They share the simulations equally.
# The chance of winning that a point of rating stands for: against the luck of one simulation with one rival,
# and for all that lies beyond the simulations.
TRUST_IN_RATINGS: Final = 0.005
LASTING_TRUST: Final = 0.001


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
        players, worlds = len(view.seats), self.memory.worlds(view, f"{self.seed}/{view.prompt.id}")
        ahead = LookAhead(worlds, view.you.seat, FORESIGHT)
        # Only public facts decide how long it thinks: a quick answer must not betray its side or its hand.
        if view.prompt.kind == "turn" and view.turn and view.turn.actions_left:
            move = _race(ahead, self.simulations or SIMULATIONS[players], players - 1)
        else:
            move = ahead.trials[0].move
        return replace(move, prompt_id=view.prompt.id)


def _race(ahead: LookAhead, budget: int, rivals: int) -> Move:
    """The worse moves drop out after each heat. Where there are too few moves, some run twice."""

    def merit(trial: Trial) -> float:
        trust = TRUST_IN_RATINGS * rivals / len(trial.results) + LASTING_TRUST
        return fmean(trial.results) - trust * ahead.behind(trial)

    field = [one._replace(results=[]) for one in islice(cycle(ahead.trials), HEATS[0])]
    for heat, most in enumerate(HEATS):
        share = budget // (len(HEATS) - heat)
        del field[max(2, min(most, share)) :]
        ahead.run(field, worlds := max(1, share // len(field)))
        budget -= worlds * len(field)
        field.sort(key=merit, reverse=True)
    return field[0].move
