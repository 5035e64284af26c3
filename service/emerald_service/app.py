"""Puts the service together. A request goes from `api` to `games` to `store`, and never the other way."""

import re
from importlib.resources import files

from flask import Blueprint, Flask, Response, request
from flask_cors import CORS
from werkzeug.exceptions import NotFound

from emerald_service import web
from emerald_service.api import (
    accounts,
    archive,
    blocks,
    choices,
    coach,
    editions,
    guide,
    health,
    inbox,
    lobby,
    play,
    ratings,
    records,
    table,
    tournaments,
)
from emerald_service.api.fast_path import FastPath
from emerald_service.api.languages import in_the_readers_language
from emerald_service.api.middleware import counted
from emerald_service.api.refusals import refuse
from emerald_service.api.replies import JSONProvider
from emerald_service.openapi.document import DocumentedApi
from emerald_service.services import Services
from emerald_service.settings import Settings
from emerald_service.web import kept_seats

BLUEPRINTS = (
    lobby.blp,
    play.blp,
    play.actions,
    choices.blp,
    guide.blp,
    table.blp,
    records.blp,
    archive.blp,
    coach.blp,
    accounts.blp,
    inbox.blp,
    blocks.blp,
    ratings.blp,
    tournaments.blp,
    editions.blp,
    health.blp,
)


def create_app(settings: Settings) -> Flask:
    """Redis need not be up yet. Raises `ValueError` for an unusable Redis URL or editions folder."""
    app = Flask(__name__, static_folder=None)
    app.extensions["emerald"] = Services(settings)
    app.json = JSONProvider(app)
    app.url_map.merge_slashes = False  # No redirects: a client would drop the body or the token on the way.
    DocumentedApi(app, BLUEPRINTS)
    assets = str(files("flask_swagger_ui") / "dist")
    app.register_blueprint(Blueprint("docs", __name__, static_folder=assets, static_url_path="/docs/assets"))
    app.register_blueprint(web.blueprint)
    app.register_blueprint(kept_seats.blueprint)
    app.register_error_handler(Exception, refuse)
    app.register_error_handler(NotFound, _not_found)
    if origins := settings.cors_origins:
        # flask-cors would take an origin such as http://[::1] for a pattern.
        exactly = [re.compile(f"{re.escape(origin)}$", re.IGNORECASE) for origin in origins]
        allowed = "*" if "*" in origins else exactly
        CORS(app, origins=allowed, send_wildcard=True, expose_headers=["ETag", "Retry-After"], max_age=7200)
    routes = in_the_readers_language(FastPath(app.wsgi_app, app.extensions["emerald"]))
    app.wsgi_app = counted(routes, app.view_functions)  # type: ignore[method-assign, assignment]
    return app


def _not_found(error: NotFound) -> Response:
    is_browser = "text/html" in request.accept_mimetypes.values() and not request.path.startswith("/v1/")
    return web.missing_page() if is_browser else refuse(error)


def release_polls(app: Flask) -> None:
    """Answer every held poll now, so that the web process can stop."""
    app.extensions["emerald"].notifier.release()


def openapi_document() -> str:
    return DocumentedApi(Flask(__name__), BLUEPRINTS).text
