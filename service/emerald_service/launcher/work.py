"""The worker's process: `emerald worker`, and the one that `emerald serve` starts."""

import logging
import os
import signal
from collections.abc import Callable
from pathlib import Path

from emerald_service import metrics
from emerald_service.launcher.errors import LaunchError
from emerald_service.launcher.folders import scratch_folder
from emerald_service.launcher.own_redis import url_of_running
from emerald_service.logs import log_to_stderr
from emerald_service.services import Services
from emerald_service.settings import Settings
from emerald_service.store.check import risks_of
from emerald_service.worker.kinds import KINDS
from emerald_service.worker.loop import Worker


def work(
    redis_url: str | None,
    data_dir: Path,
    editions: Path | None,
    metrics_at: tuple[str, int] | None,
    announce: Callable[[], None],
) -> None:
    """Check the settings and Redis as a server does, then do jobs until told to stop.

    With no `redis_url` it uses the Redis of the server that is running in `data_dir`.
    """
    log_to_stderr()
    with scratch_folder() as scratch:
        environment = os.environ | {"REDIS_URL": redis_url or url_of_running(data_dir, scratch)}
        if editions:
            environment["EMERALD_EDITIONS"] = str(editions)
        try:
            settings = Settings.from_env(environment)
            for risk in risks_of(settings.redis_url):
                logging.warning(risk)
            services = Services(settings)
        except ValueError as error:
            raise LaunchError(" ".join(str(error).split())) from None
        if metrics_at:
            _serve_metrics(*metrics_at)
        _run(services, announce)


def _serve_metrics(host: str, port: int) -> None:
    """The worker of `emerald serve` needs no port, since that server's /metrics includes its counters."""
    try:
        metrics.serve(host, port)
    except OSError as error:
        raise LaunchError(
            f"Cannot serve metrics on {host}:{port}: {error.strerror}. Choose another."
        ) from None


def _run(services: Services, announce: Callable[[], object]) -> None:
    worker = Worker(services, KINDS)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: worker.stop())
    announce()
    worker.run()


if __name__ == "__main__":  # The supervisor's web server has made the checks already.
    log_to_stderr()
    _run(Services(Settings.from_env(os.environ)), tuple)
