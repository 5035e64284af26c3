"""The best few moves for an open prompt."""

from collections.abc import Callable
from typing import Final

from emerald_engine.bots.search.look_ahead import LookAhead
from emerald_engine.bots.search.memory import Memory
from emerald_engine.bots.search.simulation import Foresight
from emerald_engine.choices.walk import asked
from emerald_engine.coach.facts import explain
from emerald_engine.model.advice import Advice
from emerald_engine.model.components import Edition
from emerald_engine.model.view import View

MOVES: Final = 3
SHARED_WORLDS: Final = 6  # Each costs in proportion to the number of players.


def hint(view: View, edition: Edition, pause: Callable[[], object] = lambda: None) -> list[Advice]:
    """The network's favourite moves, the best first. The same position always gets the same hint.

    It calls `pause` every millisecond or two, so that a server can let other requests run.
    Raises `IllegalMove` if the view has no prompt, and `InvalidOption` if it is of another edition.
    """
    position, seat = asked(view, edition)
    ahead = LookAhead(Memory(position.ruleset).worlds(view, "hint"), seat, Foresight(), pause)
    field = ahead.trials[:MOVES]
    ahead.run(field, SHARED_WORLDS // len(view.seats))
    hints = []
    for chance, trial in ahead.ranked(field):
        move, why = explain(view, edition, trial.move)
        hints.append(Advice(move, round(chance, 3), why))
        pause()
    return hints
