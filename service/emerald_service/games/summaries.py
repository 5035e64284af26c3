"""Games as the lobby shows them."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict

from emerald_engine import Game
from emerald_engine.game import seed_hash
from emerald_protocol.games import GamePage, Occupant, Summary
from emerald_service.games.pacing import paced
from emerald_service.services import Services
from emerald_service.store.migrations.games import lacks_result
from emerald_service.store.models import SECOND, AccountRef, GameMeta, StoredSeat
from emerald_service.store.tokens import shared_invite
from emerald_service.wire import GamesQuery


def summary_fields(
    meta: GameMeta, site: str, seat: int | None = None, is_host: bool = False
) -> dict[str, Any]:
    is_at_the_table = is_host or seat is not None
    return asdict(meta.options) | {
        "id": meta.id,
        "url": page_url(site, meta.id),
        "status": meta.status,
        "seats": [_occupant(number, stored) for number, stored in enumerate(meta.seats)],
        "your_seat": seat,
        "waiting_for": list(meta.waiting_for),
        "rigged": meta.rigged,
        "seed_hash": commitment(meta),
        "created_at": as_time(meta.created_at),
        "expires_at": as_time(meta.expires_at),
        "is_host": is_host,
        "reserved": [account.name for account in meta.reserved],
        "result": meta.result,
        "rematch": meta.rematch,
        "tournament": meta.tournament,
        "invite": shared_invite(meta.invite_hash) if meta.invite_hash and is_at_the_table else UNSET,
    }


def fields_for(account: AccountRef | None, meta: GameMeta, site: str) -> dict[str, Any]:
    """The summary as the holder of that account's key sees it."""
    if account is None:
        return summary_fields(meta, site)
    return summary_fields(
        meta, site, meta.seat_of(account.id), bool(meta.host and meta.host.id == account.id)
    )


def with_result(services: Services, meta: GameMeta) -> GameMeta:
    if lacks_result(meta) and (stored := services.games.load(meta.id)) and stored.snapshot:
        meta.result = Game.restore(stored.snapshot, services.editions.kept_as(meta.edition_hash)).result
    return meta


def game_page(services: Services, query: GamesQuery, site: str, reader: AccountRef | None) -> GamePage:
    player = services.accounts.find(query.account) if query.account else None
    if query.account and player is None:
        return GamePage([], None)

    def matches(meta: GameMeta) -> bool:
        return (
            query.players in (None, meta.options.players)
            and query.edition in (None, meta.options.edition)
            and query.rated in (None, meta.options.rated)
            and (player is None or meta.seat_of(player.id) is not None)
        )

    is_filtered = player or query.players or query.edition or query.rated is not None
    metas, next_cursor = services.index.page(
        query.status,
        query.limit,
        query.cursor,
        player.id if player else None,
        matches if is_filtered else None,
    )
    return GamePage(
        [Summary(**fields_for(reader, with_result(services, meta), site)) for meta in paced(metas)],
        next_cursor,
    )


def page_url(site: str, game_id: str) -> str:
    return f"{site}/games/{game_id}"


def commitment(meta: GameMeta) -> str | None:
    return None if meta.rigged else seed_hash(meta.seed)


@lru_cache(1024)
def as_time(microseconds: int | None) -> str | None:
    if microseconds is None:
        return None
    moment = datetime.fromtimestamp(microseconds / SECOND, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _occupant(seat: int, stored: StoredSeat | None) -> Occupant:
    if stored is None:
        return Occupant(seat, None, None, resigned=False, account=None)
    return Occupant(
        seat, stored.name, stored.bot, stored.resigned, stored.account.name if stored.account else None
    )
