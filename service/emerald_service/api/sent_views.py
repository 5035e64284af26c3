"""Views that this process has lately sent, so that the caller's next one can go as a delta.

Losing one costs only bytes: the next view then goes whole.
"""

from collections import OrderedDict
from typing import Final
from wsgiref.types import WSGIEnvironment

from emerald_protocol.deltas import name_of

_MOST_BYTES: Final = 16_000_000
_LARGEST: Final = 128_000  # so that one caller's long logs do not push out everyone else's views

Key = tuple[str, str, str]


class SentViews:
    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._views: OrderedDict[Key, bytes] = OrderedDict()
        self._room = most_bytes

    def exchange(self, environ: WSGIEnvironment, body: bytes) -> bytes | None:
        """Keep this view in place of the one that the request names, and return that one if it was kept."""
        # Only for the same caller. Anyone else could learn a seat's secrets by trying the hashes of guesses.
        caller = environ.get("HTTP_AUTHORIZATION", ""), environ.get("HTTP_EMERALD_INVITE", "")
        earlier = self._take((*caller, environ["HTTP_AVAILABLE_DICTIONARY"]))
        if len(body) <= _LARGEST:
            # A copy, since the encoder's own bytes take up to half as much room again as they hold.
            self._keep((*caller, name_of(body)), bytes(memoryview(body)))
        return earlier

    def _take(self, key: Key) -> bytes | None:
        body = self._views.pop(key, None)
        self._room += _size(key, body) if body else 0
        return body

    def _keep(self, key: Key, body: bytes) -> None:
        self._take(key)
        self._views[key] = body
        self._room -= _size(key, body)
        while self._room < 0:
            self._take(next(iter(self._views)))


def _size(key: Key, body: bytes) -> int:
    return len(body) + sum(map(len, key))
