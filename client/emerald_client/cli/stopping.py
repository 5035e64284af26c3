"""For commands that must tidy up, however they are stopped."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stopped_as_by_ctrl_c() -> Iterator[None]:
    """SIGTERM and a closed terminal raise KeyboardInterrupt too."""
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    # Under nohup, SIGHUP stays ignored.
    before = {stop: signal.getsignal(stop) for stop in stops if signal.getsignal(stop) is not signal.SIG_IGN}
    for stop in before:
        signal.signal(stop, _interrupt)
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)


def _interrupt(stop: int, _frame: object) -> None:
    # A closing terminal sends SIGHUP twice, and the second must not cut the tidying short.
    if stop == getattr(signal, "SIGHUP", None):
        signal.signal(stop, lambda *_: None)
    raise KeyboardInterrupt
