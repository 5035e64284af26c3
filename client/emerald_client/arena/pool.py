"""Spreads a match over the cores, and leaves no process behind however it ends."""

import atexit
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Final

from emerald_client.arena.game import PlayedGame, play_game
from emerald_client.arena.plan import Plan
from emerald_client.bot_runner.drivers import Driver
from emerald_client.bot_runner.spec import driver_for

_BATCHES_A_JOB: Final = 500
# Windows can wait on 63 handles at once, and the pool needs two for itself.
_MOST_JOBS_ON_WINDOWS: Final = 61

# In a job's process: plays the game of that number.
_play: Callable[[int], PlayedGame]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def jobs_for(jobs: int, games: int) -> int:
    return min(jobs, games, _MOST_JOBS_ON_WINDOWS if sys.platform == "win32" else jobs)


def play_match(plan: Plan, jobs: int) -> Generator[PlayedGame, None, None]:
    """The plan's games, in its order. Raises `UnusableBot` or `InvalidOption` before the first."""
    plan.new_game(plan.games - 1)
    if plan.records:
        plan.records.mkdir(parents=True, exist_ok=True)
    drivers, jobs = _drivers(plan), jobs_for(jobs, plan.games)
    try:
        for driver in drivers:
            driver.check()
        if jobs == 1:
            yield from map(partial(play_game, plan, drivers), range(plan.games))
            return
    finally:
        _close(drivers)
    yield from _in_processes(plan, jobs)


def _in_processes(plan: Plan, jobs: int) -> Generator[PlayedGame, None, None]:
    numbers, size = range(plan.games), 1 + plan.games // (jobs * _BATCHES_A_JOB)
    # The lifeline closes when this process is done with its jobs, and also when it is killed.
    lifeline, held_end = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _begin, (plan, lifeline.recv))
    with pool, lifeline, held_end:
        # Jobs inherit this while they start, so that an early Ctrl-C does not make each print a traceback.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            # Not `map`: it cancels what is left, which Python 3.11 trips over when the jobs then exit.
            batches = [pool.submit(_play_batch, numbers[at : at + size]) for at in numbers[::size]]
        finally:
            signal.signal(signal.SIGINT, before)
        for batch in batches:
            yield from batch.result()
        pool.shutdown()


def _begin(plan: Plan, hear_parent: Callable[[], object]) -> None:
    global _play
    drivers = _drivers(plan)
    _play = partial(play_game, plan, drivers)

    def leave(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        _close(drivers)
        os._exit(1)

    def follow_the_parent() -> None:
        with suppress(EOFError, OSError):
            hear_parent()
        # By a signal, so that the game stops first and cannot restart a bot that has just been closed.
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGTERM, leave)
    atexit.register(_close, drivers)
    Thread(target=follow_the_parent, daemon=True).start()


def _play_batch(numbers: range) -> list[PlayedGame]:
    return list(map(_play, numbers))


def _drivers(plan: Plan) -> list[Driver]:
    return [driver_for(spec, plan.limits) for spec in plan.schedule.specs]


def _close(drivers: Sequence[Driver]) -> None:
    for driver in drivers:
        driver.close()
