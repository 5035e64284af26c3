"""Counts and times every answer."""

from collections.abc import Iterable
from itertools import product
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from emerald_service import metrics


def counted(app: WSGIApplication, endpoints: Iterable[str]) -> WSGIApplication:
    """WSGI middleware and not Flask's hooks, so that it sees the fast path too."""
    # A counter that first appears at 1 has no rate, so an alert would miss the first failure.
    for endpoint, status in product([*endpoints, "unknown"], ("500", "503")):
        metrics.REQUESTS.labels(endpoint.rpartition(".")[2], status)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()

        def on_answer(status: str, headers: list[tuple[str, str]], exc_info: Any = None, /) -> Any:
            endpoint = environ.get("emerald.endpoint") or environ["werkzeug.request"].endpoint or "unknown"
            requests, seconds = metrics.of_request(endpoint.rpartition(".")[2], status[:3])
            requests.inc()
            if "wait=" not in environ.get("QUERY_STRING", ""):
                seconds.observe(perf_counter() - started)
            return start_response(status, headers, exc_info)

        return app(environ, on_answer)

    return answer
