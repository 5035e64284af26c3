"""The document as a whole: its introduction, its components and the pages that show it."""

import json
from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import version
from typing import Any, Final

from flask import Flask, Response
from flask_smorest import Api

from emerald_service.api.blueprint import Blueprint
from emerald_service.openapi import schemas
from emerald_service.openapi.plugin import StructPlugin, is_action
from emerald_service.wire import Refusal

_INTRODUCTION: Final = """\
Play Martin Wallace's board game *A Study in Emerald* (first edition). This implementation is unofficial.

1. `POST /v1/games` creates a game, and `POST /v1/games/{id}/seats` gives you a seat and its token.
2. `GET /v1/games/{id}/view?until=prompt&wait=30` returns when you must decide.
3. Post any entry of its `prompt.moves` to `/v1/games/{id}/actions`. Repeat until there is a `result`.

**To authorise**, press Authorize and paste your seat's token, or your account's key, under `token`. A program
sends it as `Authorization: Bearer <token>`. Without one you are a spectator.

Seats count from 0, and times are RFC 3339 in UTC. Unknown request fields are refused.
On every route, `Accept-Language` or `?lang=` chooses the language of names and sentences: `en` or `zh-Hant`.
**Responses may gain fields, enum values, and kinds of move and event**: ignore what you do not know.
"""
_SECURITY_SCHEMES: Final = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat's token, the host token, or an account's key.",
    },
    "invite": {
        "type": "apiKey",
        "in": "header",
        "name": "Emerald-Invite",
        "description": "For a private game.",
    },
    "admin": {
        "type": "apiKey",
        "in": "header",
        "name": "Emerald-Admin-Key",
        "description": "The operator's own key, if they have set one.",
    },
    "operator": {
        "type": "apiKey",
        "in": "header",
        "name": "Emerald-Operator-Key",
        "description": "For creating games and accounts, on a server whose operator has set a key.",
    },
}


class DocumentedApi(Api):  # type: ignore[misc]
    """Registers the routes, and serves /openapi.json and Swagger UI."""

    # Every refusal is a problem, so flask-smorest's own errors are neither sent nor described.
    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask, blueprints: Sequence[Blueprint]) -> None:
        app.config.update(
            API_TITLE="A Study in Emerald",
            API_VERSION=version("study-in-emerald"),
            API_SPEC_OPTIONS={
                "info": {"description": _INTRODUCTION, "license": {"name": "MIT", "identifier": "MIT"}}
            },
            OPENAPI_VERSION="3.1.0",
            OPENAPI_URL_PREFIX="/",
            OPENAPI_SWAGGER_UI_PATH="/docs",
            OPENAPI_SWAGGER_UI_URL="/docs/assets/",
            OPENAPI_SWAGGER_UI_CONFIG={
                "validatorUrl": None,
                "tryItOutEnabled": True,
                "defaultModelsExpandDepth": 0,
            },
        )
        self._plugin = StructPlugin()
        super().__init__(app, spec_kwargs={"marshmallow_plugin": self._plugin})
        for blueprint in blueprints:
            self.register_blueprint(blueprint)

    @cached_property
    def text(self) -> str:
        """Its schemas take most of the time that making the app would, so they wait until now."""
        self._add_components(self._plugin.replies, self._plugin.bodies)
        return json.dumps(self.spec.to_dict(), indent=2) + "\n"

    def _openapi_json(self) -> Response:
        return Response(self.text, content_type="application/json")

    def _register_error_handlers(self) -> None:
        pass

    def _register_responses(self) -> None:
        pass

    def _register_pagination_header(self) -> None:
        pass

    def _add_components(self, responses: list[Any], bodies: list[Any]) -> None:
        components = self.spec.components
        for name, schema in schemas.components([*responses, Refusal], bodies).items():
            components.schema(name, schema)
        for move in filter(is_action, bodies):
            components.schema(f"{move.__name__}Fields", schemas.fields_of_action(move))
        for name, scheme in _SECURITY_SCHEMES.items():
            components.security_scheme(name, scheme)
