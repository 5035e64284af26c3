"""What the supervisor starts as the web server: patch, build the app once, fork the web processes."""

import gc

from gevent import monkey

gc.disable()  # Until the app is loaded: almost nothing that is imported becomes garbage.
monkey.patch_all()

import contextlib
import logging
import os
import sys
import threading

from emerald_engine.model.errors import EditionError
from emerald_service.app import create_app, release_polls
from emerald_service.games import coaching
from emerald_service.launcher.web import WebServer
from emerald_service.logs import log_to_stderr
from emerald_service.settings import Settings
from emerald_service.store.check import risks_of


def main(listener: int, reporter: int, processes: int, access_log: int) -> None:
    def report(line: str) -> None:
        with contextlib.suppress(BrokenPipeError):
            os.write(reporter, f"{line}\n".encode(errors="replace"))

    log_to_stderr()
    try:
        settings = Settings.from_env(os.environ)
        for risk in risks_of(settings.redis_url):
            logging.warning(risk)
        app = create_app(settings)
        coaching.warm_up()
    except (ValueError, EditionError) as error:
        report(" ".join(str(error).split()))
        sys.exit(1)

    def on_ready() -> None:
        services = app.extensions["emerald"]
        for work in (services.uptime.keep_pulsing, services.upgrade_old_data):
            threading.Thread(target=work, daemon=True).start()
        report("")

    WebServer(
        app,
        listener,
        processes,
        on_ready=on_ready,
        on_stop=lambda: release_polls(app),
        held_polls=settings.max_held_polls,
        access_log=bool(access_log),
    ).run()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
