"""How long a one-shot command takes, from starting Python to its exit."""

import subprocess
import sys
import time

from benchmarks.games import sensible_moves, start_game
from benchmarks.load import drive
from benchmarks.measuring import HERE, Figure, alternate
from tests.support.environment import EMERALD, clean_environment
from tests.support.server import Server
from tests.support.table import Line

TURNS = 21


def startup(folder):
    # An installed copy has its bytecode cached.
    env = clean_environment(EMERALD_HOME=folder / "home", PYTHONDONTWRITEBYTECODE=None)

    def timed(*command):
        start = time.perf_counter()
        subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
        return (time.perf_counter() - start) * 1000

    with Server(folder) as server:
        table, script = start_game(Line(server.url), 1)
        drive(server.port, [script[: len(script) // 2]])
        seat, _ = sensible_moves(1)[len(script) // 2]
        timed(EMERALD, "join", table.created["url"], "--token", table.tokens[seat])
        times = alternate(
            TURNS,
            status=lambda _: timed(EMERALD, "status"),
            bare=lambda _: timed(
                sys.executable, "-P", HERE / "bare_command.py", f"{server.url}{table.path}/view"
            ),
        )
    peer = "Bare typer and requests program"
    yield Figure("`emerald status`, ms", times["status"], peer, times["bare"])
