"""An account's keys: `em_<account id>_<secret>`."""

from typing import Final, NamedTuple

from emerald_engine.words.language import _
from emerald_service.games.transaction import reused_key
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.accounts import StoredAccount, StoredKey, key_hash

REGISTER, LOGIN, MADE = "register", "login", "made"
OPERATOR: Final = "operator"


class IssuedKey(NamedTuple):
    key: str
    stored: StoredKey


def derive_key(services: Services, account_id: str, idempotency_key: str | None, *purpose: object) -> str:
    """The same one for a request that is sent again with its idempotency key."""
    secret = services.tokens.for_request(idempotency_key).token("key", account_id, *purpose)
    return f"em_{account_id}_{secret}"


def create_key(
    services: Services,
    account: StoredAccount,
    maker: StoredKey,
    label: str | None,
    idempotency_key: str | None,
) -> IssuedKey:
    issued = _issue(services, account, "create", label, idempotency_key)
    if issued.stored not in account.keys:
        most = services.settings.max_keys
        if sum(not key.by_login for key in account.keys) >= most:
            raise Problem(
                "forbidden",
                _("The limit is {most} keys for each account. Revoke one first.").format(most=most),
            )
        issued.stored.makers = (maker.id, *maker.makers)
        issued.stored.under_login = maker.by_login or maker.under_login
        services.accounts.add_key(account.ref.id, issued.stored)
        if not services.accounts.honours_token(account.ref.id, bytes.fromhex(maker.hash)):
            services.accounts.revoke(account.ref.id, issued.stored)  # Its maker was revoked meanwhile.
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


def kind_of(key: StoredKey, account: StoredAccount) -> str:
    if key.by_login:
        return OPERATOR if key.label == OPERATOR else LOGIN
    return REGISTER if key.created_at == account.created_at else MADE


def key_with_id(account: StoredAccount, key_id: str) -> StoredKey:
    for key in account.keys:
        if key.id == key_id:
            return key
    raise Problem("not-found", _("The account has no key with that id. It may have been revoked already."))


def comes_from(key: StoredKey, maker: StoredKey) -> bool:
    """It is that key, or was made by it, directly or not."""
    return maker.id in (key.id, *key.makers)


def revoke_key(services: Services, account: StoredAccount, own: StoredKey, doomed: StoredKey) -> None:
    """The keys that it made end with it, apart from the caller's. A login that signs out leaves them."""
    services.accounts.revoke(account.ref.id, doomed)
    if doomed.id == own.id and kind_of(own, account) != MADE:
        return
    # Read again, for a key that it made meanwhile.
    for key in (services.accounts.load(account.ref.id) or account).keys:
        if comes_from(key, doomed) and not (doomed.id in own.makers and comes_from(key, own)):
            services.accounts.revoke(account.ref.id, key)


def end_other_logins(services: Services, account: StoredAccount, own: StoredKey) -> None:
    """With the keys made from them, since whoever knew the old password could have made one."""
    for key in account.keys:
        if (key.under_login or kind_of(key, account) != MADE) and not comes_from(key, own):
            services.accounts.revoke(account.ref.id, key)


def _issue(
    services: Services, account: StoredAccount, route: str, label: str | None, idempotency_key: str | None
) -> IssuedKey:
    # With the revocations mixed in, an old request that is sent again cannot bring a revoked key back.
    key = derive_key(services, account.ref.id, idempotency_key, route, account.revocations)
    stored = account.stored_key(key) or StoredKey(key_hash(key), label, services.redis.now())
    if stored.label != label:
        raise reused_key()
    return IssuedKey(key, stored)
