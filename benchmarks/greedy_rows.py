"""How long a move takes while another client does something costly in a loop, on the same web process."""

import contextlib
import itertools
import multiprocessing
import time
from functools import partial
from statistics import median

from benchmarks.games import start_game
from benchmarks.load import Connection, drive, request
from benchmarks.measuring import Figure, alternate
from tests.support.server import Server
from tests.support.table import Line, Table

TURNS = 3
MOVES_A_STINT = 100
# So that moves arrive at any point of the other client's requests, and not only just after one.
PAUSE_SECONDS = 0.003


def greedy(folder):
    with Server(folder, workers=1) as server:
        line = Line(server.url)
        moves = (move for seed in itertools.count(2) for move in start_game(line, seed)[1])
        loads = {name: partial(_in_a_loop, server.port, *load) for name, load in _loads(server, line).items()}
        loads[""] = contextlib.nullcontext
        times = alternate(TURNS, **{name: moving_beside(server, moves, load) for name, load in loads.items()})
    usual = times.pop("")
    worst = max(times, key=lambda name: median(times[name]))
    yield Figure(f"One move while another client {worst} (the worst), ms", times[worst], "Alone", usual)


def _loads(server, line):
    """What the other client sends, and the status that it is answered with."""
    finished, script = start_game(line, 1)
    drive(server.port, [script])
    playing, talkative = Table([line], 2, hints=True), Table([line], 2)
    while line.send("POST", f"{talkative.path}/messages", {"text": "x" * 90}, token=talkative.tokens[0]).ok:
        pass

    def markers(arrows):
        return [
            request("POST", f"{playing.path}/actions/move-markers", {"arrows": arrows}, playing.tokens[0])
        ]

    replays = [request("GET", f"{finished.path}/replay?at={at}&events_after=0") for at in range(len(script))]
    awaited = playing.tokens[playing.view(0).waiting_for[0]]
    setup = {"decks": [["purse"] * 195] * 5}
    return {
        "sends 40,000 arrows": (markers([0] * 40_000), 413),
        "sends 100 arrows, the last of them bad": (
            markers([{"card": "purse", "track": "war"}] * 99 + [{}]),
            422,
        ),
        "reads `/scores`": ([request("GET", f"{finished.path}/scores")], 200),
        "reads `/replay`": (replays, 200),
        "reads a view with 1,000 messages": ([request("GET", f"{talkative.path}/view?events_after=0")], 200),
        "asks for hints": ([request("GET", f"{playing.path}/hint", token=awaited)], 200),
        "lists 100 games": ([request("GET", "/v1/games?limit=100")], 200),
        "creates games of five bots": (
            [request("POST", "/v1/games", {"players": 5, "bots": ["heuristic"] * 5})],
            201,
        ),
        "creates games with the largest `setup`": (
            [request("POST", "/v1/games", {"players": 5, "setup": setup})],
            201,
        ),
    }


def moving_beside(server, moves, load):
    """A contender that gives the mean time of a move. A median would hide the moves that had to wait."""
    connection = Connection(server.port)

    def stint(turn):
        requests, total = list(itertools.islice(moves, MOVES_A_STINT)), 0
        with load():
            for move in requests:
                time.sleep(PAUSE_SECONDS)
                total += connection.timed(move)
        return total / len(requests)

    return stint


@contextlib.contextmanager
def _in_a_loop(port, requests, status):
    started, enough = multiprocessing.Event(), multiprocessing.Event()
    process = multiprocessing.Process(target=_send, args=(port, requests, status, started, enough))
    process.start()
    try:
        assert started.wait(20), "The other client was not answered as expected."
        yield
    finally:
        enough.set()
        process.join()
    assert process.exitcode == 0


def _send(port, requests, status, started, enough):
    connection = Connection(port, status)
    for one in itertools.islice(itertools.cycle(requests), 100_000):
        connection.timed(one)
        started.set()
        if enough.is_set():
            return
