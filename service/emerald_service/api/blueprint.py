"""flask-smorest's blueprint, taught to take a msgspec type wherever it takes a marshmallow schema."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Final, TypeVar

import flask_smorest
from msgspec import defstruct

from emerald_service.api.parser import METHODS_WITH_A_BODY, Parser
from emerald_service.api.replies import Reply
from emerald_service.api.validation import StructSchema

F = TypeVar("F", bound=Callable[..., Any])
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_ETAG: Final = {
    "ETag": {
        "description": "Names this reply, for this caller.",
        "required": True,
        "schema": {"type": "string"},
    }
}


class _NoFields(StructSchema):
    """The query or the body of a route that takes none."""

    def __init__(self) -> None:
        super().__init__(defstruct("NoFields", []))

    def load(self, data: Any, **options: Any) -> dict[str, Any]:
        super().load(data)
        return {}


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    """A route's function names its operation in the OpenAPI document and in the metrics."""

    ARGUMENTS_PARSER = Parser()

    # flask-smorest has no type hints.
    get: Callable[..., Decorator]
    post: Callable[..., Decorator]
    put: Callable[..., Decorator]
    patch: Callable[..., Decorator]
    delete: Callable[..., Decorator]

    def arguments(self, schema: Any, *, location: str = "json", **options: Any) -> Decorator:
        decorator: Decorator = super().arguments(_schema(schema, location), location=location, **options)
        return decorator

    def response(self, status_code: int, schema: Any = None, **options: Any) -> Decorator:
        told = schema.__doc__ if isinstance(schema, type) else None
        options.setdefault("description", (told or "Done.").splitlines()[0])
        respond: Decorator = super().response(status_code, _schema(schema), **options)

        def decorate(view: Callable[..., Any]) -> Callable[..., Any]:
            @wraps(view)
            def for_flask(*parsed: Any, **arguments: Any) -> Any:
                answer = view(*parsed, **arguments)
                return answer.as_response() if isinstance(answer, Reply) else answer

            return respond(for_flask)

        return decorate

    @staticmethod
    def doc(**fields: Any) -> Callable[[F], F]:
        """As flask-smorest's, but it does not wrap the function, so it costs a request nothing."""

        def decorate(view: F) -> F:
            vars(view)["_apidoc"] = flask_smorest.Blueprint.doc(**fields)(view)._apidoc
            return view

        return decorate

    def add_url_rule(self, rule: str, endpoint: str | None, view_func: Any, **options: Any) -> None:
        """A route that declares no query, or no body, refuses any field there."""
        documented = getattr(view_func, "_apidoc", {})
        declared = documented.get("arguments", {}).get("parameters", ())
        reads_own_body = "requestBody" in documented.get("manual_doc", {})
        has_body = not (reads_own_body or METHODS_WITH_A_BODY.isdisjoint(options.get("methods", ())))
        for location in {"query", "json" if has_body else "query"} - {one["in"] for one in declared}:
            view_func = self.ARGUMENTS_PARSER.use_kwargs(_NoFields(), location=location)(view_func)
        super().add_url_rule(rule, endpoint, view_func, **options)


def refuses(*codes: str, uses_store: bool = True) -> Callable[[F], F]:
    """Document the route's own problems. Those of parsing, of its guards and of Redis are added for it."""
    refusals = dict.fromkeys(codes, True) | ({} if uses_store else {"store-unavailable": False})
    return Blueprint.doc(**{"x-refusals": refusals})


def takes_header(name: str, description: str, **schema: Any) -> Callable[[F], F]:
    header = {"name": name, "in": "header", "description": description, "schema": {"type": "string"} | schema}
    return Blueprint.doc(**{"x-headers": {name: header}})


def has_etag(view: F) -> F:
    """Documents a route that answers through `replies.tagged_reply`."""
    takes_header("If-None-Match", "The ETag of the reply that you have.")(view)
    not_modified = {"description": "You have it.", "headers": _ETAG}
    return Blueprint.doc(responses={200: {"headers": _ETAG}, 304: not_modified})(view)


def _schema(shape: Any, location: str = "json") -> Any:
    if shape is None or isinstance(shape, dict):
        return shape
    return StructSchema(shape, is_query=location == "query")
