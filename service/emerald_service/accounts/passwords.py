"""Passwords, hashed with argon2id on a thread of their own so that other requests go on meanwhile."""

import sys
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any, Final, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

T = TypeVar("T")

# OWASP's recommended minimum. The library's default takes 64 MB and four cores for each login.
_HASHER: Final = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)


def hash_password(password: str) -> str:
    return _off_the_event_loop(_HASHER.hash, _normal(password))


def is_password(password: str, password_hash: str | None) -> bool:
    """It takes as long when there is no hash, so a refusal's timing does not say why."""
    if password_hash is None:
        hash_password(password)
        return False
    return _off_the_event_loop(_matches, password_hash, _normal(password))


def _matches(password_hash: str, password: str) -> bool:
    try:
        return _HASHER.verify(password_hash, password)
    except VerificationError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ in how they compose an accented letter."""
    return unicodedata.normalize("NFKC", password)


def _off_the_event_loop(work: Callable[..., T], *arguments: str) -> T:
    monkey = sys.modules.get("gevent.monkey")
    if not (monkey and monkey.is_module_patched("threading")):  # Then this is a thread of its own already.
        return work(*arguments)
    result: T = _one_thread().apply(work, arguments)
    return result


@cache
def _one_thread() -> Any:
    """Only one, so that a flood of logins takes at most a core and 19 MB from each web process."""
    from gevent.threadpool import ThreadPool

    return ThreadPool(1)
