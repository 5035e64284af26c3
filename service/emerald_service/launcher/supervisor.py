"""Starts Redis, the web server and the worker in order, keeps them up, and stops them in reverse."""

import contextlib
import os
import queue
import resource
import signal
import socket
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from emerald_service.launcher.child import Child, Supervised
from emerald_service.launcher.errors import LaunchError
from emerald_service.launcher.folders import locked_data_folder, scratch_folder, short_path_to
from emerald_service.launcher.listener import listen, url_of
from emerald_service.launcher.own_redis import OwnRedis, find_redis
from emerald_service.logs import log_to_stderr

_OPEN_FILES = 1_048_576
_STARTING_TICK_SECONDS = 0.02
# -P: a stray secrets.py or redis.py in the working folder must not be imported.
_PYTHON_MODULE = (sys.executable, "-P", "-m")


@dataclass(frozen=True)
class Plan:
    """What to serve, and where. With no `redis_url`, games are kept in `data_dir`, an absolute path."""

    host: str
    port: int
    web_processes: int
    data_dir: Path
    redis_url: str | None
    editions: Path | None
    access_log: bool
    with_worker: bool = True


def serve(plan: Plan, announce: Callable[[str], None]) -> None:
    """Serve until told to stop, calling `announce` with the URL once every web process is up.

    Whatever goes wrong raises LaunchError, and no process is left behind.
    """
    log_to_stderr()
    allow_many_open_files()
    signals = _Signals()
    with contextlib.suppress(_Stop), contextlib.ExitStack() as stack:
        listener = stack.enter_context(listen(plan.host, plan.port))
        url = url_of(listener)
        scratch = stack.enter_context(scratch_folder())
        redis = None if plan.redis_url else _start_redis(plan.data_dir, scratch, stack)
        while redis and not redis.is_ready():
            signals.pause(_STARTING_TICK_SECONDS)
        kept: list[Supervised] = [redis] if redis else []

        environment = _environment(plan, redis.url if redis else str(plan.redis_url), scratch)
        web = stack.enter_context(_WebServer(plan, environment, listener))
        while not web.is_ready():
            signals.pause(_STARTING_TICK_SECONDS)
        if plan.with_worker:
            command = [*_PYTHON_MODULE, "emerald_service.launcher.work"]
            kept.append(Supervised("The worker", lambda: Child(command, env=environment)))
            stack.callback(kept[-1].stop)
        announce(url)

        while web.running:
            for part in kept:
                part.keep_running()
            signals.pause(1)
        raise LaunchError("The web server stopped unexpectedly: see the log above, then start it again.")


def _start_redis(folder: Path, scratch: Path, stack: contextlib.ExitStack) -> OwnRedis:
    program = find_redis()
    lock = stack.enter_context(locked_data_folder(folder))
    redis = OwnRedis(program, short_path_to(folder, scratch), lock)
    stack.callback(redis.stop)
    return redis


def _environment(plan: Plan, redis_url: str, scratch: Path) -> dict[str, str]:
    metrics = scratch / "metrics"
    metrics.mkdir()
    environment = os.environ | {"REDIS_URL": redis_url, "PROMETHEUS_MULTIPROC_DIR": str(metrics)}
    environment["EMERALD_NODES_FILE"] = str(scratch / "nodes")  # See `store/addresses.py`.
    # gunicorn strips spaces from the working folder's name, and then refuses to start for want of it.
    environment["PWD"] = f"{Path.cwd()}/"
    if plan.editions:
        environment["EMERALD_EDITIONS"] = str(plan.editions)
    return environment


def allow_many_open_files() -> None:
    """Each held poll is an open socket, and shells often allow only 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    while wanted > soft != resource.RLIM_INFINITY:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
        except (ValueError, OSError):  # macOS has a lower ceiling than it reports.
            wanted //= 2


class _WebServer(Child):
    """gunicorn, in a fresh interpreter that gevent can patch before anything else is imported.

    It reports through a pipe: an empty line for each web process that is up, or the reason it cannot start.
    """

    def __init__(self, plan: Plan, environment: dict[str, str], listener: socket.socket) -> None:
        self._reports, reporter = os.pipe()
        os.set_blocking(self._reports, False)
        self._processes = plan.web_processes
        self._reported = b""
        arguments = (listener.fileno(), reporter, plan.web_processes, int(plan.access_log))
        command = [*_PYTHON_MODULE, "emerald_service.launcher.boot", *map(str, arguments)]
        super().__init__(command, env=environment, pass_fds=[listener.fileno(), reporter])
        os.close(reporter)
        listener.close()

    def is_ready(self) -> bool:
        ended = not self.running
        with contextlib.suppress(BlockingIOError):
            self._reported += os.read(self._reports, 65536)
        if ended:
            reason = self._reported.decode(errors="replace").strip()
            raise LaunchError(reason or "The web server did not start: see the log above.")
        return self._reported == b"\n" * self._processes


class _Stop(Exception):
    """The operator asked for the service to end."""


class _Signals:
    """Signals, taken one at a time between steps so that none can cut a step short."""

    def __init__(self) -> None:
        self._received: queue.SimpleQueue[int] = queue.SimpleQueue()
        numbers = [signal.SIGTERM, signal.SIGINT, signal.SIGCHLD]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Leave nohup working.
            numbers.append(signal.SIGHUP)
        for number in numbers:
            signal.signal(number, lambda received, _frame: self._received.put(received))

    def pause(self, seconds: float) -> None:
        """Wait that long, or until a child ends. Raises _Stop on a request to stop."""
        with contextlib.suppress(queue.Empty):
            if self._received.get(timeout=seconds) != signal.SIGCHLD:
                raise _Stop
