"""Tokens, invites and ids. Only hashes of the first two are stored.

Each is an HMAC of the request's idempotency key, so a request that is sent again is given the same ones.
"""

import hmac
import re
import secrets
from base64 import b32encode
from hashlib import sha256
from typing import Final

from msgspec import json

from emerald_service.store.connection import RedisConnection

GAME_ID: Final = re.compile("[a-z2-7]{12}")
_SECRET_KEY: Final = "emerald:secret"


def hashed(token: str) -> bytes:
    return sha256(token.encode()).digest()[:16]


def digest(*parts: object) -> bytes:
    """Short, to tell whether a request is the one that was seen before."""
    return sha256(json.encode(parts, order="deterministic")).digest()[:8]


class TokenFactory:
    def __init__(self, redis: RedisConnection, secret: str | None) -> None:
        self._redis = redis
        self._secret = secret

    def for_request(self, key: str | None) -> "RequestTokens":
        if key is None:
            return RequestTokens(secrets.token_bytes(32))
        return RequestTokens(hmac.digest(self._deployment_secret(), key.encode(), "sha256"))

    def for_purpose(self, *purpose: object) -> "RequestTokens":
        """Always the same for the same purpose, and never those of any request."""
        # A request's key is hashed as UTF-8, in which the byte FF cannot occur.
        return RequestTokens(hmac.digest(self._deployment_secret(), b"\xff" + json.encode(purpose), "sha256"))

    def owner_at(self, address: str) -> str:
        """Stands for a guest where the worker is shared out. The address cannot be worked out from it."""
        return self.for_purpose("owner", address).token()[:8]

    def _deployment_secret(self) -> bytes:
        """Read each time, so that processes agree on it even after Redis is emptied or restored."""
        if self._secret:
            return self._secret.encode()
        while (stored := self._redis.call("GET", _SECRET_KEY)) is None:
            self._redis.call("SETNX", _SECRET_KEY, secrets.token_hex(32))
        return bytes(stored)


class RequestTokens:
    """The tokens of one request. Knowing one tells nothing of another."""

    def __init__(self, source: bytes) -> None:
        self._source = source

    def token(self, *purpose: object) -> str:
        """160 bits as letters and digits, which a shell, a URL and a double click all leave whole."""
        return b32encode(hmac.digest(self._source, json.encode(purpose), "sha256")[:20]).decode().lower()

    def game_id(self) -> str:
        return self.token("id")[:12]


def shared_invite(invite_hash: bytes) -> str:
    """A second invite to a private game, for its players to pass on. The first cannot be recovered."""
    return RequestTokens(invite_hash).token("invite")
