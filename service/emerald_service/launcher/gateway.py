"""Runs a plain request through the app with less work than gunicorn's general WSGI layer does.

gunicorn has still parsed and checked the request. The route must need no more of the `environ` than is set
here, give any body a `Content-Length`, and put nothing that a caller wrote into a header.
"""

import time
from email.utils import formatdate
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment


def is_plain(request: Any) -> bool:
    return request.version == (1, 1) and "EXPECT" not in dict(request.headers)


def run(app: WSGIApplication, request: Any) -> tuple[str, bytes]:
    """The reply's head, which still lacks the blank line that ends it, and its body."""
    lines: list[str] = []

    def start_response(status: str, headers: list[tuple[str, str]], _exc_info: Any = None, /) -> Any:
        lines[:] = f"HTTP/1.1 {status}", _date(int(time.time())), *map(": ".join, headers), ""

    body = b"".join(app(_environ(request), start_response))
    return "\r\n".join(lines), body


def _environ(request: Any) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": request.method,
        "PATH_INFO": request.path,
        "QUERY_STRING": request.query,
        "wsgi.input": request.body,
        "wsgi.input_terminated": True,
    }
    for name, value in request.headers:
        key = _key(name)
        environ[key] = f"{environ[key]},{value}" if key in environ else value
    return environ


@lru_cache(128)
def _key(header: str) -> str:
    key = header.replace("-", "_")
    return key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"


@lru_cache(1)
def _date(now: int) -> str:
    return f"Date: {formatdate(now, usegmt=True)}"
