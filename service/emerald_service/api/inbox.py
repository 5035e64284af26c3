"""Routes for an account's inbox."""

from emerald_protocol.accounts import Inbox
from emerald_service.accounts import inbox
from emerald_service.accounts.inbox import InboxQuery
from emerald_service.api import incoming
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import needs_key, sent_key
from emerald_service.api.incoming import current_services
from emerald_service.store.models import AccountRef

blp = Blueprint("inbox", __name__, description="All of an account's games in one request.")


@blp.get("/v1/me/games")
@needs_key
@blp.arguments(InboxQuery, location="query")
@blp.response(200, Inbox)
@refuses("rate-limited")
def get_inbox(me: AccountRef, query: InboxQuery) -> Inbox:
    """Get your inbox, or wait on it

    The games that await you come first, the nearest deadline on top. Without `status`, the page that
    reaches the finished games ends after the latest five, and its `next_cursor` leads to the rest.
    """
    return inbox.read_inbox(current_services(), me, sent_key(), query, incoming.site())


@blp.delete("/v1/me/games/<id>")
@needs_key
@blp.response(204)
@refuses("not-found", "not-finished")
def dismiss_game(me: AccountRef, id: str) -> None:
    """Decline an invitation, or hide a finished game

    A declined seat is free for anyone.
    """
    inbox.dismiss(current_services(), me.id, id)
