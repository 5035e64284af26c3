"""Routes for accounts and their keys."""

from typing import Annotated, Any, Final

from msgspec import UNSET, Meta, Struct, UnsetType

from emerald_engine.model.vocabulary import about
from emerald_protocol.accounts import Account, AccountKind, CreatedKey, Key, KeyList, Profile, SignedIn
from emerald_service.accounts import keys, lifecycle, webhooks
from emerald_service.accounts.names import LONGEST_NAME, SHORTEST_NAME
from emerald_service.accounts.results import results_of
from emerald_service.api import incoming
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import idempotent, needs_admin_key, needs_key, needs_operator_key, sent_key
from emerald_service.api.incoming import current_services
from emerald_service.competition.ratings import ratings_of
from emerald_service.games.access import refused_key
from emerald_service.games.summaries import as_time
from emerald_service.store.accounts import StoredAccount, StoredKey
from emerald_service.store.models import AccountRef

blp = Blueprint("accounts", __name__, description="One key for all of your games. Playing needs no account.")

_LONGEST_TEXT: Final = 256
_EXAMPLE: Final = {"name": "Ada", "password": "analytical engine"}
_PROOF: Final = {"current_password": _EXAMPLE["password"]}
Password = Annotated[str, Meta(min_length=8, max_length=_LONGEST_TEXT)]


class NewAccount(Struct):
    """A person or a bot to register."""

    name: Annotated[
        str,
        Meta(
            max_length=_LONGEST_TEXT,
            description=f"{SHORTEST_NAME} to {LONGEST_NAME} letters of any script, digits, `-` or `_`.",
        ),
    ]
    kind: Annotated[AccountKind, about("Whether a person or a program plays.")] = "person"
    password: Annotated[Password | None, about("For logging in elsewhere. Without one, keep the key.")] = None


class Login(Struct):
    """An account's name and password."""

    name: Annotated[str, Meta(max_length=_LONGEST_TEXT)]
    password: Annotated[str, Meta(max_length=_LONGEST_TEXT)]


class Proof(Struct, kw_only=True):
    """What a step needs if a leaked key must not be enough for it."""

    current_password: Annotated[
        Annotated[str, Meta(max_length=_LONGEST_TEXT)] | None, about("Needed if the account has a password.")
    ] = None


class AccountChanges(Proof):
    """A field that is left out stays as it is, and null removes it."""

    password: Password | UnsetType | None = UNSET
    webhook_url: Annotated[str, Meta(max_length=2000)] | UnsetType | None = UNSET


class NewKey(Struct):
    """A key to make."""

    label: Annotated[Annotated[str, Meta(max_length=60)] | None, about("What it is for.")] = None


@blp.post("/v1/accounts")
@needs_operator_key
@blp.arguments(NewAccount, example=_EXAMPLE | {"kind": "person"})
@idempotent
@blp.response(201, SignedIn)
@refuses("name-taken", "rate-limited")
def register(body: NewAccount, key: str | None) -> SignedIn:
    """Register

    The key in the reply works on every route of every game of the account. Names that differ only in case
    are the same name, and one that looks like another's is refused.
    """
    address = incoming.client_network()
    return _signed_in(
        *lifecycle.register(current_services(), body.name, body.kind, body.password, address, key)
    )


@blp.post("/v1/login")
@blp.arguments(Login, example=_EXAMPLE)
@idempotent
@blp.response(201, SignedIn)
@refuses("unauthorized", "rate-limited")
def log_in(body: Login, key: str | None) -> SignedIn:
    """Log in

    It makes a new key. The account's other keys go on working.
    """
    address = incoming.client_network()
    return _signed_in(*lifecycle.log_in(current_services(), body.name, body.password, address, key))


@blp.get("/v1/me")
@needs_key
@blp.response(200, Account)
def get_me(me: AccountRef) -> Account:
    """Get your account

    With its webhook, and the id of the key that you sent.
    """
    return _own(_load(me))


@blp.patch("/v1/me")
@needs_key
@blp.arguments(AccountChanges, example={"password": "difference engine"} | _PROOF)
@blp.response(200, Account)
@refuses("forbidden", "rate-limited")
def change_me(me: AccountRef, body: AccountChanges) -> Account:
    """Set your password or webhook

    A new password ends every other login, and the keys made from one. A webhook must be on a host that the
    operator has listed.
    """
    services, account = current_services(), _load(me)
    if body.password is not UNSET or body.webhook_url is not UNSET:
        _require_password(account, body)
    if isinstance(body.webhook_url, str):
        webhooks.check_webhook_url(services, body.webhook_url)
    if body.password is not UNSET:
        lifecycle.set_password(services, account, _own_key(account), body.password, incoming.client_network())
    if body.webhook_url is not UNSET:
        webhooks.set_webhook(services, account, body.webhook_url, incoming.site())
    return _own(_load(me))


@blp.delete("/v1/me")
@needs_key
@blp.arguments(Proof, example=_PROOF, required=False)
@blp.response(204)
@refuses("forbidden", "rate-limited")
def close_me(me: AccountRef, body: Proof) -> None:
    """Close your account

    Its keys, password, webhook and inbox go for good, and nobody can take its name. Its games go on, and
    their seats' tokens still work.
    """
    _require_password(account := _load(me), body)
    lifecycle.close(current_services(), account)


@blp.get("/v1/me/keys")
@needs_key
@blp.response(200, KeyList)
def list_keys(me: AccountRef) -> KeyList:
    """List your keys

    Without their secrets, which the server does not have.
    """
    account = _load(me)
    return KeyList([Key(**_key_fields(key, account)) for key in account.keys])


@blp.post("/v1/me/keys")
@needs_key
@blp.arguments(NewKey, example={"label": "laptop"})
@idempotent
@blp.response(201, CreatedKey)
@refuses("forbidden")
def create_key(me: AccountRef, body: NewKey, key: str | None) -> CreatedKey:
    """Make another key

    Give each machine or bot its own, so that you can revoke it alone.
    """
    account = _load(me)
    issued = keys.create_key(current_services(), account, _own_key(account), body.label, key)
    return CreatedKey(**_key_fields(issued.stored, account), key=issued.key)


@blp.delete("/v1/me/keys/<id>")
@needs_key
@blp.arguments(Proof, example=_PROOF, required=False)
@blp.response(204)
@refuses("not-found", "forbidden", "rate-limited")
def revoke_key(me: AccountRef, body: Proof, id: str) -> None:
    """Revoke a key

    It stops working at once, with the tokens that it obtained and the keys that it made. A key needs no
    password to revoke itself or one that it made. A login that revokes itself leaves the keys that it made.
    """
    account = _load(me)
    own, doomed = _own_key(account), keys.key_with_id(account, id)
    if not keys.comes_from(doomed, own):
        _require_password(account, body)
    keys.revoke_key(current_services(), account, own, doomed)


@blp.get("/v1/accounts/<name>")
@blp.response(200, Profile)
@refuses("not-found")
@Blueprint.doc(security=[{}, {"token": []}])
def get_account(name: str) -> Profile:
    """Get an account's public profile

    The name may be in any case. With the account's own key, `results` also counts its private games.
    """
    account = lifecycle.named(services := current_services(), name)
    caller = services.accounts.authenticate(sent_key())
    return Profile(
        **_public_fields(account),
        ratings=ratings_of(services, account.ref),
        results=results_of(services, account.ref.id, caller is not None and caller.id == account.ref.id),
    )


@blp.delete("/v1/accounts/<name>")
@needs_admin_key
@blp.response(204)
@refuses("not-found")
def close_account(name: str) -> None:
    """Close any account

    For the operator. It does what the owner's own `DELETE /v1/me` would.
    """
    lifecycle.close(current_services(), lifecycle.named(current_services(), name))


@blp.post("/v1/accounts/<name>/keys")
@needs_admin_key
@idempotent
@blp.response(201, CreatedKey)
@refuses("not-found")
def recover_account(name: str, key: str | None) -> CreatedKey:
    """Make a key for a locked-out owner

    For the operator, who hands it on. The owner sees it among their keys, labelled `operator`. It can set a
    new password without the old one.
    """
    account = lifecycle.named(current_services(), name)
    issued = keys.let_in(current_services(), account, keys.OPERATOR, key)
    return CreatedKey(**_key_fields(issued.stored, account), key=issued.key)


def _load(me: AccountRef) -> StoredAccount:
    if not (account := current_services().accounts.load(me.id)):
        raise refused_key()
    return account


def _public_fields(account: StoredAccount) -> dict[str, Any]:
    return {"name": account.ref.name, "kind": account.ref.kind, "created_at": as_time(account.created_at)}


def _key_fields(key: StoredKey, account: StoredAccount) -> dict[str, Any]:
    source = {"kind": keys.kind_of(key, account), "made_by": next(iter(key.makers), None)}
    return {"id": key.id, "label": key.label, "created_at": as_time(key.created_at)} | source


def _signed_in(account: StoredAccount, issued: keys.IssuedKey) -> SignedIn:
    return SignedIn(**_public_fields(account), id=account.ref.id, key=issued.key, key_id=issued.stored.id)


def _own_key(account: StoredAccount) -> StoredKey:
    if not (key := account.stored_key(sent_key())):
        raise refused_key()
    return key


def _require_password(account: StoredAccount, proof: Proof) -> None:
    address = incoming.client_network()
    lifecycle.require_password(
        current_services(), account, _own_key(account), proof.current_password, address
    )


def _own(account: StoredAccount) -> Account:
    return Account(
        **_public_fields(account),
        id=account.ref.id,
        key_id=_own_key(account).id,
        has_password=account.password_hash is not None,
        webhook_hosts=current_services().settings.webhook_hosts,
        webhook_url=account.webhook.url if account.webhook else None,
        webhook_secret=account.webhook.secret if account.webhook else None,
        webhook_status=webhooks.status_of(account.delivery) if account.delivery else None,
    )
