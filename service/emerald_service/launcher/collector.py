"""Decides when a web process looks for cyclic garbage.

Python's own schedule suits held polls badly. As many end as begin, so it sees no growth, puts the work off,
and then walks through thousands of live polls at once, while every request waits.
"""

import gc
import time
from typing import Final

_REQUESTS_A_STEP: Final = 32
_FULL_SHARE: Final = 0.001  # of the time, so that too few requests meet a full collection to move the p99
_LEAST_SECONDS_APART: Final = 10
_NEVER: Final = 2**30


class Collector:
    """Collects new objects often, which is quick, and all objects as seldom as their number calls for."""

    def __init__(self) -> None:
        gc.set_threshold(gc.get_threshold()[0], _NEVER, _NEVER)
        self._requests = 0
        self._full_at = time.monotonic() + _LEAST_SECONDS_APART

    def after_request(self) -> None:
        self._requests += 1
        if self._requests % _REQUESTS_A_STEP:
            return
        if time.monotonic() < self._full_at:
            gc.collect(0)
            return
        began = time.thread_time()
        gc.collect()
        took = time.thread_time() - began
        self._full_at = time.monotonic() + max(_LEAST_SECONDS_APART, took / _FULL_SHARE)
