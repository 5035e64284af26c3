"""Bots to measure `heuristic` and an edition against, for `emerald arena scripts/tuning/rivals.py:CLASS`."""

from operator import itemgetter

from emerald_engine import Edition, Game, Move, View
from emerald_engine.bots.heuristic import best_move, options
from emerald_engine.model.moves import MoveMarkers
from emerald_engine.model.vocabulary import split_target
from emerald_engine.rules.position import Position


class _Barred:
    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.edition, self.seat = edition, seat

    def position(self, view: View) -> Position:
        return Game.sample(view, "", self.edition)._position


class NoGameCards(_Barred):
    """`heuristic`, playing as if every stack were blocked to it alone. It wastes no cubes there."""

    def decide(self, view: View) -> Move:
        position = self.position(view)
        places = list(position.open_places)
        places[self.seat] = {at: id for at, id in places[self.seat].items() if split_target(at)[0] != "stack"}
        position.open_places = tuple(places)
        return best_move(position, self.seat)


class NoMarkers(_Barred):
    """`heuristic`, with its next best move whenever it would move a marker."""

    def decide(self, view: View) -> Move:
        allowed = [one for one in options(self.position(view), self.seat) if type(one[1]) is not MoveMarkers]
        return max(allowed, key=itemgetter(0))[1]
