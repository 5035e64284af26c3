"""Answers each request in the language that it asks for."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Final
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.http import parse_accept_header

from emerald_engine.words.language import best_language, language

LANG: Final = "lang"
# The same for every reader, so that a cache needs only one copy.
_FILES: Final = ("/watch/v/", "/docs", "/openapi.json")


def in_the_readers_language(app: WSGIApplication) -> WSGIApplication:
    """WSGI middleware and not Flask's hooks, so that it covers the fast path too."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"].startswith(_FILES):
            return app(environ, start_response)
        query = environ.get("QUERY_STRING", "")
        named = dict(parse_qsl(query)).get(LANG) if LANG in query else None
        code = best_language([named]) if named else _accepted(environ.get("HTTP_ACCEPT_LANGUAGE"))

        def on_answer(status: str, headers: list[tuple[str, str]], exc_info: Any = None, /) -> Any:
            return start_response(status, _labelled(headers, code), exc_info)

        with language(code):
            return app(environ, on_answer)

    return answer


def _labelled(headers: list[tuple[str, str]], code: str) -> list[tuple[str, str]]:
    kept, vary = [], ""
    for header in headers:
        if header[0] == "Vary":
            vary += f"{header[1]}, "
        elif header[0] == "Content-Language":  # A page may follow the browser's switch instead.
            code = header[1]
        else:
            kept.append(header)
    return [*kept, ("Content-Language", code), ("Vary", f"{vary}Accept-Language")]


@lru_cache(64)
def _accepted(accept_language: str | None) -> str:
    return best_language(tag for tag, quality in parse_accept_header(accept_language) if quality > 0)
