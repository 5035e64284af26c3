"""Lets requests that need Redis at the same moment share a round trip, which saves both ends CPU."""

import threading
import time
from collections.abc import Callable
from copy import copy
from typing import Any, Final

from redis.exceptions import ConnectionError, RedisError

_FULL: Final = 64  # commands, so that nobody waits for a long run of other callers' replies


class _Batch:
    def __init__(self) -> None:
        self.commands: list[bytes] = []
        self.replies: list[Any] | None = None
        self.failure: RedisError = ConnectionError("The caller that was sending this was interrupted.")
        self.done = threading.Event()


class Batcher:
    """`send` takes packed commands, and returns a reply for each."""

    def __init__(self, send: Callable[[list[bytes]], list[Any]]) -> None:
        self._send = send
        self._lock = threading.Lock()
        self._open: _Batch | None = None

    def exchange(self, commands: list[bytes]) -> list[Any]:
        """The commands stay together and in order. If the round trip fails, it fails for all who share it."""
        with self._lock:
            batch = earlier = self._open
            if batch is None or len(batch.commands) + len(commands) > _FULL:
                batch = self._open = _Batch()
            start = len(batch.commands)
            batch.commands += commands
        if batch is not earlier:
            self._lead(batch)
        else:
            batch.done.wait()
        if batch.replies is None:
            raise copy(batch.failure)
        return batch.replies[start : start + len(commands)]

    def _lead(self, batch: _Batch) -> None:
        try:
            self._gather(batch)
            batch.replies = self._send(batch.commands)
        except RedisError as error:
            # Only copies are kept or raised: a traceback would hold the request in a reference cycle.
            batch.failure = copy(error)
        finally:
            batch.done.set()

    def _gather(self, batch: _Batch) -> None:
        try:
            time.sleep(0)  # Those who are ready to run can join. It does not wait for any others.
        finally:
            with self._lock:
                if self._open is batch:
                    self._open = None
