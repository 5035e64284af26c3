"""Routes for the operator's monitoring."""

from flask import Response

from emerald_service import metrics
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.incoming import current_services
from emerald_service.store.check import check_writable
from emerald_service.wire import Health
from emerald_service.worker.backlog import backlog_metrics

blp = Blueprint("health", __name__, description="For load balancers and monitoring.")


@blp.get("/healthz")
@blp.response(200, Health)
@refuses(uses_store=False)
def check_alive() -> Health:
    """Check that the server is alive

    It answers even while Redis does not.
    """
    return Health("ok")


@blp.get("/readyz")
@blp.response(200, Health)
def check_ready() -> Health:
    """Check that the server is ready

    That is, Redis would store a move now.
    """
    check_writable(current_services().redis)
    return Health("ok")


@blp.get("/metrics")
@blp.response(200, {"type": "string"}, content_type="text/plain")
@refuses(uses_store=False)
def get_metrics() -> Response:
    """Get the metrics

    In Prometheus's text format, summed over this server's web processes. The jobs' figures are those of
    all servers, and are left out while Redis does not answer.
    """
    text = metrics.exposition() + backlog_metrics(current_services())
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")
