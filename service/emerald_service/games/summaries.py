"""Games as the lobby shows them."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Final

from msgspec import UNSET
from msgspec.structs import asdict

from emerald_engine import Game
from emerald_engine.game import seed_hash
from emerald_protocol.games import GamePage, Occupant, Summary
from emerald_service.games.pacing import paced
from emerald_service.services import Services
from emerald_service.store.migrations.games import lacks_result
from emerald_service.store.models import IMPORT, OPEN, SECOND, TIME_DIGITS, AccountRef, GameMeta, StoredSeat
from emerald_service.store.tokens import GAME_ID, shared_invite
from emerald_service.store.tournaments import StoredTournament
from emerald_service.wire import GamesQuery

_LOOKED_AT_FOR_A_PAGE: Final = 500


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
        "hints": meta.has_hints,
        "rigged": meta.rigged,
        "seed_hash": commitment(meta),
        "created_at": as_time(meta.created_at),
        "expires_at": as_time(meta.expires_at),
        "is_host": is_host,
        "reserved": [*(account.name for account in meta.reserved), *meta.kept_for_guests.values()],
        "declined": _declined(meta) if is_at_the_table and meta.declined else (),
        "result": meta.result,
        "rematch": meta.rematch,
        "rematch_of": meta.rematch_of,
        "tournament": meta.tournament,
        "imported": meta.origin == IMPORT,
        "invite": shared_invite(meta.invite_hash) if meta.invite_hash and is_at_the_table else UNSET,
    }


def _declined(meta: GameMeta) -> tuple[str, ...]:
    """Without those who have since joined, or been invited again."""
    coming = {account.name for account in meta.accounts}
    return tuple(name for name in dict.fromkeys(meta.declined) if meta.status == OPEN and name not in coming)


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
            query.status in (None, meta.status)
            and query.players in (None, meta.options.players)
            and query.edition in (None, meta.options.edition)
            and query.rated in (None, meta.options.rated)
            and (player is None or meta.seat_of(player.id) is not None)
        )

    is_filtered = player or query.players or query.edition or query.rated is not None
    if query.tournament:
        metas, next_cursor = _tournament_page(services, query.tournament, query, matches)
    else:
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


def games_in(services: Services, tournament: StoredTournament) -> list[str]:
    """Their ids, round by round."""
    rounds = paced(services.tournaments.rounds(tournament))
    return [pairing.game for round in rounds for pairing in round.pairings if pairing.game]


def _tournament_page(
    services: Services, id: str, query: GamesQuery, matches: Callable[[GameMeta], bool]
) -> tuple[list[GameMeta], str | None]:
    """A cursor is a game's place in the tournament, and its id."""
    tournament = services.tournaments.load(id) if GAME_ID.fullmatch(id) else None
    ids = games_in(services, tournament) if tournament else []
    end = min(len(ids), int(query.cursor[:TIME_DIGITS])) if query.cursor else len(ids)
    found: list[GameMeta] = []
    give_up = max(0, end - _LOOKED_AT_FOR_A_PAGE)
    while end > give_up and (wanted := query.limit - len(found)):
        start = max(give_up, end - wanted)
        metas = services.games.metas(ids[start:end][::-1]).values()
        found += (meta for meta in metas if meta and matches(meta))
        end = start
    return found, f"{end:0{TIME_DIGITS}}{ids[end - 1]}" if end else None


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
        seat,
        stored.name,
        stored.bot,
        stored.resigned,
        stored.account.name if stored.account else None,
        stored.out_of_time,
    )
