"""Opening an account, logging in to it and closing it."""

from typing import Final

from emerald_engine.bots import BUILT_IN
from emerald_engine.words.language import _
from emerald_service.accounts.keys import IssuedKey, derive_key, let_in
from emerald_service.accounts.names import checked_name
from emerald_service.accounts.passwords import hash_password, is_password
from emerald_service.games.transaction import reused_key
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.accounts import StoredAccount, StoredKey, account_id, folded, key_hash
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
    if folded(name) not in BUILT_IN and not services.accounts.load(ref.id):
        first_key = StoredKey(key_hash(key), "register", services.redis.now())
        is_new = services.accounts.create(ref, password and hash_password(password), first_key)
    account = services.accounts.load(ref.id)
    if not (account and (stored := account.stored_key(key))):
        raise Problem("name-taken", _("That name is taken. Choose another, or log in if it is yours."))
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
    return account, let_in(services, account, "login", idempotency_key)


def set_password(services: Services, account: StoredAccount, password: str | None, address: str) -> None:
    services.logins.spend(address)  # It costs the server as much as a login.
    services.accounts.set_password(account.ref.id, password and hash_password(password))


def named(services: Services, name: str) -> StoredAccount:
    if not (account := services.accounts.load(account_id(name))):
        raise Problem("not-found", _("There is no account of that name."))
    return account


def close(services: Services, account: StoredAccount) -> None:
    """Its seats stay, and their tokens work on. The worker then declines its invitations."""
    id = account.ref.id
    services.accounts.close(id, first=[scheduling(CLOSED_ACCOUNT_JOB, id, services.redis.about_now())])
