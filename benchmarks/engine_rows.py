"""The engine beside other game engines, each stint in a process of its own."""

import subprocess
import sys

from benchmarks.measuring import HERE, PEERS, TURNS, Figure, alternate


def play(_folder):
    # The machine's speed drifts by more than the engines differ, so this row takes more turns.
    rates = _stints("play", 11, "emerald", "catanatron", "gin_rummy")
    work = "Random play, decisions/s"
    yield Figure(work, rates["emerald"], "Catanatron", rates["catanatron"])
    yield Figure(work, rates["emerald"], "OpenSpiel gin_rummy (C++)", rates["gin_rummy"])


def copy(_folder):
    rates = _stints("copy", TURNS, "emerald", "catanatron")
    yield Figure("`Game.copy` in mid-game, copies/s", rates["emerald"], "Catanatron", rates["catanatron"])


def _stints(work, turns, *engines):
    def contender(engine):
        python = sys.executable if engine == "emerald" else PEERS / "bin" / "python"
        command = [python, "-P", HERE / "engine_work.py", engine, work]
        return lambda turn: float(subprocess.check_output([*command, str(1 + turn * 10_000)]))

    return alternate(turns, **{engine: contender(engine) for engine in engines})
