"""Decorators that check who is calling, and document that. They go above `arguments`, so they run first."""

import hmac
from collections.abc import Callable
from functools import wraps
from typing import Any, Final, Literal

from flask import request

from emerald_engine.words.language import _
from emerald_service.api import incoming
from emerald_service.api.blueprint import Blueprint, Decorator, refuses, takes_header
from emerald_service.api.incoming import current_environ, current_services
from emerald_service.api.parser import METHODS_WITH_A_BODY, json_body
from emerald_service.games.access import Credentials, refused_key
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem, invalid
from emerald_service.store.models import AccountRef

Role = Literal["anyone", "seat", "host", "seat or host"]
Opener = Callable[[str, Role], GameTransaction]

_SHORTEST_KEY: Final = 16
_LONGEST_KEY: Final = 255


def in_game(role: Role = "anyone", opener: Opener | None = None) -> Decorator:
    """Open the game that `<id>` names, for a caller in that role, and pass its `GameTransaction` first."""

    def decorate(view: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(view)
        def guarded(id: str, **arguments: Any) -> Any:
            return view((opener or open_game)(id, role), **arguments)

        vars(guarded)["role"] = role
        is_open = role == "anyone"
        refuses("unauthorized", "not-found", "newer-format", *(() if is_open else ("forbidden",)))(guarded)
        return Blueprint.doc(security=[{"token": []}, *([{"invite": []}, {}] if is_open else [])])(guarded)

    return decorate


def open_game(id: str, role: Role = "anyone", answering: object = None) -> GameTransaction:
    environ = current_environ()
    if environ["REQUEST_METHOD"] in METHODS_WITH_A_BODY:
        json_body(environ)  # First, so that a slow sender cannot make the loaded game stale.
    tx = GameTransaction.open(current_services(), id, incoming.credentials(environ), answering)
    if role == "host":
        tx.caller.require_host()
    elif role == "seat" or (role == "seat or host" and not tx.caller.is_host):
        tx.caller.require_seat()
    return tx


def sent_key() -> str:
    return incoming.credentials(request.environ).token or ""


def needs_key(view: Callable[..., Any]) -> Callable[..., Any]:
    """Pass the `AccountRef` of the key that came with the request first."""

    @refuses("unauthorized", "newer-format")
    @Blueprint.doc(security=[{"token": []}])
    @wraps(view)
    def guarded(**arguments: Any) -> Any:
        return view(require_account(sent_key()), **arguments)

    return guarded


def require_account(key: str) -> AccountRef:
    if (account := current_services().accounts.authenticate(key)) is None:
        raise refused_key()
    return account


def account_if_any() -> AccountRef | None:
    """For a route that needs no credentials: the account whose key came. Any other token is ignored."""
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    key = Credentials(token.strip()).key
    return require_account(key) if key and scheme.lower() == "bearer" else None


def needs_operator_key(view: Callable[..., Any]) -> Callable[..., Any]:
    """Only on a server whose operator has set one."""

    @refuses("unauthorized")
    @Blueprint.doc(security=[{}, {"operator": []}])
    @wraps(view)
    def guarded(*parsed: Any, **arguments: Any) -> Any:
        require_operator_key()
        return view(*parsed, **arguments)

    return guarded


def require_operator_key() -> None:
    key = current_services().settings.operator_key
    if key and not _was_sent("Emerald-Operator-Key", key):
        raise Problem(
            "unauthorized",
            _("On this server, that needs the operator's key in Emerald-Operator-Key."),
            field="Emerald-Operator-Key",
        )


def needs_admin_key(view: Callable[..., Any]) -> Callable[..., Any]:
    @refuses("unauthorized")
    @Blueprint.doc(security=[{"admin": []}])
    @wraps(view)
    def guarded(**arguments: Any) -> Any:
        if not is_admin():
            raise Problem("unauthorized", _("This needs the admin key."), field="Emerald-Admin-Key")
        return view(**arguments)

    return guarded


def is_admin() -> bool:
    """Whether the request has the admin key. A wrong one is refused."""
    if "Emerald-Admin-Key" not in request.headers:
        return False
    key = current_services().settings.admin_key
    if not (key and _was_sent("Emerald-Admin-Key", key)):
        raise Problem(
            "unauthorized",
            _("That is not this server's admin key. Its operator sets one in EMERALD_ADMIN_KEY."),
            field="Emerald-Admin-Key",
        )
    return True


def _was_sent(header: str, secret: str) -> bool:
    return hmac.compare_digest(request.headers.get(header, "").encode("latin-1"), secret.encode())


def idempotent(view: Callable[..., Any]) -> Callable[..., Any]:
    """Pass the request's `Idempotency-Key`, or None, as `key`."""

    @takes_header(
        "Idempotency-Key",
        "A random secret. The same request sent again with it gets its first outcome.",
        minLength=_SHORTEST_KEY,
        maxLength=_LONGEST_KEY,
    )
    @wraps(view)
    def with_key(*parsed: Any, **arguments: Any) -> Any:
        return view(*parsed, key=idempotency_key(), **arguments)

    return with_key


def idempotency_key() -> str | None:
    key = request.headers.get("Idempotency-Key")
    if key is not None and not _SHORTEST_KEY <= len(key) <= _LONGEST_KEY:
        raise invalid(
            "Idempotency-Key",
            _("Give {shortest} to {longest} random characters, such as a UUID.").format(
                shortest=_SHORTEST_KEY, longest=_LONGEST_KEY
            ),
        )
    return key
