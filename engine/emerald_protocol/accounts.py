"""Replies about accounts, their keys and their inboxes."""

from typing import Annotated, Literal

from msgspec import Struct

from emerald_engine.model.vocabulary import Side, about, one_of
from emerald_protocol.competition import PoolRating
from emerald_protocol.games import Summary, Time

AccountKind = Literal["person", "bot"]
Secret = Annotated[str, about("Send it as `Authorization: Bearer <key>`. The server stores only its hash.")]


class SideResults(Struct, kw_only=True):
    """How an account's finished games went, at one size of table and on the side that it ended on."""

    players: int
    side: Side
    games: int
    wins: Annotated[int, about("Games won, alone or shared.")]


class Profile(Struct, kw_only=True):
    """What anyone may know of an account."""

    name: str
    kind: AccountKind
    created_at: Time
    ratings: Annotated[list[PoolRating], about("One for each edition and table size that it has played.")]
    results: Annotated[list[SideResults], about("Of its finished games, rated or not.")]


class SignedIn(Struct, kw_only=True):
    """An account, and the only copy of a new key to it."""

    id: str
    name: str
    kind: AccountKind
    created_at: Time
    key: Secret
    key_id: Annotated[str, about("For revoking that key.")]


class WebhookStatus(Struct):
    """How the last delivery to a webhook went."""

    ok: bool
    at: Time
    detail: str


class Account(Struct, kw_only=True):
    """An account, as its owner sees it."""

    id: str
    name: str
    kind: AccountKind
    created_at: Time
    key_id: Annotated[str, about("The id of the key that came with this request.")]
    has_password: Annotated[bool, about("Without one, a key is the only way in.")]
    webhook_hosts: Annotated[tuple[str, ...], about("Where a webhook may go. None: they are off.")] = ()
    webhook_url: str | None
    webhook_secret: Annotated[str | None, about("Verifies webhooks by the Standard Webhooks scheme.")]
    webhook_status: Annotated[WebhookStatus | None, about("Null until something has been sent.")]


class Key(Struct, kw_only=True):
    """A key to an account, without its secret."""

    id: str
    label: str | None
    created_at: Time
    kind: Annotated[str, one_of("Where it came from.", "register", "login", "operator", "made")]
    made_by: Annotated[str | None, about("The id of the key that made it. Revoking that one ends this too.")]


class CreatedKey(Key, kw_only=True):
    """A new key, with the only copy of its secret."""

    key: Secret


class KeyList(Struct):
    """An account's keys, oldest first."""

    keys: list[Key]


class Blocked(Struct):
    """An account that can neither invite you nor be queued with you."""

    name: str


class BlockList(Struct):
    """The accounts that you have blocked, by name."""

    blocks: list[Blocked]
    next_cursor: Annotated[str | None, about("Null on the last page.")]


class InboxGame(Summary, kw_only=True):
    """A game in which an account has a seat, or one kept for it."""

    your_turn: Annotated[bool, about("The game awaits your answer.")]
    invited: Annotated[bool, about("A seat is kept for you: join, or decline.")]
    invited_by: Annotated[str | None, about("With `invited`: who asks you, if they have a name.")] = None
    deadline: Annotated[Time | None, about("When the open prompt times out, whoever it awaits.")]
    unread: Annotated[int, about("Others' messages since you last fetched the log to its end.")]
    version: Annotated[int, about("As in the view.")]


class Inbox(Struct):
    """An account's games: those that await it, then invitations, other live games and finished ones."""

    games: list[InboxGame]
    next_cursor: Annotated[str | None, about("Null on the last page.")]
    revision: Annotated[str, about("Differs whenever the inbox has changed. Send it back as `since`.")]
