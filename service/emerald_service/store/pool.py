"""Connections to one Redis server.

With redis-py's own client and pool, a move or a view takes about a quarter more CPU.
"""

import queue
import time
from collections.abc import Sequence
from copy import copy
from typing import Any, Final

from hiredis import pack_command
from redis import ConnectionPool
from redis.exceptions import ConnectionError, ResponseError

from emerald_service.store.batching import Batcher

Command = tuple[Any, ...]
_TRUSTED_FOR_SECONDS: Final = 0.1


class Pool:
    """`size` connections made as `recipe` says, each opened when needed. A caller waits `timeout` for one."""

    def __init__(self, recipe: ConnectionPool, size: int, timeout: float) -> None:
        self.recipe = recipe
        self._timeout = timeout
        self._batcher = Batcher(self._send)
        self._free: queue.LifoQueue[tuple[Any, float]] = queue.LifoQueue()
        for _ in range(size):
            self._free.put((None, 0))

    def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """Send one or more commands together, and return their replies."""
        return unless_refused(self._batcher.exchange(list(map(pack_command, commands))))

    def _send(self, commands: list[bytes]) -> list[Any]:
        """A refusal stands in the place of its reply, since it is no concern of the other callers."""
        try:
            connection, last_used = self._free.get(timeout=self._timeout)
        except queue.Empty:
            raise ConnectionError("No connection came free.") from None
        try:
            if connection is None:
                connection = connection_from(self.recipe)
            elif time.monotonic() - last_used > _TRUSTED_FOR_SECONDS and _was_closed(connection):
                connection.disconnect()  # Sending opens it again.
            connection.send_packed_command([b"".join(commands)], check_health=False)
            replies = [_reply_or_refusal(connection) for _ in commands]
            if any(isinstance(reply, ResponseError) for reply in replies):
                connection.disconnect()  # After a failover, the same address may lead to the new primary.
            return replies
        except BaseException:
            if connection:
                connection.disconnect()  # A reply may be left unread.
            connection = None
            raise
        finally:
            self._free.put((connection, time.monotonic()))

    def close(self) -> None:
        """Close the connections that are not in use. They open again when they are needed."""
        for connection, _ in list(self._free.queue):
            if connection:
                connection.disconnect()


def connection_from(recipe: ConnectionPool) -> Any:
    return recipe.connection_class(**recipe.connection_kwargs)


def unless_refused(replies: list[Any]) -> list[Any]:
    for reply in replies:
        if isinstance(reply, Exception):
            raise copy(reply)  # The original's traceback would hold this frame, which holds the original.
    return replies


def _reply_or_refusal(connection: Any) -> Any:
    try:
        return connection.read_response()
    except ResponseError as refusal:
        return copy(refusal)


def _was_closed(connection: Any) -> bool:
    try:
        return bool(connection.can_read())
    except ConnectionError:
        return True
