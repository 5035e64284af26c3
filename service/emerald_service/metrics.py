"""What the service counts. No label ever holds a game, a player or anything that a caller typed."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, start_http_server
from prometheus_client.multiprocess import MultiProcessCollector

_OWN = CollectorRegistry()

REQUESTS = Counter("emerald_requests_total", "Requests answered.", ["operation", "status"], registry=_OWN)
SECONDS = Histogram(
    "emerald_request_seconds",
    "Time taken to answer, long polls aside.",
    ["operation"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_OWN,
)
MOVES = Counter("emerald_moves_total", "Moves committed, by who made them.", ["by"], registry=_OWN)
GAMES = Counter("emerald_games_total", "Games that have reached each status.", ["status"], registry=_OWN)
HELD_POLLS = Gauge("emerald_held_polls", "Long polls held now.", multiprocess_mode="livesum", registry=_OWN)
LOST_RACES = Counter("emerald_lost_races_total", "Writes that lost to another one.", registry=_OWN)
BOT_FAULTS = Counter("emerald_bot_faults_total", "Decisions at which a built-in bot failed.", registry=_OWN)


moves_by = cache(MOVES.labels)


@cache
def of_request(operation: str, status: str) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(operation, status), SECONDS.labels(operation)


def exposition() -> bytes:
    """The sum over all web processes, which share their figures through files under the launcher."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_OWN)
    shared = CollectorRegistry()
    MultiProcessCollector(shared)  # type: ignore[no-untyped-call]
    return generate_latest(shared)


def serve(host: str, port: int) -> None:
    """Answer Prometheus from a thread, in a process that has no web server."""
    start_http_server(port, host, _OWN)
