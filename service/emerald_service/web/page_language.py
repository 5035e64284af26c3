"""A page's language, and the part of its catalogue that the scripts need."""

import json
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Final, ParamSpec

from flask import Response, request

from emerald_engine.words.language import best_language, current_language, language, messages

_SCRIPTS: Final = Path(__file__).parent / "static" / "js"
_COOKIE: Final = "lang"
_A_YEAR: Final = 365 * 24 * 3600

P = ParamSpec("P")


def follows_the_switch(page: Callable[P, Response]) -> Callable[P, Response]:
    """A page remembers its `?lang=` in a cookie, which then comes before the browser's own setting."""

    @wraps(page)
    def answer(*args: P.args, **kwargs: P.kwargs) -> Response:
        chosen = request.args.get("lang") or request.cookies.get(_COOKIE)
        with language(code := best_language([chosen]) if chosen else current_language()):
            response = page(*args, **kwargs)
        response.headers["Content-Language"] = code
        response.vary.add("Cookie")
        if request.args.get("lang"):
            response.set_cookie(_COOKIE, code, max_age=_A_YEAR, httponly=True, samesite="Lax")
        return response

    return answer


@cache
def messages_for_scripts(code: str) -> dict[str, list[str]]:
    """Those that a script quotes. The rest would make every page several times as large."""
    with language(code):
        catalogue = messages()
    if not catalogue:
        return {}
    scripts = "".join(path.read_text(encoding="utf-8") for path in _SCRIPTS.rglob("*.js"))
    quoted = {key: json.dumps(key.rpartition("\x04")[2], ensure_ascii=False) for key in catalogue if key}
    return {key: catalogue[key] for key, text in quoted.items() if text in scripts}
