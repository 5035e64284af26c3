"""Wakes held polls when what they wait on is written, through one subscriber for each web process.

What a poll waits on is a key, such as a game's: a hash with a `revision`, whose writes are announced on the
channel of the same name.
"""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any, Final

from emerald_engine.words.language import _
from emerald_service import metrics
from emerald_service.logs import log_fault
from emerald_service.problems import Problem
from emerald_service.store.connection import RedisConnection
from emerald_service.store.errors import REDIS_ERRORS, StoreUnavailable

_PERIOD_SECONDS: Final = 5
_RECONNECT_SECONDS: Final = 0.25
_CHECKS_AT_ONCE: Final = 100
_LONG_WAIT_SECONDS: Final = 10
_TICK_SECONDS: Final = 0.1

# The web server sets this for each request: a context in which its argument is called if the client hangs up.
on_hang_up: ContextVar[Callable[[Callable[[], None]], contextlib.AbstractContextManager[object]]] = (
    ContextVar("on_hang_up", default=contextlib.nullcontext)
)


def end_of_wait(seconds: float) -> float:
    """By the monotonic clock. Long waits end together, on a tick, so that the process wakes less often."""
    end = time.monotonic() + seconds
    return end if seconds < _LONG_WAIT_SECONDS else math.ceil(end / _TICK_SECONDS) * _TICK_SECONDS


class Listener:
    """One held poll."""

    def __init__(self) -> None:
        self.is_released = False
        self.revisions: Mapping[str, int] = {}  # of the keys that it waits on, as it last read them
        self.news: set[str] = set()
        self._woken = threading.Event()

    def sleep(self, seconds: float) -> set[str]:
        """Return the keys that may have changed, once there are any. A later change wakes it again."""
        self._woken.wait(seconds)
        self._woken.clear()
        news, self.news = self.news, set()
        return news

    def wake(self, key: str) -> None:
        self.news.add(key)
        self._woken.set()

    def release(self) -> None:
        self.is_released = True
        self._woken.set()


class GameNotifier:
    """A process subscribes only to the keys that it has polls for, so other games cost it nothing."""

    def __init__(self, redis: RedisConnection, most: int) -> None:
        self._redis = redis
        self._most = most
        self._is_released = False
        self._held: set[Listener] = set()
        self._listeners: dict[str, set[Listener]] = {}  # by key; an empty set lingers for the next poll
        self._unchanged: dict[str, int] = {}  # revisions that a poll has read, with no announcement since
        self._lock = threading.Lock()
        self._connection: Any = None
        self._has_started = False

    @contextlib.contextmanager
    def listener(self) -> Iterator[Listener]:
        """It is released when its client hangs up or the web process stops."""
        listener = Listener()
        with self._lock:
            if len(self._held) >= self._most:
                raise Problem(
                    "rate-limited", _("The server holds too many polls. Ask again, or without `wait`.")
                )
            if not self._has_started:  # Not before now: the app is made before the web processes are forked.
                self._has_started = True
                for loop in (self._keep_listening, self._keep_checking):
                    threading.Thread(target=loop, daemon=True).start()
            self._held.add(listener)
            listener.is_released = self._is_released
        try:
            with metrics.HELD_POLLS.track_inprogress(), on_hang_up.get()(listener.release):
                yield listener
        finally:
            self.watch(listener, {})
            self._held.remove(listener)

    def watch(self, listener: Listener, revisions: Mapping[str, int]) -> None:
        """Wait on just these keys. It is woken for any that may have changed since it read that revision."""
        before, listener.revisions = listener.revisions, revisions
        with self._lock:
            for key in before.keys() - revisions.keys():
                self._listeners[key].remove(listener)
            unsubscribed = []
            for key in revisions.keys() - before.keys():
                if key not in self._listeners:
                    unsubscribed.append(key)  # Redis's confirmation will wake it.
                elif self._unchanged.get(key) != revisions[key]:
                    listener.wake(key)
                self._listeners.setdefault(key, set()).add(listener)
            self._unchanged.update((key, revisions[key]) for key in revisions.keys() - listener.news)
            if unsubscribed:
                self._send("SUBSCRIBE", *unsubscribed)

    def release(self) -> None:
        """Let every poll be answered now, and hold no more."""
        self._is_released = True
        for listener in tuple(self._held):
            listener.release()

    def _send(self, *command: object) -> None:
        """With the lock held. If this fails the thread reconnects, and subscribes to everything afresh."""
        if self._connection:
            with contextlib.suppress(*REDIS_ERRORS):
                self._connection.send_command(*command)

    def _keep_listening(self) -> None:
        while not self._is_released:
            with _carrying_on("The subscriber for held polls"), self._subscribed() as connection:
                self._listen(connection)
            time.sleep(_RECONNECT_SECONDS)

    @contextlib.contextmanager
    def _subscribed(self) -> Iterator[Any]:
        connection = self._redis.own_connection()
        try:
            connection.connect()
            with self._lock:
                self._connection = connection
                if self._listeners:
                    self._send("SUBSCRIBE", *self._listeners)
            yield connection
        finally:
            self._connection = None
            connection.disconnect()

    def _listen(self, connection: Any) -> None:
        """Until the connection fails, or a whole period goes by without even the answer to a ping."""
        heard = True
        while heard and not self._is_released:
            heard = False
            self._tidy()
            until = time.monotonic() + _PERIOD_SECONDS
            while (left := until - time.monotonic()) > 0 and connection.can_read(left):
                heard = True
                reply = connection.read_response()
                if reply[0] in (b"message", b"subscribe"):
                    self._wake(reply[1].decode())

    def _tidy(self) -> None:
        with self._lock:
            if idle := [key for key, listeners in self._listeners.items() if not listeners]:
                self._send("UNSUBSCRIBE", *idle)
                for key in idle:
                    del self._listeners[key]
                    self._unchanged.pop(key, None)
            self._send("PING")

    def _keep_checking(self) -> None:
        """An announcement can be lost, and an expiry has none, so the revisions are also compared in turn."""
        while not self._is_released:
            keys = list(self._listeners)
            batches = [keys[at : at + _CHECKS_AT_ONCE] for at in range(0, len(keys) or 1, _CHECKS_AT_ONCE)]
            for batch in batches:
                time.sleep(_PERIOD_SECONDS / len(batches))
                with _carrying_on("The check for held polls"):
                    self._check([key for key in batch if self._listeners.get(key)])

    def _check(self, keys: list[str]) -> None:
        try:
            revisions = self._redis.call_all([("HGET", key, "revision") for key in keys])
        except StoreUnavailable:
            revisions = [-1] * len(keys)  # Each poll then finds out for itself, and tells its client.
        for key, revision in zip(keys, revisions, strict=True):
            for listener in tuple(self._listeners.get(key, ())):
                if listener.revisions.get(key) != int(revision or 0):
                    listener.wake(key)

    def _wake(self, key: str) -> None:
        with self._lock:
            self._unchanged.pop(key, None)
            for listener in self._listeners.get(key, ()):
                listener.wake(key)


@contextlib.contextmanager
def _carrying_on(what: str) -> Iterator[None]:
    """Nothing would start a thread again once it had ended."""
    try:
        yield
    except (StoreUnavailable, *REDIS_ERRORS):
        pass
    except Exception as error:
        log_fault(what, error)
