"""Showing ratings. `counting.py` changes them."""

from operator import attrgetter
from typing import Annotated, Any

from msgspec import Meta, Struct

from emerald_engine.model.vocabulary import DEFAULT_EDITION, MIN_PLAYERS, about
from emerald_protocol.accounts import AccountKind
from emerald_protocol.competition import (
    Leaderboard,
    LeaderboardRow,
    PoolRating,
    RatingChange,
    RatingChanges,
    RatingEntry,
    RatingHistory,
)
from emerald_protocol.ratings import Rating
from emerald_service.competition.counting import BOTS, anchored, counted_as, pool_of
from emerald_service.games.creation import offered_edition
from emerald_service.games.summaries import as_time
from emerald_service.services import Services
from emerald_service.store.models import FINISHED, AccountRef, GameMeta
from emerald_service.store.ratings import PLACE_DIGITS, Pool, StoredRating
from emerald_service.wire import NEXT_PAGE, EditionId, Limit, Players


class LeaderboardQuery(Struct, frozen=True):
    edition: EditionId = DEFAULT_EDITION
    players: Players = MIN_PLAYERS
    kind: Annotated[AccountKind | None, about("Only people, or only bots.")] = None
    limit: Limit = 20
    cursor: Annotated[
        Annotated[str, Meta(pattern=rf"^[0-9]{{{PLACE_DIGITS}}}[a-z2-7]{{16}}$")] | None, NEXT_PAGE
    ] = None


class HistoryQuery(Struct, frozen=True):
    edition: EditionId = DEFAULT_EDITION
    players: Players = MIN_PLAYERS
    limit: Limit = 100
    cursor: Annotated[Annotated[str, Meta(pattern=r"^[0-9]{1,12}$")] | None, NEXT_PAGE] = None


def strength(services: Services, pool: Pool, account: AccountRef) -> float:
    return (services.ratings.read(pool, [account.id]).get(account.id) or Rating()).mu


def ratings_of(services: Services, account: AccountRef) -> list[PoolRating]:
    return [
        PoolRating(edition=pool.edition, players=pool.players, **_figures(rating))
        for pool, rating in services.ratings.of_player(account.id).items()
    ]


def leaderboard(services: Services, query: LeaderboardQuery) -> Leaderboard:
    pool = Pool(offered_edition(services, query.edition).id, query.players)
    # A built-in bot stands where this release anchors it, wherever it was stored.
    stored = services.ratings.best(pool, query.kind, query.cursor, query.limit + 1 + len(BOTS))
    found = [one for one in stored if one.player.id not in BOTS]
    if query.kind != "person":
        bots = map(anchored, services.ratings.read(pool, list(BOTS)).values())
        found += (bot for bot in bots if bot.place > (query.cursor or ""))
    found.sort(key=attrgetter("place"))
    rows = [
        LeaderboardRow(
            account=one.player.name,
            kind="person" if one.player.kind == "person" else "bot",
            built_in=one.player.id in BOTS,
            **_figures(one),
        )
        for one in found[: query.limit]
    ]
    next_cursor = found[query.limit - 1].place if len(found) > query.limit else None
    return Leaderboard(edition=pool.edition, players=pool.players, rows=rows, next_cursor=next_cursor)


def history(services: Services, account: AccountRef, query: HistoryQuery) -> RatingHistory:
    pool = Pool(offered_edition(services, query.edition).id, query.players)
    before = int(query.cursor) if query.cursor else None
    found, older = services.ratings.history(pool, account.id, before, query.limit)
    entries = [
        RatingEntry(one.game or None, str(as_time(one.at)), round(one.value, 3), one.is_provisional)
        for one in found
    ]
    return RatingHistory(entries, str(older) if older else None)


def changes_by(services: Services, meta: GameMeta) -> RatingChanges:
    if not meta.options.rated or meta.status != FINISHED:
        return RatingChanges(pending=meta.options.rated, changes=[])
    is_with_the_worker = bool(services.outbox.noted_revision(meta.id))
    changes = [
        RatingChange(one.seat, round(one.before, 3), round(one.after, 3), one.is_provisional)
        for one in services.ratings.changes(pool_of(meta), counted_as(meta))
    ]
    return RatingChanges(pending=is_with_the_worker and not changes, changes=changes)


def _figures(stored: StoredRating) -> dict[str, Any]:
    figures = {"rating": stored.value, "mu": stored.mu, "sigma": stored.sigma}
    return {name: round(value, 3) for name, value in figures.items()} | {
        "games": stored.games,
        "wins": stored.wins,
        "provisional": stored.is_provisional,
    }
