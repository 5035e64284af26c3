"""`make bench`: measure the named rows, or all of them, and print a Markdown table."""

import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import (
    coach_rows,
    command_rows,
    competition_rows,
    contest_rows,
    engine_rows,
    env_rows,
    greedy_rows,
    http_rows,
    kept_rows,
    page_rows,
    poll_rows,
    size_rows,
)
from benchmarks.measuring import Figure
from emerald_service.launcher.own_redis import find_redis

ROWS = {
    "play": engine_rows.play,
    "copy": engine_rows.copy,
    "env": env_rows.steps,
    "moves": http_rows.moves,
    "views": http_rows.views,
    "page": page_rows.page,
    "greedy": greedy_rows.greedy,
    "polls": poll_rows.polls,
    "many-polls": poll_rows.many_polls,
    "stored": kept_rows.stored,
    "rounds": size_rows.rounds,
    "memory": kept_rows.memory,
    "startup": command_rows.startup,
    "hint": coach_rows.hint,
    "review": coach_rows.review,
    "search": competition_rows.search,
    "tournament": competition_rows.tournament,
    "contest": contest_rows.contest,
}


def main(names):
    if unknown := set(names) - set(ROWS):
        sys.exit(f"No such row: {', '.join(sorted(unknown))}. The rows are: {', '.join(ROWS)}.")
    started = time.monotonic()
    print(f"{_machine()}.\n")
    print(Figure.HEADING, flush=True)
    for name in names or ROWS:
        with tempfile.TemporaryDirectory(prefix="bench-") as folder:
            for line in ROWS[name](Path(folder)):
                print(line, flush=True)
    print(f"\nMeasured in {time.monotonic() - started:.0f} s.")


def _machine():
    redis = re.search(r"v=(\S+)", subprocess.check_output([find_redis(), "--version"], text=True))[1]
    return f"{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}, Redis {redis}"


if __name__ == "__main__":
    main(sys.argv[1:])
