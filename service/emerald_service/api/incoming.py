"""What a request says of its sender: their secrets, their address and the site that they asked for."""

import re
from contextvars import ContextVar
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any, Final
from wsgiref.types import WSGIEnvironment

from flask import current_app, request

from emerald_engine.words.language import _
from emerald_service.games.access import Credentials
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.settings import Settings

Address = IPv4Address | IPv6Address

_BEARER: Final = re.compile(r"bearer +(\S+)", re.IGNORECASE)
# Werkzeug's own check refuses an underscore, which the names of Compose services often have.
_HOST: Final = re.compile(r"(?:[\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::\d{1,5})?", re.IGNORECASE | re.ASCII)
_PORT: Final = re.compile(r"^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$")


# Set only on the fast path, where Flask's `request` and `current_app` do not exist.
serving: Final[ContextVar[tuple[Services, WSGIEnvironment]]] = ContextVar("serving")


def current_services() -> Services:
    return (serving.get(None) or _from_flask())[0]


def current_environ() -> WSGIEnvironment:
    return (serving.get(None) or _from_flask())[1]


def _from_flask() -> tuple[Services, WSGIEnvironment]:
    return current_app.extensions["emerald"], request.environ


def credentials(environ: dict[str, Any]) -> Credentials:
    token = None
    if (header := environ.get("HTTP_AUTHORIZATION")) is not None:
        if not (bearer := _BEARER.fullmatch(header)):
            raise Problem(
                "unauthorized",
                _("Write the header as 'Authorization: Bearer <token>'."),
                field="Authorization",
            )
        token = bearer[1]
    return Credentials(token, environ.get("HTTP_EMERALD_INVITE"))


def client_network() -> str:
    """Whose allowance a request uses: the nearest address that is no trusted proxy; for IPv6, its /64."""
    settings = current_services().settings
    address = _address(request.remote_addr or "")
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    while _is_trusted(address, settings) and hops and (earlier := _address(hops.pop())):
        address = earlier
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def site() -> str:
    """The scheme and host by which the caller reached the service."""
    scheme, host = request.scheme, _valid_host(request.headers.get("Host", "")) or request.host
    if _is_trusted(_address(request.remote_addr or ""), current_services().settings):
        if (forwarded := _nearest("X-Forwarded-Proto").lower()) in ("http", "https"):
            scheme = forwarded
        host = _valid_host(_nearest("X-Forwarded-Host")) or host
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80') or 'localhost'}"


def _valid_host(text: str) -> str | None:
    return text if _HOST.fullmatch(text) else None


def _nearest(header: str) -> str:
    return request.headers.get(header, "").rpartition(",")[2].strip()


def _address(text: str) -> Address | None:
    try:
        address = ip_address(_PORT.sub(r"\1\2", text.strip()))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: Address | None, settings: Settings) -> bool:
    proxies = (ip_network(proxy, strict=False) for proxy in settings.trusted_proxies)
    return address is not None and any(address in proxy for proxy in proxies)
