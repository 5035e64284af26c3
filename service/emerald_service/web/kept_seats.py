"""A copy, in cookies, of the tokens that a browser holds.

Safari clears what scripts have stored after seven days without a visit, but not cookies that a server set.
These cookies go only to the routes here, which hand the tokens back to this site's own pages. The API reads
no cookie, so another site cannot make a move with one.
"""

import re
import time
from typing import Final, NamedTuple

from flask import Blueprint, Response, jsonify, request

from emerald_engine.words.language import _
from emerald_service.problems import Problem

_PATH: Final = "/kept-seats"
_NAME: Final = re.compile(r"seat-([a-z2-7]{12})")
_VALUE: Final = re.compile(r"([0-9]{1,12})\.([a-z2-7]{32}|)\.([a-z2-7]{32}|)")
_MOST: Final = 50  # with room to spare in a header of 8 KB, which is all that proxies take
_LIFETIME: Final = 400 * 86_400  # the longest that browsers allow

blueprint: Final = Blueprint("kept_seats", __name__, url_prefix=_PATH)


class _Kept(NamedTuple):
    at: int
    game: str
    token: str
    host: str


@blueprint.before_request
def refuse_other_sites() -> None:
    """A form cannot send the header, and a script of another site may not send it with cookies."""
    if "Emerald-Page" not in request.headers or request.headers.get("Sec-Fetch-Site") not in (
        None,
        "same-origin",
    ):
        raise Problem("forbidden", _("This is only for the pages of this site."))


@blueprint.get("")
def read_kept_seats() -> Response:
    return jsonify(
        {
            one.game: {"token": one.token or None, "host": one.host or None, "keptAt": one.at * 1000}
            for one in _kept()
        }
    )


@blueprint.put("/<game>")
def keep_seat(game: str) -> Response:
    """With neither token, the game is forgotten. They come in headers, so there is no body to bound."""
    token, host = (request.headers.get(name, "") for name in ("Emerald-Token", "Emerald-Host-Token"))
    name, value = f"seat-{game}", f"{int(time.time())}.{token}.{host}"
    if not (_NAME.fullmatch(name) and _VALUE.fullmatch(value)):
        raise Problem("not-found", _("That is not a game's id with its tokens."))
    response = Response(status=204, headers={"Cache-Control": "no-store"})
    for oldest in [one for one in _kept() if one.game != game][_MOST - 1 :]:
        response.delete_cookie(f"seat-{oldest.game}", _PATH)
    is_https = request.headers.get("Origin", "").startswith("https:")
    lifetime = _LIFETIME if token or host else 0
    response.set_cookie(name, value, lifetime, path=_PATH, secure=is_https, httponly=True, samesite="Strict")
    return response


def _kept() -> list[_Kept]:
    """The last opened first."""
    found = ((_NAME.fullmatch(name), _VALUE.fullmatch(value)) for name, value in request.cookies.items())
    kept = (_Kept(int(value[1]), name[1], value[2], value[3]) for name, value in found if name and value)
    return sorted(kept, reverse=True)
