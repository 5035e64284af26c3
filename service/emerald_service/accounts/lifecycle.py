"""Opening an account, logging in to it and closing it."""

from typing import Final

from emerald_engine.words.language import _
from emerald_service.accounts.keys import OPERATOR, IssuedKey, derive_key, end_other_logins, kind_of, let_in
from emerald_service.accounts.names import checked_name
from emerald_service.accounts.passwords import hash_password, is_password
from emerald_service.games.names import looks_like_a_bot
from emerald_service.games.transaction import reused_key
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.accounts import StoredAccount, StoredKey, account_id, key_hash
from emerald_service.store.jobs import scheduling
from emerald_service.store.models import AccountRef

CLOSED_ACCOUNT_JOB: Final = "closed-account"


def register(
    services: Services, name: str, kind: str, password: str | None, address: str, idempotency_key: str | None
) -> tuple[StoredAccount, IssuedKey]:
    name = checked_name(name)
    services.registrations.spend(address)
    ref = AccountRef(account_id(name), name, kind)
    key, is_new = derive_key(services, ref.id, idempotency_key, "register"), False
    if not (looks_like_a_bot(name) or services.accounts.load(ref.id)) and services.names.reserve(
        name, ref.id
    ):
        first_key = StoredKey(key_hash(key), "register", services.redis.now())
        is_new = services.accounts.create(ref, password and hash_password(password), first_key)
    account = services.accounts.load(ref.id)
    if not (account and (stored := account.stored_key(key))):
        raise Problem(
            "name-taken",
            _("That name is taken, or looks like one that is. Choose another, or log in if it is yours."),
        )
    if not is_new and not (account.ref == ref and _has_password(account, password)):
        raise reused_key()
    return account, IssuedKey(key, stored)


def _has_password(account: StoredAccount, password: str | None) -> bool:
    return is_password(password, account.password_hash) if password else account.password_hash is None


def log_in(
    services: Services, name: str, password: str, address: str, idempotency_key: str | None
) -> tuple[StoredAccount, IssuedKey]:
    """Every limit is on an address, so a stranger's guesses never use up the owner's."""
    id = account_id(name)
    services.logins.spend(address)
    services.guesses.spend(f"{address}:{id}")
    account = services.accounts.load(id)
    if not is_password(password, account.password_hash if account else None) or not account:
        raise Problem("unauthorized", _("The name or the password is wrong."))
    issued = let_in(services, account, "login", idempotency_key)
    if (now := services.accounts.load(id)) and now.password_at != account.password_at:
        services.accounts.revoke(id, issued.stored)  # The password was changed while this one was checked.
        return log_in(services, name, password, address, idempotency_key)
    return account, issued


def require_password(
    services: Services, account: StoredAccount, own: StoredKey, password: str | None, address: str
) -> None:
    """So that a leaked key is not a lost account. A key from the operator stands in for a lost password."""
    is_rescue = kind_of(own, account) == OPERATOR and own.created_at > account.password_at
    if account.password_hash is None or is_rescue:
        return
    if not password:
        raise Problem("forbidden", _("Give your current password to do this."), field="current_password")
    services.logins.spend(address)
    services.guesses.spend(guesser := f"{address}:{account.ref.id}")
    if not is_password(password, account.password_hash):
        raise Problem("forbidden", _("That is not your current password."), field="current_password")
    services.guesses.refund(guesser)


def set_password(
    services: Services, account: StoredAccount, own: StoredKey, password: str | None, address: str
) -> None:
    services.logins.spend(address)  # It costs the server as much as a login.
    services.accounts.set_password(account.ref.id, password and hash_password(password))
    # Read again, for a login that was made meanwhile.
    if account.password_hash and (changed := services.accounts.load(account.ref.id)):
        end_other_logins(services, changed, own)


def named(services: Services, name: str) -> StoredAccount:
    if not (account := services.accounts.load(account_id(name))):
        raise Problem("not-found", _("There is no account of that name."))
    return account


def close(services: Services, account: StoredAccount) -> None:
    """Its seats stay, and their tokens work on. The worker then declines its invitations."""
    id = account.ref.id
    services.accounts.close(id, first=[scheduling(CLOSED_ACCOUNT_JOB, id, services.redis.about_now())])
