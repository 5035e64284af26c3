"""Serves the three busiest routes without Flask's dispatch, which would take a third of their time.

It calls the very functions that `play.py` declares, and only does the work of their decorators itself.
"""

import re
from collections.abc import Callable, Iterable
from inspect import unwrap
from typing import Any, Final, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from emerald_engine import Move
from emerald_service.api import play
from emerald_service.api.guards import Role, open_game
from emerald_service.api.incoming import serving
from emerald_service.api.parser import json_body, query_of
from emerald_service.api.refusals import refuse
from emerald_service.api.replies import Reply, reply
from emerald_service.api.validation import from_json, from_query
from emerald_service.services import Services
from emerald_service.wire import EventsQuery, MoveQuery, ViewQuery


class _Route(NamedTuple):
    function: Callable[..., Any]
    role: Role
    query: type
    body: Any = None


_PATH: Final = re.compile("/v1/games/([a-z2-7]+)/([a-z]+)")
_ROUTES: Final = {
    ("GET", "view"): _Route(unwrap(play.get_view), "anyone", ViewQuery),
    ("GET", "events"): _Route(unwrap(play.get_events), "anyone", EventsQuery),
    ("POST", "actions"): _Route(unwrap(play.make_move), "seat", MoveQuery, Move),
}


class FastPath:
    """WSGI middleware. Every other request goes on to `app`."""

    def __init__(self, app: WSGIApplication, services: Services) -> None:
        self._app = app
        self._services = services

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = _PATH.fullmatch(environ["PATH_INFO"])
        route = path and _ROUTES.get((environ["REQUEST_METHOD"], path[2]))
        needs_cors = "HTTP_ORIGIN" in environ and self._services.settings.cors_origins
        if not path or not route or needs_cors:
            return self._app(environ, start_response)
        environ["emerald.endpoint"] = endpoint = route.function.__name__
        token = serving.set((self._services, environ))
        try:
            status, headers, body = _answer(route, path[1], environ)
        except Exception as error:
            return refuse(error, endpoint)(environ, start_response)
        finally:
            serving.reset(token)
        start_response(status, headers)
        return [body]


def _answer(route: _Route, game_id: str, environ: WSGIEnvironment) -> Reply:
    answering = json_body(environ).get("prompt_id") if route.body else None
    tx = open_game(game_id, route.role, answering)
    query = from_query(tuple(query_of(environ.get("QUERY_STRING", "")).items()), route.query)
    body = [from_json(json_body(environ), route.body)] if route.body else []
    answer = route.function(tx, query, *body)
    return answer if isinstance(answer, Reply) else reply(answer)
