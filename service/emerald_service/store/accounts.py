"""Accounts in Redis. Keys and passwords are stored only as hashes.

An account's id is a hash of its name, so a name, an id and a key all lead straight to one slot, and one
script can see to it that a name is taken once. A closed account leaves only hashes, so nobody can
take its name and pass for it in old games.
"""

import re
import unicodedata
from base64 import b32encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import chain
from typing import Any, Final, NamedTuple

from msgspec import Struct, msgpack

from emerald_service.store.connection import Command, RedisConnection, Script
from emerald_service.store.models import AccountRef, check_format
from emerald_service.store.tokens import hashed

ACCOUNT_FORMAT: Final = 1
_KEY: Final = re.compile("em_([a-z2-7]{16})_[a-z2-7]{32}")
UNLESS_CLOSED: Final = "if not redis.call('HGET', KEYS[1], 'ref') then return false end"

_CREATE: Final = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end
return redis.call('HSET', KEYS[1], unpack(ARGV))
""")
# ARGV: fields and their values, where an empty value removes the field.
_UPDATE: Final = Script(f"""
{UNLESS_CLOSED}
for at = 1, #ARGV, 2 do
    if ARGV[at + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[at])
    else redis.call('HSET', KEYS[1], ARGV[at], ARGV[at + 1]) end
end
""")
_REVOKE: Final = Script("""
if redis.call('HDEL', KEYS[1], ARGV[1]) == 1 then
    redis.call('HINCRBY', KEYS[1], 'revocations', 1)
    redis.call('HSET', KEYS[1], 'old-tokens', 'ended')
    redis.call('PUBLISH', KEYS[1], '')
end
""")
# It notes which keys were live, because their tokens work on and those of revoked keys must not.
_CLOSE: Final = Script(f"""
{UNLESS_CLOSED}
local fields = redis.call('HKEYS', KEYS[1])
redis.call('DEL', unpack(KEYS, 2))
for _, field in ipairs(fields) do
    if field:sub(1, 4) == 'key:' then redis.call('HSET', KEYS[1], 'last-' .. field, '') end
    if field ~= 'format' and field ~= 'old-tokens' then redis.call('HDEL', KEYS[1], field) end
end
redis.call('PUBLISH', KEYS[1], '')
""")


class StoredKey(Struct):
    hash: str
    label: str | None
    created_at: int
    by_login: bool = False  # or by the operator
    makers: tuple[str, ...] = ()  # the id of the key that made it, of the one that made that, and so on
    under_login: bool = False  # the last of those was a login

    @property
    def id(self) -> str:
        return self.hash[:12]


class Webhook(Struct):
    url: str
    secret: str
    site: str  # where its owner reached the service, for links to games


class Delivery(Struct):
    """The last attempt to send a webhook."""

    at: int
    status: int | None  # None if there was no answer
    failures: int = 0  # of the notice that is still to be sent
    retry_at: int = 0


class StoredAccount(NamedTuple):
    ref: AccountRef
    created_at: int
    password_hash: str | None
    password_at: int  # when it was last changed
    webhook: Webhook | None
    delivery: Delivery | None
    keys: list[StoredKey]  # oldest first
    revocations: int

    def stored_key(self, key: str) -> StoredKey | None:
        return next((stored for stored in self.keys if stored.hash == key_hash(key)), None)


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def account_id(name: str) -> str:
    return b32encode(sha256(folded(name).encode(errors="replace")).digest()[:10]).decode().lower()


def key_hash(key: str) -> str:
    return hashed(key).hex()


def account_key(id: str, part: str = "account") -> str:
    """The account itself is a hash, and also the channel on which changes to its inbox are announced."""
    return f"emerald:{{account:{id}}}:{part}"


class AccountStore:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def authenticate(self, key: str) -> AccountRef | None:
        command = self.command_for(key)
        return self.check(self._redis.call(*command)) if command else None

    def command_for(self, key: str) -> Command | None:
        """For sending together with other commands. `check` reads its reply. None if that is no key."""
        if not (parts := _KEY.fullmatch(key)):
            return None
        return "HMGET", account_key(parts[1]), "format", "ref", f"key:{key_hash(key)}"

    def check(self, reply: Any) -> AccountRef | None:
        format, ref, stored_key = reply
        check_format("account", format, ACCOUNT_FORMAT)
        return msgpack.decode(ref, type=AccountRef) if stored_key else None

    def honours_token(self, id: str, obtained_by: bytes | None) -> bool:
        """Whether the key with this hash, which obtained a game's token, has not been revoked.

        Earlier releases did not note the key, so their tokens end when any key is revoked.
        """
        if obtained_by is None:
            return not self._redis.call("HEXISTS", account_key(id), "old-tokens")
        field = f"key:{obtained_by.hex()}"
        return any(
            one is not None for one in self._redis.call("HMGET", account_key(id), field, f"last-{field}")
        )

    def find(self, name: str) -> AccountRef | None:
        account = self.load(account_id(name))
        return account.ref if account else None

    def load(self, id: str) -> StoredAccount | None:
        """None if there is none, or it has been closed."""
        fields = self._redis.read_hash(account_key(id))
        check_format("account", fields.get("format"), ACCOUNT_FORMAT)
        if "ref" not in fields:
            return None
        keys = [msgpack.decode(fields[name], type=StoredKey) for name in fields if name.startswith("key:")]
        return StoredAccount(
            ref=msgpack.decode(fields["ref"], type=AccountRef),
            created_at=int(fields["created_at"]),
            password_hash=fields.get("password", b"").decode() or None,
            webhook=msgpack.decode(fields["webhook"], type=Webhook) if "webhook" in fields else None,
            password_at=int(fields.get("password_at", 0)),
            delivery=msgpack.decode(fields["delivery"], type=Delivery) if "delivery" in fields else None,
            keys=sorted(keys, key=lambda key: key.created_at),
            revocations=int(fields.get("revocations", 0)),
        )

    def create(self, ref: AccountRef, password_hash: str | None, key: StoredKey) -> bool:
        """False if the name is taken."""
        fields = {
            "format": ACCOUNT_FORMAT,
            "ref": msgpack.encode(ref),
            "created_at": key.created_at,
            "password": password_hash or "",
            f"key:{key.hash}": msgpack.encode(key),
        }
        return bool(self._redis.run(_CREATE, [account_key(ref.id)], *chain(*fields.items())))

    def set_password(self, id: str, password_hash: str | None) -> None:
        self._update(id, {"password": password_hash or "", "password_at": self._redis.now()})

    def set_webhook(self, id: str, webhook: Webhook | None) -> None:
        self._update(id, {"webhook": msgpack.encode(webhook) if webhook else "", "delivery": ""})

    def note_delivery(self, id: str, delivery: Delivery) -> None:
        self._update(id, {"delivery": msgpack.encode(delivery)})

    def add_key(self, id: str, key: StoredKey) -> None:
        self._update(id, {f"key:{key.hash}": msgpack.encode(key)})

    def revoke(self, id: str, key: StoredKey) -> None:
        self._redis.run(_REVOKE, [account_key(id)], f"key:{key.hash}")

    def close(self, id: str, first: Sequence[Command]) -> None:
        """Drop all but its list of live games, which the worker still needs."""
        keys = [account_key(id, part) for part in ("account", "finished", "read", "notices", "blocks")]
        self._redis.run(_CLOSE, keys, first=first)

    def _update(self, id: str, fields: Mapping[str, object]) -> None:
        self._redis.run(_UPDATE, [account_key(id)], *chain(*fields.items()))
