"""Processes for work that would keep a core busy. They give way to all others on the machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class Processes:
    """Up to `most` of them, started when first needed."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def run(self, function: Callable[..., T], *arguments: object) -> T:
        return self.finished(function, *arguments).result()

    def finished(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """The call, once it has returned or raised. If its process is killed, this raises instead."""
        with self._lock:
            context = multiprocessing.get_context("spawn")
            pool = self._pool = self._pool or ProcessPoolExecutor(self._most, context, _start_process)
        try:
            call = pool.submit(function, *arguments)
            if isinstance(error := call.exception(), BrokenExecutor):
                raise error
        except BrokenExecutor:
            if self._pool is pool:  # The job is tried again, in a new process.
                self._pool = None
            raise
        return call


def _start_process() -> None:
    def end_with_the_worker() -> None:
        if worker := multiprocessing.parent_process():
            worker.join()
            os._exit(0)

    os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the worker, which lets a call end.
    threading.Thread(target=end_with_the_worker, daemon=True).start()
