"""gunicorn with gevent, set up for many held polls and a prompt, clean stop.

What gunicorn calls a worker is a web process here: "the worker" is the process that does background jobs.
"""

import contextlib
import gc
import json
import logging
import os
import re
import socket
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import quote
from wsgiref.types import WSGIApplication

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.ggevent import GeventWorker
from prometheus_client import multiprocess

from emerald_service.games.pacing import give_way
from emerald_service.store.notifications import on_hang_up

_FEWEST_CONNECTIONS = 4000
_GRACE_SECONDS = 10
_READABLE = 1
# A garbage collection stops the process while it walks through the held polls. With these thresholds the
# collections of new objects are frequent and so stay small, and those of all objects are rare.
_COLLECT_EVERY = 200, 10, 1000
_LONGEST_REQUEST_LINE = 4094
_MOST_HEADERS = 100
_LONGEST_HEADER = 8190
# gunicorn's own words may quote a header, and so a token.
_MALFORMED = "malformed", "The request is not HTTP that this server can read."
_REFUSALS = {
    414: ("too-large", f"The limit is {_LONGEST_REQUEST_LINE} bytes for the method, the path and the query."),
    431: ("too-large", f"The limit is {_MOST_HEADERS} headers of {_LONGEST_HEADER} bytes each."),
    500: ("internal", "The server failed, and has logged where. Tell its operator."),
}


class WebServer(BaseApplication):  # type: ignore[misc]
    """Serves `app` on the listening descriptor, from web processes forked from this gevent-patched one.

    Each calls `on_ready` when it is up, and `on_stop` when it has stopped taking connections.
    It takes enough connections for `held_polls`.
    """

    def __init__(
        self,
        app: WSGIApplication,
        listener: int,
        processes: int,
        *,
        on_ready: Callable[[], object],
        on_stop: Callable[[], object],
        held_polls: int = 0,
        access_log: bool = False,
    ) -> None:
        self.on_stop = on_stop
        self._app = app
        self._config = {
            "bind": f"fd://{listener}",
            "workers": processes,
            "worker_class": _WebProcess,
            # A client that polls may well keep a second connection, for its moves.
            "worker_connections": max(_FEWEST_CONNECTIONS, 2 * held_polls),
            "limit_request_line": _LONGEST_REQUEST_LINE,
            "limit_request_fields": _MOST_HEADERS,
            "limit_request_field_size": _LONGEST_HEADER,
            "preload_app": True,
            # Longer than common proxies keep an idle connection, so that they close it first.
            "keepalive": 75,
            "graceful_timeout": _GRACE_SECONDS,
            # Whom to believe about the client's address and scheme is the service's own setting.
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "logger_class": _DiscreetLogger,
            "accesslog": "-" if access_log else None,
            "post_worker_init": lambda _process: on_ready(),
            "child_exit": _drop_gauges,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._config.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        gc.freeze()  # The processes then share what is loaded by now, and no collection walks through it.
        gc.set_threshold(*_COLLECT_EVERY)
        gc.enable()
        return self._app


def _drop_gauges(_arbiter: object, process: Any) -> None:
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        multiprocess.mark_process_dead(process.pid)  # type: ignore[no-untyped-call]


def _write_problem(client: Any, status: int, _reason: str, _message: str) -> None:
    """Answer a request that never reached the app in the app's own form, where gunicorn would send HTML."""
    code, detail = _REFUSALS.get(status, _MALFORMED)
    title = HTTPStatus(status).phrase
    body = json.dumps(
        {"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail}
    )
    head = (
        f"HTTP/1.1 {status} {title}\r\nConnection: close\r\nCache-Control: no-store\r\n"
        f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}"
    )
    util.write_nonblock(client, f"{head}\r\n\r\n{body}".encode())


class _WebProcess(GeventWorker):  # type: ignore[misc]
    """Stops once its requests are answered. gunicorn's own also waits for idle connections."""

    alive: bool

    def init_process(self) -> None:
        self._stopping = Event()
        self._answering = 0
        util.write_error = _write_problem  # There is no setting or method for this.
        super().init_process()

    def run(self) -> None:
        (listener,) = self.sockets
        server = StreamServer(listener, partial(self.handle, listener), spawn=Pool(self.worker_connections))
        server.max_accept = 1  # Share new connections with the other web processes.
        server.start()
        while self.alive and self.ppid == os.getppid():
            self.tmp.notify()
            self._stopping.wait(1)
        self.alive = False
        server.close()
        self.app.on_stop()
        give_up = time.monotonic() + _GRACE_SECONDS
        while self._answering and time.monotonic() < give_up:
            gevent.sleep(0.01)

    def handle_exit(self, *signal: object) -> None:
        super().handle_exit(*signal)
        gevent.get_hub().loop.run_callback_threadsafe(self._stopping.set)

    def handle_request(self, listener: object, request: Any, client: socket.socket, address: object) -> None:
        loop = gevent.get_hub().loop
        iteration = loop.iteration
        self._answering += 1
        on_hang_up.set(partial(_watching, client))
        try:
            super().handle_request(listener, request, client, address)
        finally:
            self._answering -= 1
        # gevent switches only at a socket that is not ready, so an eager client could keep the process.
        if loop.iteration == iteration:
            give_way()


@contextlib.contextmanager
def _watching(client: socket.socket, on_close: Callable[[], None]) -> Iterator[None]:
    def on_readable() -> None:
        watcher.stop()  # If it is the client's next request, that waits its turn.
        with contextlib.suppress(OSError):
            if client.recv(1, socket.MSG_PEEK):
                return
        on_close()

    watcher = gevent.get_hub().loop.io(client.fileno(), _READABLE)
    watcher.start(on_readable)
    try:
        yield
    finally:
        watcher.stop()
        watcher.close()


class _DiscreetLogger(Logger):  # type: ignore[misc]
    """Logs no header, query or fragment: that is where tokens and invites travel, or are put by mistake."""

    def setup(self, cfg: Any) -> None:
        self.cfg = cfg
        self.error_log.propagate = self.access_log.propagate = True
        self.access_log.setLevel(logging.INFO if cfg.accesslog else logging.WARNING)

    def access(self, response: Any, request: Any, environ: dict[str, Any], took: timedelta) -> None:
        if self.cfg.accesslog:
            with contextlib.suppress(AttributeError):  # Too malformed to have a method and a path.
                self.access_log.info(
                    "%s %s %s %s %.1f ms",
                    environ.get("REMOTE_ADDR", "-"),
                    request.method,
                    _path_of(request.uri),
                    response.status.partition(" ")[0],
                    took / timedelta(milliseconds=1),
                )

    def warning(self, message: str, *args: object, **options: Any) -> None:
        if message.startswith("Invalid request from"):  # It goes on to quote the line at fault.
            message = message.partition(": ")[0]
        super().warning(message, *args, **options)

    def exception(self, message: str, *args: object, **options: Any) -> None:
        if message.startswith("Error handling request"):
            args = tuple(_path_of(str(part)) for part in args)
        super().exception(message, *args, **options)


def _path_of(uri: str) -> str:
    """Without any word long enough to be a token, in case one was pasted in place of a game's id."""
    path = re.split(r"[?#]|%23|%3F", uri, maxsplit=1, flags=re.IGNORECASE)[0]
    return quote(re.sub(r"\w{20,}", "...", path), safe="/%")
