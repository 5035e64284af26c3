"""`emerald serve` and `emerald worker`: the one place where the client imports the service."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from emerald_client.cli.options import Json
from emerald_client.failures import Failure
from emerald_client.output import report
from emerald_client.storage.home import home


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    web_processes: Annotated[
        int | None,
        typer.Option(
            "--web-processes",
            "--workers",
            min=1,
            max=256,
            metavar="N",
            help="Processes that answer requests. Default: one for each core, up to 4.",
        ),
    ] = None,
    data_dir: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where its own Redis keeps games. Default: EMERALD_HOME/server."),
    ] = None,
    redis_url: Annotated[
        str | None, typer.Option(envvar="REDIS_URL", metavar="URL", help="Use this Redis, and start none.")
    ] = None,
    editions: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of edition files to offer as well.")
    ] = None,
    access_log: Annotated[bool, typer.Option("--access-log", help="Log a line for each request.")] = False,
    no_worker: Annotated[
        bool, typer.Option("--no-worker", help="Leave clocks, webhooks and ratings to `emerald worker`.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Run the game service until Ctrl-C.

    Without --redis-url it runs a Redis of its own, and games are still there when it is started again.
    """
    _refuse_windows()
    from emerald_service.launcher.errors import LaunchError
    from emerald_service.launcher.supervisor import Plan, serve

    plan = Plan(
        host=host,
        port=port,
        web_processes=web_processes or min(os.cpu_count() or 1, 4),
        data_dir=_folder(data_dir),
        redis_url=redis_url or None,
        editions=editions and editions.expanduser(),
        access_log=access_log,
        with_worker=not no_worker,
    )

    def announce(url: str) -> None:
        folder = None if plan.redis_url else str(plan.data_dir)
        report(
            as_json,
            {"url": url, "workers": plan.web_processes, "data_dir": folder},
            [
                f"Serving A Study in Emerald at {url} (API: {url}/docs). Ctrl-C stops it.",
                f"Games are kept in {folder or 'the Redis that you named'}.",
            ],
        )

    try:
        serve(plan, announce)
    except LaunchError as error:
        raise Failure(str(error), "cannot-serve") from error


def worker(
    data_dir: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The server's --data-dir, if it runs its own Redis. Default: EMERALD_HOME/server.",
        ),
    ] = None,
    redis_url: Annotated[
        str | None, typer.Option(envvar="REDIS_URL", metavar="URL", help="The Redis that the servers use.")
    ] = None,
    editions: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The servers' --editions folder.")
    ] = None,
    metrics_port: Annotated[
        int | None, typer.Option(min=1, max=65535, metavar="N", help="Serve its counters to Prometheus here.")
    ] = None,
    metrics_host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen for that. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    as_json: Json = False,
) -> None:
    """Run clocks, webhooks and ratings until Ctrl-C.

    `emerald serve` starts one worker itself. You may run more on the same Redis, with the servers' settings.
    """
    _refuse_windows()
    from emerald_service.launcher.errors import LaunchError
    from emerald_service.launcher.work import work

    def announce() -> None:
        report(as_json, {"status": "working"}, ["Working. Ctrl-C stops it."])

    try:
        metrics_at = (metrics_host, metrics_port) if metrics_port else None
        work(redis_url, _folder(data_dir), editions and editions.expanduser(), metrics_at, announce)
    except LaunchError as error:
        raise Failure(str(error), "cannot-serve") from error


def _folder(data_dir: Path | None) -> Path:
    return (data_dir or home() / "server").expanduser().absolute()


def _refuse_windows() -> None:
    if sys.platform == "win32":
        raise Failure(
            "The server does not run on Windows: run it under WSL, or use `emerald solo`, which needs none.",
            "cannot-serve",
        )
