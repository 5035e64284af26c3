"""Connections to one Redis server.

redis-py's own client and pool take about four times the CPU for a command, and a move makes two.
"""

import threading
import time
from collections.abc import Sequence
from typing import Any, Final

from redis import ConnectionPool
from redis.exceptions import ConnectionError

_TRUSTED_FOR_SECONDS: Final = 0.1


class Pool:
    """Makes connections as `recipe` says. A caller waits up to `timeout` for one of `size` to be free."""

    def __init__(self, recipe: ConnectionPool, size: int, timeout: float) -> None:
        self.recipe = recipe
        self._places = threading.Semaphore(size)
        self._timeout = timeout
        self._idle: list[tuple[Any, float]] = []

    def exchange(self, commands: Sequence[Sequence[object]]) -> list[Any]:
        """Send the commands together, and return their replies."""
        if not self._places.acquire(timeout=self._timeout):
            raise ConnectionError("No connection came free.")
        try:
            connection = self._take()
            try:
                connection.send_packed_command(connection.pack_commands(commands), check_health=False)
                replies = [connection.read_response() for _ in commands]
            except BaseException:
                connection.disconnect()  # A reply may be left unread.
                raise
            self._idle.append((connection, time.monotonic()))
            return replies
        finally:
            self._places.release()

    def _take(self) -> Any:
        try:
            connection, last_used = self._idle.pop()
        except IndexError:
            return connection_from(self.recipe)
        if time.monotonic() - last_used > _TRUSTED_FOR_SECONDS and _was_closed(connection):
            connection.disconnect()  # It connects again when next used.
        return connection


def connection_from(recipe: ConnectionPool) -> Any:
    return recipe.connection_class(**recipe.connection_kwargs)


def _was_closed(connection: Any) -> bool:
    try:
        return bool(connection.can_read())
    except ConnectionError:
        return True
