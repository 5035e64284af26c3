"""Writes a reply as JSON or text, compressed or not, with the headers that say who may keep it."""

import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final, NamedTuple

from flask import Response
from flask.json.provider import DefaultJSONProvider
from msgspec import json
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from emerald_engine.words.language import ENGLISH, current_language
from emerald_service.api.incoming import current_environ
from emerald_service.games.pacing import giving_way

_NO_STORE: Final = ("Cache-Control", "no-store")
_VARY: Final = ("Vary", "Accept, Accept-Encoding, Authorization, Emerald-Invite, Origin")
_WORTH_COMPRESSING: Final = 1400  # what fits in one packet gains nothing
_GZIP: Final = 31  # zlib's number for the gzip container
_LEVEL: Final = 6  # level 1 takes a third of the time, and sends a fifth more
_encode: Final = json.Encoder().encode


class Reply(NamedTuple):
    """What a route may return in place of Flask's `Response`, which costs the fast path too much."""

    status: str
    headers: list[tuple[str, str]]
    body: bytes

    def as_response(self) -> Response:
        return Response(self.body, self.status, self.headers)


class JSONProvider(DefaultJSONProvider):
    """Has `jsonify`, and so `Blueprint.response`, write msgspec types."""

    def response(self, *args: Any, **kwargs: Any) -> Response:
        return reply(self._prepare_response_obj(args, kwargs)).as_response()


def reply(answer: object) -> Reply:
    """A reply that no cache may keep. A `str` goes as text, and anything else as JSON."""
    body, headers = _body(answer), [_NO_STORE]
    if len(body) >= _WORTH_COMPRESSING:
        headers.append(("Vary", "Accept-Encoding"))
        if _takes_gzip():
            body = _gzip(body, headers)
    return _ok(answer, body, headers)


def etag_for(tag: str) -> str:
    """A strong ETag names the very bytes, so each language and the compressed form have their own."""
    if (code := current_language()) != ENGLISH:
        tag = f"{tag}-{code}"
    return f'"{tag}-gzip"' if _takes_gzip() else f'"{tag}"'


def tagged_reply(tag: str, build: Callable[[], object], cache_control: str = "private, no-cache") -> Reply:
    """304 if the caller has what `tag` names, and then nothing is built."""
    etag, known = etag_for(tag), current_environ().get("HTTP_IF_NONE_MATCH", "")
    headers = [("ETag", etag), ("Cache-Control", cache_control), _VARY]
    if etag in known or known == "*":
        return Reply("304 Not Modified", headers, b"")
    body = _body(answer := build())
    if etag.endswith('-gzip"'):
        body = _gzip(body, headers)
    return _ok(answer, body, headers)


def wants_text() -> bool:
    return _prefers_text(current_environ().get("HTTP_ACCEPT"))


def _body(answer: object) -> bytes:
    return answer.encode() if isinstance(answer, str) else _encode(answer)


def _ok(answer: object, body: bytes, headers: list[tuple[str, str]]) -> Reply:
    content_type = "text/plain; charset=utf-8" if isinstance(answer, str) else "application/json"
    return Reply(
        "200 OK", [*headers, ("Content-Type", content_type), ("Content-Length", str(len(body)))], body
    )


def _gzip(body: bytes, headers: list[tuple[str, str]]) -> bytes:
    headers.append(("Content-Encoding", "gzip"))
    with giving_way():
        return zlib.compress(body, _LEVEL, wbits=_GZIP)


def _takes_gzip() -> bool:
    return _accepts_gzip(current_environ().get("HTTP_ACCEPT_ENCODING"))


@lru_cache(64)
def _accepts_gzip(accept_encoding: str | None) -> bool:
    return parse_accept_header(accept_encoding).quality("gzip") > 0


@lru_cache(64)
def _prefers_text(accept: str | None) -> bool:
    """JSON wins a tie: some HTTP libraries list both by default."""
    accepted = parse_accept_header(accept, MIMEAccept)
    return max(
        accepted.quality("text/plain"), accepted.quality("text/plain; charset=utf-8")
    ) > accepted.quality("application/json")
