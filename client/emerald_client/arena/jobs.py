"""Spreads games over this machine's cores, and leaves no process behind however it ends."""

import atexit
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Any, Final, NamedTuple, TypeVar
from weakref import WeakSet

from emerald_client.arena.game import close_kept_drivers
from emerald_client.arena.plan import Conditions, Fixture

Done = TypeVar("Done")
Work = Callable[[Conditions, Fixture], Done]

# Windows can wait on 63 handles at once, and the pool needs two for itself.
_MOST_JOBS_ON_WINDOWS: Final = 61


class Jobs(NamedTuple):
    """Somewhere to play games. It is given no more than `room` at a time."""

    submit: Callable[[Work[Any], Fixture], Future[Any]]
    room: int

    def map(
        self,
        work: Work[Done],
        fixtures: Iterable[Fixture],
        known: Callable[[Fixture], Done | None] | None = None,
    ) -> Iterator[tuple[Fixture, Done]]:
        """Each fixture with its result, as soon as that is done or `known`.

        Submissions play one game of a deal at a time, or two sandboxes could signal through a lock on a file.
        """
        next_on_deal: dict[str, list[Fixture]] = {}
        waiting, running = iter(fixtures), dict[Future[Done], Fixture]()
        while True:
            while len(running) < self.room and (fixture := next(waiting, None)):
                if known and (done := known(fixture)):
                    yield fixture, done
                elif fixture.deal in next_on_deal:
                    next_on_deal[fixture.deal].append(fixture)
                else:
                    if any(one.submission for one in fixture.entrants):
                        next_on_deal[fixture.deal] = []
                    running[self.submit(work, fixture)] = fixture
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield (ended := running.pop(future)), future.result()
                if held := next_on_deal.pop(ended.deal, None):
                    running[self.submit(work, held[0])] = held[0]
                    next_on_deal[ended.deal] = held[1:]


def jobs_for(jobs: int | None, games: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(jobs or cores, games, _MOST_JOBS_ON_WINDOWS if sys.platform == "win32" else games)


@contextmanager
def in_this_process(conditions: Conditions) -> Iterator[Jobs]:
    def submit(work: Work[Done], fixture: Fixture) -> Future[Done]:
        future = Future[Done]()
        future.set_result(work(conditions, fixture))
        return future

    try:
        yield Jobs(submit, 1)
    finally:
        close_kept_drivers()


@contextmanager
def in_processes(conditions: Conditions, jobs: int) -> Iterator[Jobs]:
    # The lifeline closes when this process is done with its jobs, and also when it is killed.
    lifeline, held_end = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), _begin, (conditions, lifeline.recv)
    )

    submitted = WeakSet[Future[Any]]()

    def submit(work: Work[Done], fixture: Fixture) -> Future[Done]:
        starting = len(multiprocessing.active_children()) < jobs
        # A job that starts now inherits this, and so leaves Ctrl-C to this process.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN if starting else signal.getsignal(signal.SIGINT))
        try:
            submitted.add(future := pool.submit(_do, work, fixture))
            return future
        finally:
            signal.signal(signal.SIGINT, before)

    with pool, lifeline, held_end:
        yield Jobs(submit, 2 * jobs)
        if all(future.done() for future in submitted):
            # With no game to break off, the bots get an orderly end.
            pool.shutdown()


_conditions: Conditions  # in a job's process


def _begin(conditions: Conditions, hear_parent: Callable[[], object]) -> None:
    global _conditions
    _conditions = conditions

    def follow_the_parent() -> None:
        with suppress(EOFError, OSError):
            hear_parent()
        # Each bot's guard then ends it, as when the command is killed.
        os._exit(1)

    atexit.register(close_kept_drivers)
    Thread(target=follow_the_parent, daemon=True).start()


def _do(work: Work[Done], fixture: Fixture) -> Done:
    return work(_conditions, fixture)
