"""Counting rated games, and showing the ratings."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from emerald_engine.bots import BUILT_IN
from emerald_engine.model.vocabulary import (
    DEFAULT_EDITION,
    DEFAULT_MAX_ROUNDS,
    MIN_PLAYERS,
    TIMEOUTS_TO_RESIGN,
    about,
)
from emerald_protocol.accounts import AccountKind
from emerald_protocol.competition import Leaderboard, LeaderboardRow, PoolRating
from emerald_protocol.ranking import Ranking, rank
from emerald_protocol.ratings import Rating, rate
from emerald_service.games.creation import offered_edition
from emerald_service.services import Services
from emerald_service.store.accounts import account_id
from emerald_service.store.models import AccountRef, GameMeta, StoredSeat
from emerald_service.store.ratings import PLACE_DIGITS, Pool, Ratings, StoredRating
from emerald_service.wire import NEXT_PAGE, EditionId, Limit, Players


class LeaderboardQuery(Struct, frozen=True):
    edition: EditionId = DEFAULT_EDITION
    players: Players = MIN_PLAYERS
    kind: Annotated[AccountKind | None, about("Only people, or only bots.")] = None
    limit: Limit = 20
    cursor: Annotated[
        Annotated[str, Meta(pattern=rf"^[0-9]{{{PLACE_DIGITS}}}[a-z2-7]{{16}}$")] | None, NEXT_PAGE
    ] = None


def ranking_of(meta: GameMeta) -> Ranking | None:
    """None until the game has ended."""
    if meta.result is None:
        return None
    seats = [seat for seat in meta.seats if seat]
    # Missed prompts cost the last seat its win only where the clock ended the game. Otherwise a player
    # could avoid a loss by resigning at the right moment.
    by_clock = any(one.timeouts >= TIMEOUTS_TO_RESIGN for one in seats)
    missed = (one.timeouts if by_clock else 0 for one in seats)
    return rank(meta.result, (one.resigned for one in seats), missed)


def count_game(services: Services, meta: GameMeta) -> None:
    """Does nothing unless the game is rated, someone won it, and it has not been counted before."""
    if not (meta.options.rated and (ranking := ranking_of(meta)) and ranking.winners):
        return
    players = [_player(seat) for seat in meta.seats if seat]
    if len(set(players)) == 1:
        return
    winners = {players[seat] for seat in ranking.winners}
    is_cut_short = _is_cut_short_against_a_bot(meta)

    def rated(before: Ratings) -> Ratings:
        known = {one.player: Rating(one.mu, one.sigma) for one in before.values()}
        after = {}
        for player, earned in rate(known, players, ranking).items():
            was = known.get(player, Rating())
            is_kept = is_cut_short and (player.name in BUILT_IN or earned.value > was.value)
            new = was if is_kept else earned
            games, wins = (old.games, old.wins) if (old := before.get(player.id)) else (0, 0)
            after[player.id] = StoredRating(
                player, new.value, new.mu, new.sigma, games + 1, wins + (player in winners)
            )
        return after

    pool = Pool(meta.options.edition, meta.options.players)
    services.ratings.count(pool, _counted_as(services, meta, ranking), [one.id for one in players], rated)
    for account in meta.accounts:
        if services.accounts.load(account.id) is None:  # Checked last, in case it was closed meanwhile.
            services.ratings.forget(account.id)


def _is_cut_short_against_a_bot(meta: GameMeta) -> bool:
    """In a game of one round anyone can draw with the strongest bot, which cannot turn the game down."""
    hit_the_limit = meta.result is not None and meta.result.reason == "round-limit"
    has_bot = any(one and one.bot for one in meta.seats)
    return hit_the_limit and has_bot and meta.options.max_rounds < DEFAULT_MAX_ROUNDS


def _counted_as(services: Services, meta: GameMeta, ranking: Ranking) -> str:
    """Each name counts once. The games that an entrant never turns up for share one.

    An organiser picks the moment and the number of rounds, and could else take any amount from the absent.
    """
    if meta.tournament and ranking.won_by_forfeit:
        present = {move.seat for move in services.games.moves(meta.id) if move.by == "player"}
        if present.isdisjoint(ranking.forfeits):
            return f"{meta.tournament}:{min(_player(meta.seat(seat)).id for seat in ranking.forfeits)}"
    return f"{meta.id}:{meta.created_at:x}"  # A rematch that has expired can be made again under its id.


def strength(services: Services, pool: Pool, account: AccountRef) -> float:
    return (services.ratings.read(pool, [account.id]).get(account.id) or Rating()).mu


def ratings_of(services: Services, account: AccountRef) -> list[PoolRating]:
    return [
        PoolRating(edition=pool.edition, players=pool.players, **_figures(rating))
        for pool, rating in services.ratings.of_player(account.id).items()
    ]


def leaderboard(services: Services, query: LeaderboardQuery) -> Leaderboard:
    pool = Pool(offered_edition(services, query.edition).id, query.players)
    found = services.ratings.best(pool, query.kind, query.cursor, query.limit + 1)
    rows = [
        LeaderboardRow(
            account=one.player.name,
            kind="person" if one.player.kind == "person" else "bot",
            built_in=one.player.name in BUILT_IN,
            **_figures(one),
        )
        for one in found[: query.limit]
    ]
    next_cursor = found[query.limit - 1].place if len(found) > query.limit else None
    return Leaderboard(edition=pool.edition, players=pool.players, rows=rows, next_cursor=next_cursor)


def _player(seat: StoredSeat) -> AccountRef:
    """No account can take a built-in bot's name, so the bot is rated under it."""
    if seat.account:
        return seat.account
    assert seat.bot is not None
    return AccountRef(account_id(seat.bot), seat.bot, "bot")


def _figures(stored: StoredRating) -> dict[str, Any]:
    figures = {"rating": stored.value, "mu": stored.mu, "sigma": stored.sigma}
    return {name: round(value, 3) for name, value in figures.items()} | {
        "games": stored.games,
        "wins": stored.wins,
    }
