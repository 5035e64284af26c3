"""One HTTP request, sent until it has an answer."""

import json
import os
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import msgspec
import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from emerald_client.errors import Problem, Unavailable
from emerald_engine.words.language import ENGLISH, _, current_language

# Just under the longest that the service will hold a request.
POLL_SECONDS = 25
_CONNECT_SECONDS = 5
_REPLY_SECONDS = 10
_CHUNK = 65_536
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 5.0
# A proxy answers 502 or 504 for a server that is restarting.
_BUSY = (429, 502, 503, 504)
#: For an edition, which the engine plays and translates from its own words.
UNTRANSLATED = {"Accept-Language": None}
_PROXY_ADVICE = "Check http_proxy and https_proxy, or add this server to no_proxy"


class Transport:
    """What a client and its games share: the connection, and the keys that they may send."""

    def __init__(self, server: str, attempts: int, patience: float) -> None:
        self.server = server.rstrip("/")
        self.attempts = attempts
        self.patience = patience
        self.key: str | None = None
        self.operator_key: str | None = None
        self.session = requests.Session()

    def request(
        self,
        method: str,
        path: str,
        headers: Mapping[str, str | None],
        query: Mapping[str, Any],
        body: object = None,
        done_if: tuple[str, ...] = (),
    ) -> bytes:
        """The body of a successful reply. Every attempt sends the same bytes.

        `done_if` lists the refusals which, once a reply has been lost, mean that it was a success.
        """
        reply = self._answer(method, path, headers, query, None if body is None else _encode(body), done_if)
        return reply.content if reply.ok else b""

    def lines(self, path: str, headers: Mapping[str, str | None]) -> Iterator[bytes]:
        """The lines of a long reply, as they arrive. Raises `Unavailable` if it breaks off."""
        rest = b""
        with self._answer("GET", path, headers, {}, None, (), stream=True) as reply, suppress(OSError):
            for chunk in reply.iter_content(_CHUNK):
                *whole, rest = (rest + chunk).split(b"\n")
                yield from whole
            if not rest:
                return
        raise Unavailable(Problem.of("unreachable", f"The reply of {self.server} broke off. Try again.").body)

    def _answer(
        self,
        method: str,
        path: str,
        headers: Mapping[str, str | None],
        query: Mapping[str, Any],
        data: bytes | None,
        done_if: tuple[str, ...],
        stream: bool = False,
    ) -> requests.Response:
        if current_language() != ENGLISH:
            headers = {"Accept-Language": current_language(), **headers}
        given = {name: _header(name, value) for name, value in headers.items() if value}
        give_up = time.monotonic() + self.patience
        in_doubt = False
        for attempt in range(1, max(self.attempts, 1) + 1):
            pause = min(_FIRST_PAUSE * 2 ** min(attempt - 1, 10), _LONGEST_PAUSE)
            try:
                reply = self._send(method, path, given, query, data, stream)
            except OSError as error:
                problem, in_doubt = self._unreachable(error), True
                if _is_untrusted(error):
                    break
            else:
                if reply.status_code < 300:
                    return reply
                problem = self._problem_in(reply)
                if reply.status_code not in _BUSY:
                    if in_doubt and problem["code"] in done_if:
                        return reply
                    raise Problem(problem)
                in_doubt = in_doubt or reply.status_code != 429
                if (asked := _retry_after(reply)) is not None:
                    pause = problem["retry_after"] = asked
            if attempt >= self.attempts or time.monotonic() + pause > give_up:
                break
            time.sleep(pause)
        raise Unavailable(problem)

    def _send(
        self,
        method: str,
        path: str,
        headers: Mapping[str, str],
        query: Mapping[str, Any],
        data: bytes | None,
        stream: bool,
    ) -> requests.Response:
        login = requests.utils.get_auth_from_url(self.server)
        return self.session.request(
            method,
            self.server + path,
            params={
                name: str(value).lower() if isinstance(value, bool) else value
                for name, value in query.items()
            },
            data=data,
            headers={**headers, "Content-Type": "application/json"} if data else headers,
            # Given no `auth`, requests would send a password from ~/.netrc.
            auth=login if any(login) and "Authorization" not in headers else lambda request: request,
            timeout=(_CONNECT_SECONDS, _REPLY_SECONDS + (query.get("wait") or 0)),
            # Secrets go to the server that was named, and nowhere that it points to.
            allow_redirects=False,
            stream=stream,
        )

    def _proxy(self) -> str | None:
        """The host and port of the proxy that the environment names for this server, without its password."""
        proxy = requests.utils.select_proxy(self.server, requests.utils.get_environ_proxies(self.server))
        return proxy and proxy.rpartition("://")[2].rpartition("@")[2].rstrip("/")

    def _unreachable(self, error: OSError) -> dict[str, Any]:
        if _is_untrusted(error):
            why = (
                "its certificate is not trusted, has expired or is for another name. "
                "To trust your own certificate authority, set REQUESTS_CA_BUNDLE to its file"
            )
        elif isinstance(error, requests.exceptions.SSLError):
            why = "the TLS handshake failed. Check the address, and whether it starts with http or https"
        elif not isinstance(error, requests.RequestException):
            why = f"{error}. Check REQUESTS_CA_BUNDLE"
        elif not isinstance(error, requests.ReadTimeout) and (proxy := self._proxy()):
            why = f"the proxy {proxy} did not pass the request on. {_PROXY_ADVICE}"
        elif isinstance(error, requests.Timeout):
            why = _("it did not answer in time. Try again")
        else:
            why = _("check the address, and that 'emerald serve' is running there")
        detail = _("Cannot reach {server}: {why}.").format(server=self.server, why=why)
        return Problem.of("unreachable", detail).body

    def _problem_in(self, reply: requests.Response) -> dict[str, Any]:
        try:
            body = reply.json()
        except ValueError:
            body = None
        if isinstance(body, dict) and isinstance(body.get("code"), str):
            return body
        if (reply.status_code == 407 or reply.status_code in _BUSY) and (proxy := self._proxy()):
            detail = f"{self.server} or the proxy {proxy} answered {reply.status_code}. {_PROXY_ADVICE}."
        elif reply.is_redirect:
            detail = f"{self.server} redirects to {reply.headers['Location']}. Use that server's address."
        elif reply.status_code in _BUSY:
            detail = f"{self.server} is busy or restarting ({reply.status_code}). Try again."
        else:
            detail = f"{self.server} answered {reply.status_code}, and not as a game server would."
        return Problem.of("unexpected-reply", detail).body | {"status": reply.status_code}


class Resource:
    """The routes under one path, and the secrets that go with each request to them."""

    def __init__(self, transport: Transport, path: str) -> None:
        self._transport = transport
        self._path = path

    def _secrets(self) -> dict[str, str | None]:
        return bearer(self._transport.key)

    def _request(
        self,
        method: str,
        path: str,
        body: object = None,
        headers: Mapping[str, str | None] | None = None,
        done_if: tuple[str, ...] = (),
        **query: Any,
    ) -> bytes:
        headers = {**self._secrets(), **(headers or {})}
        return self._transport.request(method, self._path + path, headers, query, body, done_if)


def bearer(secret: str | None) -> dict[str, str | None]:
    return {"Authorization": secret and f"Bearer {secret}"}


def once() -> dict[str, str]:
    """The header that stops a request from being applied again when it is resent."""
    return {"Idempotency-Key": os.urandom(16).hex()}


def segment(id: str) -> str:
    """An id or a name as one part of a path."""
    return quote(id, safe="", errors="replace")


def _header(name: str, value: str) -> str:
    if not (value.isascii() and value.isprintable()):
        raise Problem.of("unauthorized", f"The secret for {name} has stray characters. Copy it again.")
    return value.strip()


def _is_untrusted(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _encode(body: object) -> bytes:
    if isinstance(body, bytes):
        return body
    try:
        # msgspec alone would send nan as null, which the server takes for "no value".
        plain = msgspec.to_builtins(body, enc_hook=plain_number, str_keys=True)
        return json.dumps(plain, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode()
    except UnicodeEncodeError:
        detail = "That text is not valid Unicode. Check the terminal's encoding."
    except ValueError:
        detail = "nan and infinity cannot be sent. Give an ordinary number."
    raise Problem.of("malformed", detail)


def plain_number(value: Any) -> object:
    """NumPy's numbers, which bots often put in their moves."""
    if not hasattr(value, "item"):
        raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")
    return value.item()


def _retry_after(reply: requests.Response) -> float | None:
    """The seconds that the server asked for, whether it gave a number or a date."""
    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", ""))
    except InvalidHeader:
        return None
