"""The pages for a browser. They are plain files, which learn all that they show from the public API."""

import gzip
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from flask import Blueprint, Response, render_template, request, send_from_directory

from emerald_engine.model.vocabulary import DEFAULT_EDITION
from emerald_engine.words.language import _, current_language, languages, own_name, pgettext, rules_text
from emerald_service.web.page_language import follows_the_switch, messages_for_scripts

_STATIC: Final = Path(__file__).parent / "static"
_A_YEAR: Final = 365 * 24 * 3600

_POLICY: Final = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # The browser refuses to read any string as markup, so a player's words can only be text.
        "require-trusted-types-for 'script'",
    ]
)

blueprint: Final = Blueprint(
    "watch", __name__, static_folder="static", static_url_path="/watch", template_folder="templates"
)


@cache
def _stamp() -> str:
    """Changes when any of the files does, so that a browser may keep them and not ask again on each page."""
    contents = (path.read_bytes() for path in sorted(_STATIC.rglob("*")) if path.is_file())
    return sha256(b"".join(contents)).hexdigest()[:12]


@follows_the_switch
def _page(name: str, missing: bool = False) -> Response:
    text = render_template(
        name,
        files=f"/watch/v/{_stamp()}",
        language=current_language(),
        languages={code: own_name(code) for code in languages()},
        catalogue=messages_for_scripts(current_language()),
        default_edition=DEFAULT_EDITION,
        missing=missing,
        _=_,
        pgettext=pgettext,
    )
    return Response(text, headers={"Cache-Control": "no-cache"}, mimetype="text/html")


@blueprint.get("/")
@blueprint.get("/<any(games, leaderboard, tournaments, account, rules):page>", strict_slashes=False)
@blueprint.get("/<any(tournaments, players):page>/<name>", strict_slashes=False)
def games_page(page: str = "", name: str = "") -> Response:
    """Every page but a game's. Its script draws the one that the address names."""
    return _page("site.html")


def missing_page() -> Response:
    """For a browser at an address that no route has."""
    response = _page("site.html", missing=True)
    response.status_code = 404
    return confine(response)


@blueprint.get("/<any(login, signin, 'sign-in', register, signup, 'sign-up'):guess>", strict_slashes=False)
def guessed_page(guess: str) -> Response:
    return Response(status=308, headers={"Location": "/account"})


@blueprint.get("/games/<id>", strict_slashes=False)
def game_page(id: str) -> Response:
    """The same for every game: the secret that opens a private one is after the `#`, and never sent here."""
    return _page("game.html")


@blueprint.get("/watch/v/<stamp>/<path:filename>")
def stamped_file(stamp: str, filename: str) -> Response:
    # During an upgrade, the page may have come from a server of another version.
    return send_from_directory(_STATIC, filename, max_age=_A_YEAR if stamp == _stamp() else None)


@blueprint.get("/watch/rules.md")
def rules_file() -> Response:
    return Response(rules_text(), mimetype="text/markdown")


@blueprint.get("/docs/")
def docs_page() -> Response:
    return Response(status=308, headers={"Location": "/docs"})


@lru_cache(32)
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)


@blueprint.after_request
def compress(response: Response) -> Response:
    """These are a few texts that never change, so each is compressed only once."""
    response.vary.add("Accept-Encoding")
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.data = _compressed(response.get_data())
        response.content_encoding = "gzip"
        if tag := response.get_etag()[0]:
            response.set_etag(tag, weak=True)
    return response


@blueprint.after_request
def confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
