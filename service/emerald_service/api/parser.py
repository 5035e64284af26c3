"""Reads a request's body and query for flask-smorest, within the server's limits."""

from functools import lru_cache
from typing import Any, Final
from urllib.parse import parse_qsl

import msgspec
from flask import Request
from marshmallow import Schema
from webargs.flaskparser import FlaskParser
from werkzeug.wsgi import get_input_stream

from emerald_engine.words.language import _
from emerald_service.api.incoming import current_services
from emerald_service.api.languages import LANG
from emerald_service.games.pacing import giving_way
from emerald_service.problems import Problem
from emerald_service.settings import Settings

METHODS_WITH_A_BODY: Final = frozenset({"POST", "PUT", "PATCH"})
_SHORT: Final = 500  # bytes; most moves are too short to break a limit or to be slow
_SLOW_TO_DECODE: Final = 0.0002  # seconds; a usual body takes a few microseconds


class Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema) -> dict[str, Any]:
        return json_body(req.environ)

    def load_querystring(self, req: Request, schema: Schema) -> dict[str, str]:
        return query_of(req.environ.get("QUERY_STRING", ""))


@lru_cache(1024)
def query_of(text: str) -> dict[str, str]:
    """A parameter with no value counts as not given. Every route takes `lang`, and none is handed it."""
    given: dict[str, str] = {}
    for name, value in parse_qsl(text, keep_blank_values=True):
        if name in given:
            raise Problem(
                "invalid",
                _("{name} is in the query twice. Give it once.").format(name=f"{name!a:.80}"),
                field=name[:80],
            )
        given[name] = value
    return {name: value for name, value in given.items() if value and name != LANG}


def json_body(environ: dict[str, Any]) -> dict[str, Any]:
    """JSON in UTF-8, whatever the content type says. No body is an empty object."""
    data: dict[str, Any] | None = environ.get("emerald.body")
    if data is None:
        settings = current_services().settings
        raw = raw_body(environ, settings.max_body_bytes)
        if len(raw) < min(_SHORT, settings.max_body_entries) and _is_shallow(raw, settings):
            data = _decode(raw, settings)
        else:
            with giving_way(_SLOW_TO_DECODE):
                _check_size(data := _decode(raw, settings), settings)
        environ["emerald.body"] = data
    return data


def _is_shallow(raw: bytes, settings: Settings) -> bool:
    return raw.count(b"{") + raw.count(b"[") <= settings.max_nesting


def raw_body(environ: dict[str, Any], limit: int) -> bytes:
    raw, length = b"", int(environ.get("CONTENT_LENGTH") or 0)
    if length <= limit:
        try:
            stream = environ["wsgi.input"] if length else get_input_stream(environ)
            raw = stream.read(length or limit + 1)  # A chunked body has no length.
            if len(raw) < length:
                raise EOFError
        except (OSError, EOFError):
            raise Problem("malformed", _("The body broke off. Send it again.")) from None
    if max(length, len(raw)) > limit:
        raise Problem("too-large", _("A body may have at most {limit} bytes.").format(limit=limit))
    return raw


def _decode(raw: bytes, settings: Settings) -> dict[str, Any]:
    try:
        text = raw.decode("utf-8-sig")
        data = msgspec.json.decode(text) if text.strip() else {}
    except UnicodeError:
        raise Problem("malformed", _("The body must be text in UTF-8.")) from None
    except msgspec.DecodeError as error:
        raise Problem(
            "malformed", _('{error}. Send one JSON object, such as {{"field": "value"}}.').format(error=error)
        ) from None
    except RecursionError:
        raise _too_deep(settings) from None
    if not isinstance(data, dict):
        raise Problem("malformed", _("The body must be one JSON object, in braces."))
    return data


def _check_size(data: dict[str, Any], settings: Settings) -> None:
    """Level by level, so that a huge list is refused before any of its entries is looked at."""
    level: list[Any] = [data]
    entries = 0
    for _level in range(settings.max_nesting):
        entries += sum(map(len, level))
        if entries > settings.max_body_entries:
            raise Problem(
                "too-large",
                _("A body may have at most {most} fields and list entries in all.").format(
                    most=settings.max_body_entries
                ),
            )
        inner = (value for one in level for value in (one.values() if isinstance(one, dict) else one))
        if not (level := [value for value in inner if isinstance(value, dict | list)]):
            return
    raise _too_deep(settings)


def _too_deep(settings: Settings) -> Problem:
    return Problem(
        "malformed",
        _("Objects and lists may be nested at most {most} deep.").format(most=settings.max_nesting),
    )
