"""An account's keys: `em_<account id>_<secret>`."""

from typing import NamedTuple

from emerald_engine.words.language import _
from emerald_service.games.transaction import reused_key
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.accounts import StoredAccount, StoredKey, key_hash


class IssuedKey(NamedTuple):
    key: str
    stored: StoredKey


def derive_key(services: Services, account_id: str, idempotency_key: str | None, *purpose: object) -> str:
    """The same one for a request that is sent again with its idempotency key."""
    secret = services.tokens.for_request(idempotency_key).token("key", account_id, *purpose)
    return f"em_{account_id}_{secret}"


def create_key(
    services: Services, account: StoredAccount, label: str | None, idempotency_key: str | None
) -> IssuedKey:
    issued = _issue(services, account, "create", label, idempotency_key)
    if issued.stored not in account.keys:
        most = services.settings.max_keys
        if sum(not key.by_login for key in account.keys) >= most:
            raise Problem(
                "forbidden",
                _("The limit is {most} keys for each account. Revoke one first.").format(most=most),
            )
        services.accounts.add_key(account.ref.id, issued.stored)
    return issued


def let_in(services: Services, account: StoredAccount, label: str, idempotency_key: str | None) -> IssuedKey:
    """A key for an owner who has none to hand. At the limit it takes the place of the oldest such key."""
    issued = _issue(services, account, label, label, idempotency_key)
    if issued.stored not in account.keys:
        issued.stored.by_login = True
        services.accounts.add_key(account.ref.id, issued.stored)
        newest_first = [key for key in reversed(account.keys) if key.by_login]
        for key in newest_first[services.settings.max_keys - 1 :]:
            services.accounts.revoke(account.ref.id, key)
    return issued


def revoke_key(services: Services, account: StoredAccount, key_id: str) -> None:
    for key in account.keys:
        if key.id == key_id:
            return services.accounts.revoke(account.ref.id, key)
    raise Problem("not-found", _("The account has no key with that id. It may have been revoked already."))


def _issue(
    services: Services, account: StoredAccount, route: str, label: str | None, idempotency_key: str | None
) -> IssuedKey:
    # With the revocations mixed in, an old request that is sent again cannot bring a revoked key back.
    key = derive_key(services, account.ref.id, idempotency_key, route, account.revocations)
    stored = account.stored_key(key) or StoredKey(key_hash(key), label, services.redis.now())
    if stored.label != label:
        raise reused_key()
    return IssuedKey(key, stored)
