"""Servers' addresses and games' links, as people paste them."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from emerald_client.failures import usage
from emerald_engine.words.language import _


class Where(NamedTuple):
    """What the user said about which seat to use."""

    server: str | None = None
    game: str | None = None
    token: str | None = None
    player: str | None = None


def server_address(text: str) -> str:
    """A server's address in the one spelling under which its seats are saved."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound:
        raise usage(
            _("'{text}' is not a server's address. One looks like http://127.0.0.1:8000.").format(text=text)
        )
    user, at, host = parts.netloc.rpartition("@")
    host = host.lower().removesuffix(":80" if parts.scheme == "http" else ":443")
    return f"{parts.scheme}://{user}{at}{host}{parts.path.rstrip('/')}"


def read_link(where: Where) -> tuple[Where, str | None]:
    """`where` with its server tidied and any link in `game` taken apart, and the link's invite."""
    server, token = where.server, where.token
    game, _, fragment = (where.game or "").strip().strip("<>'\"").partition("#")
    if "/games/" in game:
        server, _, rest = game.rpartition("/games/")
        server, game = server.removesuffix("/v1"), unquote(rest.split("?")[0].split("/")[0])
    if "=" not in fragment:
        fragment = f"invite={fragment}"
    secrets = {key: values[0] for key, values in parse_qs(fragment).items()}
    token = secrets.get("token") or (token and token.strip())
    return Where(server and server_address(server), game or None, token, where.player), secrets.get("invite")


def is_game_id(text: str) -> bool:
    """Whether it is spelled as the server spells its ids, and so is not a title."""
    return bool(re.fullmatch("[a-z2-7]{12}", text))


def read_tournament_link(where: Where, text: str) -> tuple[Where, str, str | None]:
    """Given a tournament's id or link: `where` on the link's server, the id, and the link's invite."""
    server, found, rest = text.strip().strip("<>'\"").rpartition("/tournaments/")
    invite = parse_qs(rest.partition("#")[2]).get("invite", [None])[0]
    there = where._replace(server=server.removesuffix("/v1")) if found else where
    return there, re.split("[/?#]", rest)[0], invite
