"""Turns whatever went wrong into an RFC 9457 problem."""

import time
from http import HTTPStatus
from typing import Any, Final

from flask import Response, request
from msgspec import json
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from emerald_engine.model.errors import IllegalMove, InvalidOption, NewerFormat
from emerald_engine.words.language import _, one_of, sentences
from emerald_service.logs import log, log_fault
from emerald_service.problems import PROBLEMS, Problem, invalid
from emerald_service.store.errors import StoreUnavailable
from emerald_service.wire import Refusal

_QUIET_SECONDS: Final = 10
_quiet_until = 0.0


def refuse(error: Exception, endpoint: str | None = None) -> Response:
    problem = _problem_for(error, endpoint)
    status = PROBLEMS[problem.code].status
    body = Refusal(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        code=problem.code,
        detail=problem.detail,
        **problem.extra,
    )
    response = Response(json.encode(body), status, content_type="application/problem+json")
    response.headers["Cache-Control"] = "no-store"
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = str(problem.retry_after)
    elif status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response


def _problem_for(error: Exception, endpoint: str | None) -> Problem:
    match error:
        case Problem():
            return error
        case IllegalMove():
            return Problem(error.code, error.detail, **_what_would_work(error))
        case InvalidOption():
            return invalid(error.field, error.detail)
        case NewerFormat():
            return Problem(
                "newer-format", sentences([str(error), _("The server needs upgrading.")]), retry_after=60
            )
        case NotFound():
            return Problem("not-found", _("There is no such route. They are all listed at /docs."))
        case MethodNotAllowed():
            methods = set(error.valid_methods or ()) - {"HEAD", "OPTIONS"}
            return Problem(
                "method-not-allowed",
                _("Use {methods} on this route.").format(methods=one_of(sorted(methods))),
            )
        case HTTPException(code=int(status)) if status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return Problem("malformed", str(error.description))
    if isinstance(error, StoreUnavailable):
        _log_outage(error)
        return Problem("store-unavailable", _("The game store is down or full. Send the same request again."))
    log_fault(endpoint or str(request.endpoint), error)
    return Problem("internal", _("The server failed, and has logged where. Tell its operator."))


def _what_would_work(error: IllegalMove) -> dict[str, Any]:
    if error.code != IllegalMove.code:
        return {}
    return {"rule": error.rule, "legal_actions": error.legal_actions, "legal_moves": error.legal_moves}


def _log_outage(error: Exception) -> None:
    """Only now and then, since every request meets it."""
    global _quiet_until
    if time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + _QUIET_SECONDS
        log.warning("Redis is unavailable (%s). Requests get 503 until it is back.", error)
