"""Keeps one request's long work from holding up the others. A process runs only one at a time."""

import contextlib
import time
from collections.abc import Iterable, Iterator
from typing import Final, TypeVar

T = TypeVar("T")

_STRETCH_SECONDS: Final = 0.0003
# gevent looks at its sockets only during a sleep that is longer than zero.
_PAUSE_SECONDS: Final = 1e-6
_LONG_SECONDS: Final = 0.001


def give_way() -> None:
    """Let the requests that have arrived meanwhile run."""
    time.sleep(_PAUSE_SECONDS)


def paced(items: Iterable[T]) -> Iterator[T]:
    """Pauses whenever making and using the items has taken about half as long as a move."""
    pause_at = time.monotonic() + _STRETCH_SECONDS
    for item in items:
        yield item
        if time.monotonic() > pause_at:
            give_way()
            pause_at = time.monotonic() + _STRETCH_SECONDS


@contextlib.contextmanager
def giving_way(long: float = _LONG_SECONDS) -> Iterator[None]:
    """For work that cannot pause: if it takes over `long` seconds, other requests get as long afterwards."""
    began = time.thread_time()
    try:
        yield
    finally:
        if (took := time.thread_time() - began) > long:
            time.sleep(took)
