"""A class's contest in the sandbox, beside the same games with none."""

import json
import subprocess
import time

from benchmarks.measuring import Figure
from tests.support.environment import EMERALD, clean_environment

ENTRANTS = 40
BOT = """\
import random


class MyBot:
    def decide(self, view):
        return random.choice(view.prompt.moves)
"""


def contest(folder, entrants=ENTRANTS):
    """Each side is thousands of processes and several minutes, so each is timed once."""
    (folder / "in").mkdir()
    for number in range(entrants):
        (folder / "in" / f"student-{number}.py").write_text(BOT)
    games = entrants * (entrants - 1)

    def timed(out, *options):
        line = [
            EMERALD,
            "arena",
            "in",
            f"--games={games}",
            "--seed=bench",
            f"--out={out}",
            "--json",
            *options,
        ]
        start = time.perf_counter()
        printed = subprocess.check_output(
            line, cwd=folder, env=clean_environment(PYTHONDONTWRITEBYTECODE=None)
        )
        return time.perf_counter() - start, json.loads(printed)["bots"]

    (sandboxed, results), (trusted, same) = timed("sandboxed"), timed("trusted", "--trust")
    assert results == same and not any(bot["faults"] for bot in results)
    work = f"A round robin of {entrants} sandboxed bots, {games:,} games, s"
    yield Figure(work, [sandboxed], "The same with `--trust`", [trusted])
