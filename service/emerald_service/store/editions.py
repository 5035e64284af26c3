"""The editions on offer, and those that running games began with, each stored once under its content hash."""

from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from msgspec import Struct, json

from emerald_engine.edition import built_in_editions, load_edition
from emerald_engine.model.components import EDITION_FORMAT, Edition
from emerald_engine.model.errors import EditionError, NewerFormat
from emerald_service.store.connection import RedisConnection

_REMEMBERED: Final = 32


class _Format(Struct):
    format: int


class EditionStore:
    def __init__(self, redis: RedisConnection, folder: str | None) -> None:
        self.offered = _read_folder(folder)
        self._redis = redis
        self._hashes = {id: _hash_of(edition) for id, edition in self.offered.items()}
        self._by_hash = {self._hashes[id]: edition for id, edition in self.offered.items()}
        self._fetch = lru_cache(_REMEMBERED)(self._read)

    def keep(self, id: str) -> str:
        """Make sure that Redis has this edition, and return its hash."""
        return self._keep(self._hashes[id], self.offered[id])

    def keep_any(self, edition: Edition) -> str:
        """As `keep`, for one that need not be on offer."""
        return self._keep(_hash_of(edition), edition)

    def _keep(self, hash: str, edition: Edition) -> str:
        if not self._redis.call("EXISTS", _key(hash)):
            self._redis.call("SET", _key(hash), json.encode(edition))
        return hash

    def kept_as(self, hash: str) -> Edition:
        return self._by_hash.get(hash) or self._fetch(hash)

    def _read(self, hash: str) -> Edition:
        stored = self._redis.call("GET", _key(hash))
        if json.decode(stored, type=_Format).format > EDITION_FORMAT:
            raise NewerFormat("The game's edition is in a format that this release cannot read.")
        return json.decode(stored, type=Edition)


def _hash_of(edition: Edition) -> str:
    return sha256(json.encode(edition)).hexdigest()[:32]


def _key(hash: str) -> str:
    return f"emerald:edition:{hash}"


def _read_folder(folder: str | None) -> dict[str, Edition]:
    """The built-in editions, and that of each TOML file. Raises `ValueError`, naming the file at fault."""
    offered = {edition.id: edition for edition in built_in_editions()}
    try:
        paths = sorted(Path(folder).iterdir()) if folder else []
    except OSError as error:
        raise ValueError(f"Cannot read editions from {folder} ({error.strerror}): give a folder.") from None
    for path in paths:
        if path.suffix.lower() != ".toml" or path.name.startswith("."):
            continue
        try:
            edition = load_edition(path)
        except EditionError as error:
            raise ValueError(f"{path} cannot be played: {error}") from None
        if offered.setdefault(edition.id, edition) != edition:
            raise ValueError(
                f"{path}: another edition already has the id {edition.id}. Give this one its own."
            )
    return offered
