"""Routes for blocking other accounts."""

from typing import Annotated

from msgspec import Meta, Struct

from emerald_engine.words.language import _
from emerald_protocol.accounts import Blocked, BlockList
from emerald_service.accounts import inbox, lifecycle
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import needs_key
from emerald_service.api.incoming import current_services
from emerald_service.problems import Problem, invalid
from emerald_service.store.models import AccountRef
from emerald_service.wire import NEXT_PAGE, Limit

blp = Blueprint("blocks", __name__, description="Keep another account away from you.")


class BlocksQuery(Struct, frozen=True):
    limit: Limit = 50
    cursor: Annotated[Annotated[str, Meta(max_length=64)] | None, NEXT_PAGE] = None


@blp.get("/v1/me/blocks")
@needs_key
@blp.arguments(BlocksQuery, location="query")
@blp.response(200, BlockList)
def list_blocks(me: AccountRef, query: BlocksQuery) -> BlockList:
    """List the accounts that you have blocked

    In the order of their names.
    """
    names = current_services().invitations.blocked(me.id, query.cursor or "", query.limit + 1)
    page = names[: query.limit]
    return BlockList([Blocked(name) for name in page], page[-1] if page != names else None)


@blp.put("/v1/me/blocks/<name>")
@needs_key
@blp.response(204)
@refuses("not-found", "forbidden", "invalid")
def block(me: AccountRef, name: str) -> None:
    """Block an account

    It can no longer invite you, or be queued with you. Its open invitations are declined.
    """
    services = current_services()
    other, most = lifecycle.named(services, name).ref, services.settings.max_blocks
    if other == me:
        raise invalid("name", _("You cannot block yourself."))
    if not services.invitations.block(me.id, other.name, most):
        raise Problem("forbidden", _("The limit is {most} blocked accounts.").format(most=most))
    inbox.decline_all_from(services, me.id, other.id)


@blp.delete("/v1/me/blocks/<name>")
@needs_key
@blp.response(204)
def unblock(me: AccountRef, name: str) -> None:
    """Unblock an account

    Sending it again changes nothing.
    """
    services = current_services()
    other = services.accounts.find(name)
    services.invitations.unblock(me.id, other.name if other else name)
