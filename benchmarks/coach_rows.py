"""How long a hint takes over HTTP, and how much CPU the review of a game takes."""

import time

from benchmarks.games import sensible_moves
from benchmarks.load import Connection, request
from benchmarks.measuring import Figure
from emerald_engine import Game, coach
from emerald_engine.match import Match
from tests.support.server import Server
from tests.support.table import Line, Table

REVIEWED_GAMES = 7


def hint(folder):
    hints = []
    with Server(folder, workers=1, with_worker=False) as server:
        table = Table([Line(server.url)], 4, seed=1, edition="standard", hints=True)
        connection = Connection(server.port)
        for seat, move in sensible_moves(1):
            hints.append(connection.timed(request("GET", f"{table.path}/hint", token=table.tokens[seat])))
            table.move(seat, move)
    yield Figure("The slowest hint of a game, ms", [max(hints)])


def review(folder):
    seconds = []
    for seed in range(REVIEWED_GAMES):
        match = Match(Game.new(2, seed), ["heuristic"] * 2)
        match.play()
        record, began = match.record(), time.process_time()
        for seat in range(2):
            coach.review(record, seat)
        seconds.append(time.process_time() - began)
    yield Figure(f"The slowest review of {REVIEWED_GAMES} two-player games, s of CPU", [max(seconds)])
