"""One POST to a stranger's server: no redirect, no proxy, no reading of its reply's body, and a deadline."""

import contextlib
import re
import socket
import ssl
import threading
import time
from collections.abc import Mapping
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple

from werkzeug.http import parse_date

from emerald_service.accounts.webhooks import Receiver

_tls = cache(ssl.create_default_context)


class Answer(NamedTuple):
    status: int | None  # None if there was no reply in time
    retry_after: float = 0  # in seconds


def post(receiver: Receiver, headers: Mapping[str, str], body: bytes, seconds: float) -> Answer:
    give_up = time.monotonic() + seconds
    connection = (
        HTTPSConnection(receiver.host, receiver.port, timeout=seconds, context=_tls())
        if receiver.is_https
        else HTTPConnection(receiver.host, receiver.port, timeout=seconds)
    )
    headers = {"Content-Type": "application/json", "User-Agent": "study-in-emerald", **headers}
    with contextlib.suppress(OSError, HTTPException), contextlib.closing(connection):
        connection.connect()
        # A socket's timeout starts afresh with each byte, so it cannot stop a reply that trickles.
        deadline = threading.Timer(give_up - time.monotonic(), _cut, [connection.sock])
        deadline.start()
        try:
            connection.request("POST", receiver.path, body, headers)
            with connection.getresponse() as reply:
                return Answer(reply.status, _seconds_in(reply.getheader("Retry-After", "")))
        finally:
            deadline.cancel()
    return Answer(None)


def _seconds_in(retry_after: str) -> float:
    """It is a number of seconds, which Discord may give with a fraction, or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    return date.timestamp() - time.time() if (date := parse_date(retry_after)) else 0


def _cut(connection: socket.socket) -> None:
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
