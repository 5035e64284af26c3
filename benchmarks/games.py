"""Four-player games worked out beforehand by the engine, so that no thinking is done while the clock runs."""

from functools import cache

from benchmarks.load import request
from emerald_engine import Game, standard_edition
from tests.support.table import Table, choose

PLAYERS = 4


@cache
def sensible_moves(seed):
    """Each seat and move of the whole game that `heuristic` plays from this seed."""
    game, moves = Game.new(PLAYERS, seed, edition=standard_edition()), []
    while game.result is None:
        seat = game.waiting_for[0]
        moves.append((seat, choose(game.view(seat), seed)))
        game.apply(*moves[-1])
    return moves


def start_game(line, seed, moves=None, query="", gzip=False, **options):
    """Start the game on the server. Return its table, and the requests that will make the moves."""
    table = Table([line], PLAYERS, seed=seed, edition="standard", **options)
    path = f"{table.path}/actions{query}"
    moves = sensible_moves(seed) if moves is None else moves
    return table, [request("POST", path, move, table.tokens[seat], gzip=gzip) for seat, move in moves]
