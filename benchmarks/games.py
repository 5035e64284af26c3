"""Four-player games worked out beforehand by the engine, so that no thinking is done while the clock runs."""

from functools import cache

from benchmarks.load import request
from emerald_engine import Game, standard_edition
from emerald_engine.match import Match
from tests.support.table import Table, as_sent

PLAYERS = 4


@cache
def sensible_moves(seed):
    """Each seat and move of the whole game that `heuristic` plays from this seed."""
    match = Match(Game.new(PLAYERS, seed, edition=standard_edition()), ["heuristic"] * PLAYERS)
    return [(seat, as_sent(move, match.game.prompt_id)) for seat, move in match.steps()]


def start_game(line, seed, moves=None, **options):
    """Start the game on the server. Return its table, and the requests that will make the moves."""
    table = Table([line], PLAYERS, seed=seed, edition="standard", **options)
    path = f"{table.path}/actions"
    moves = sensible_moves(seed) if moves is None else moves
    return table, [request("POST", path, move, table.tokens[seat]) for seat, move in moves]
