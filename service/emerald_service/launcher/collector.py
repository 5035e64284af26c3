"""Decides when a web process looks for cyclic garbage.

Python's own schedule suits held polls badly. As many end as begin, so it sees no growth, puts the work off,
and then walks through thousands of live polls at once, while every request waits.
"""

import gc
import sys
import time
from typing import Final

_REQUESTS_A_STEP: Final = 32
_FULL_SHARE: Final = 0.001  # of the time, so that too few requests meet a full collection to move the p99
_LEAST_SECONDS_APART: Final = 10
_MOST_GROWTH: Final = 1.25  # so that a flood of garbage is not left to pile up
_NEVER: Final = 2**30


class Collector:
    """Collects new objects often, which is quick, and all objects as seldom as their number calls for."""

    def __init__(self) -> None:
        gc.set_threshold(gc.get_threshold()[0], _NEVER, _NEVER)
        self._requests = 0
        self._plan(took=0)

    def after_request(self) -> None:
        self._requests += 1
        if self._requests % _REQUESTS_A_STEP:
            return
        if not self._is_full_due():
            gc.collect(0)
            return
        began = time.thread_time()
        gc.collect()
        self._plan(took=time.thread_time() - began)

    def _is_full_due(self) -> bool:
        since = time.monotonic() - self._collected_at
        return since >= _LEAST_SECONDS_APART and (
            since >= self._most_seconds or sys.getallocatedblocks() > self._most_blocks
        )

    def _plan(self, took: float) -> None:
        self._collected_at = time.monotonic()
        self._most_seconds = took / _FULL_SHARE
        self._most_blocks = sys.getallocatedblocks() * _MOST_GROWTH
