"""The bot `search`: it tries its most promising moves in games that it deals to fit what it has seen."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from emerald_engine.bots.heuristic import Option, best_move
from emerald_engine.bots.search.memory import Memory
from emerald_engine.bots.search.outlook import chance_of_winning
from emerald_engine.bots.search.shortlist import shortlist
from emerald_engine.edition import built_in_edition
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View
from emerald_engine.rules import referee
from emerald_engine.rules.position import Position
from emerald_engine.rules.referee import ruleset_of

# A simulation costs in proportion to the number of players, so by default they share this many.
SHARED_SIMULATIONS: Final = 200
ROUNDS_AHEAD: Final = 2
TRUST_IN_POLICY: Final = 0.004  # the chance of winning that each point of the policy's price stands for


class SearchBot:
    """`simulations` is the budget for each decision. The same seed and views give the same moves."""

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
        seat = view.you.seat
        worlds = self.memory.worlds(view, f"{self.seed}/{view.prompt.id}")
        budget = self.simulations or SHARED_SIMULATIONS // len(view.seats)
        move = _race(shortlist(next(worlds), seat), seat, worlds, budget)
        return replace(move, prompt_id=view.prompt.id)


def _race(runners: list[Option], seat: int, worlds: Iterator[Position], budget: int) -> Move:
    """Successive halving: all run in the same worlds, so that luck cancels, and the worse half drops out."""
    heats = (len(runners) - 1).bit_length()
    totals, laps = [0.0] * len(runners), 0
    field = list(range(len(runners)))
    for _ in range(heats):
        for _ in range(max(1, budget // heats // len(field))):
            world, laps = next(worlds), laps + 1
            for at in field:
                totals[at] += _simulate(world.fork(), seat, runners[at][1])
        field.sort(key=lambda at: -totals[at] / laps - TRUST_IN_POLICY * runners[at][0])
        del field[(len(field) + 1) // 2 :]
    return runners[field[0]][1]


def _simulate(position: Position, seat: int, move: Move) -> float:
    """Make the move, let the policy play every seat until a later turn of ours starts, and judge that."""
    turns_left, round_seen = ROUNDS_AHEAD, position.round if position.turn_seat == seat else 0
    referee.apply(position, seat, move)
    while position.result is None:
        if position.turn_seat == seat and position.round != round_seen:
            turns_left, round_seen = turns_left - 1, position.round
            if not turns_left:
                return chance_of_winning(position, seat)
        awaited = position.waiting_for[0]
        referee.apply(position, awaited, best_move(position, awaited))
    return (seat in position.result.winners) / len(position.result.winners)
