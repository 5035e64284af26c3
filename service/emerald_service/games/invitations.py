"""Who may invite an account, and how often."""

from typing import Final

from emerald_engine.words.language import _
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.settings import DAY
from emerald_service.store.inbox import is_invited
from emerald_service.store.models import SECOND, AccountRef, GameMeta

# New accounts cost nothing, so an address is bounded too. A class or a family may share one.
_SENDERS_AT_AN_ADDRESS: Final = 5
_RETRY_SECONDS: Final = 3600


def check_invitations(services: Services, meta: GameMeta, sender: AccountRef | None, address: str) -> None:
    """Before a new game is stored, count each seat that it keeps against whoever made it."""
    most, place = services.settings.max_invitations, services.tokens.owner_at(address)
    shares = {
        sender.id if sender else f"guest:{place}": most,
        f"address:{place}": most * _SENDERS_AT_AN_ADDRESS,
    }
    for invited in (one for one in meta.reserved if one != sender):
        if sender and services.invitations.has_blocked(invited, sender):
            detail = _("{name} does not take invitations from you.")
            raise Problem("forbidden", detail.format(name=invited.name), field="reserved")
        for source, share in shares.items():
            if share and not _has_room(services, invited.id, source, meta.id, share):
                detail = _("{name} has not accepted your last {most} invitations. Try again tomorrow.")
                raise Problem(
                    "rate-limited", detail.format(name=invited.name, most=share), retry_after=_RETRY_SECONDS
                )


def _has_room(services: Services, account_id: str, sender: str, game_id: str, most: int) -> bool:
    """An invitation counts until it is accepted. One that was declined or deleted counts for a day."""
    store = services.invitations
    if store.note(account_id, sender, game_id, most):
        return True
    sent, yesterday = store.sent(account_id, sender), services.redis.about_now() - DAY * SECOND

    def counts(id: str, meta: GameMeta | None) -> bool:
        if meta and meta.seat_of(account_id) is not None:
            return False
        return sent[id] > yesterday or bool(meta and is_invited(account_id, meta))

    metas = services.games.metas(list(sent))
    store.forget(account_id, sender, [id for id, meta in metas.items() if not counts(id, meta)])
    return store.note(account_id, sender, game_id, most)
