"""Counts a finished game into the ratings, by the rules of `emerald_protocol.ladder`."""

from collections import Counter
from collections.abc import Collection
from typing import Final

from msgspec.structs import replace

from emerald_engine.model.vocabulary import DEFAULT_MAX_ROUNDS
from emerald_protocol.ladder import ANCHORS, NEWCOMERS, Contender, after_game, anchor
from emerald_protocol.ranking import Ranking, rank
from emerald_protocol.ratings import Rating
from emerald_service.services import Services
from emerald_service.store.accounts import account_id
from emerald_service.store.models import AccountRef, GameMeta, StoredSeat
from emerald_service.store.ratings import HistoryEntry, Pool, SeatChange, StoredRating, Update

# A seat has played once it has chosen its city and used the two actions of a turn.
_MOVES_TO_HAVE_PLAYED: Final = 3
# No account has ever had these names. One may have the name of a later bot, so that bot's id is no name's.
_ALWAYS_RESERVED: Final = ("random", "heuristic", "search")
_BOT_IDS: Final = {bot: account_id(bot if bot in _ALWAYS_RESERVED else f"\0{bot}") for bot in ANCHORS}
BOTS: Final = {id: bot for bot, id in _BOT_IDS.items()}


def ranking_of(meta: GameMeta) -> Ranking | None:
    """None until the game has ended. It follows from the result alone, so the two always agree."""
    return rank(meta.result, (seat.resigned for seat in meta.seats if seat)) if meta.result else None


def pool_of(meta: GameMeta) -> Pool:
    return Pool(meta.options.edition, meta.options.players)


def counted_as(meta: GameMeta) -> str:
    return f"{meta.id}:{meta.created_at:x}"  # A rematch that has expired can be made again under its id.


def anchored(bot: StoredRating) -> StoredRating:
    return _stored(bot, anchor(bot.player.id, BOTS[bot.player.id]))


def count_game(services: Services, meta: GameMeta) -> None:
    """Does nothing unless the game is rated, someone won it, and it has not been counted before."""
    if not (meta.options.rated and (ranking := ranking_of(meta)) and ranking.winners):
        return
    moves = services.games.moves(meta.id) if ranking.forfeits else []
    made = Counter(move.seat for move in moves if move.by == "player")
    # Resigning is one of the moves counted.
    unplayed: Collection[int] = [seat for seat in ranking.forfeits if made[seat] <= _MOVES_TO_HAVE_PLAYED]
    if _is_cut_short(meta):
        unplayed = range(len(meta.seats))
    absent = [seat for seat in ranking.forfeits if meta.tournament and not made[seat]]
    while not _try_to_count(services, meta, ranking, unplayed, absent):
        pass
    for account in meta.accounts:
        if services.accounts.load(account.id) is None:  # Checked last, in case it was closed meanwhile.
            services.ratings.forget(account.id)


def _try_to_count(
    services: Services, meta: GameMeta, ranking: Ranking, unplayed: Collection[int], absent: Collection[int]
) -> bool:
    """False if another game changed one of the ratings first.

    Of the games of one tournament that an entrant is `absent` from, only the first is rated for them.
    An organiser picks the moment and the number of rounds, and could else take any amount from the absent.
    """
    store, pool = services.ratings, pool_of(meta)
    players = [_player(seat) for seat in meta.seats if seat]
    ids = [player.id for player in players]
    stored = store.read(pool, ids)
    marks = {seat: f"{meta.tournament}:{ids[seat]}" for seat in absent}
    seats = [seat for seat in range(len(ids)) if not (seat in marks and store.has_mark(pool, marks[seat]))]
    if len({ids[seat] for seat in seats}) < 2:
        return True

    def contender(id: str) -> Contender:
        if id in BOTS:
            return anchor(id, BOTS[id])
        if (old := stored.get(id)) is None:
            return Contender(id)
        return Contender(
            id, Rating(old.mu, old.sigma), old.results, store.tallies(pool, id, [*ids, NEWCOMERS])
        )

    before = list(map(contender, ids))
    after, winners = after_game(before, ranking, unplayed), {ids[seat] for seat in ranking.winners}
    updates, changes = {}, []
    shown_id = "" if meta.tournament and meta.options.private else meta.id  # The id alone opens such a game.
    for seat in seats:
        id, new, entry = ids[seat], after[seat], None
        old = stored.get(id) or StoredRating(players[seat], 0, 0, 0, games=0, wins=0)
        counted = _stored(replace(old, games=old.games + 1, wins=old.wins + (id in winners)), new)
        if not new.is_anchor:
            entry = HistoryEntry(shown_id, services.redis.about_now(), new.rating.value, new.is_provisional)
            changes.append(SeatChange(seat, before[seat].rating.value, new.rating.value, new.is_provisional))
        updates[id] = Update(stored.get(id), counted, new.tallies, entry, marks.get(seat, ""))
    return store.count(pool, counted_as(meta), updates.values(), changes)


def _stored(old: StoredRating, new: Contender) -> StoredRating:
    rating = new.rating
    return replace(old, value=rating.value, mu=rating.mu, sigma=rating.sigma, results=new.results)


def _is_cut_short(meta: GameMeta) -> bool:
    """In a game of one round, anyone can draw with the strongest bot."""
    hit_the_limit = meta.result is not None and meta.result.reason == "round-limit"
    return hit_the_limit and meta.options.max_rounds < DEFAULT_MAX_ROUNDS


def _player(seat: StoredSeat) -> AccountRef:
    if seat.account:
        return seat.account
    assert seat.bot is not None
    return AccountRef(_BOT_IDS[seat.bot], seat.bot, "bot")
