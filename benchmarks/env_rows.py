"""The PettingZoo environment beside PettingZoo's own chess, each stint in a process of its own."""

import subprocess
import sys

from benchmarks.measuring import HERE, PEERS, TURNS, Figure, alternate


def steps(_folder):
    def contender(python, name):
        command = [python, "-P", HERE / "env_work.py", name]
        return lambda turn: float(subprocess.check_output([*command, str(turn * 100_000)]).split()[-1])

    ours, chess = contender(sys.executable, "emerald"), contender(PEERS / "bin" / "python", "chess")
    rates = alternate(TURNS, ours=ours, chess=chess)
    yield Figure("PettingZoo environment, steps/s", rates["ours"], "`chess_v6`", rates["chess"])
