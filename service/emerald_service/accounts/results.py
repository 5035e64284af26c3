"""All that an account has played: its finished games, and its results by side and size of table."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import merge
from itertools import groupby
from typing import Final

from emerald_protocol.accounts import SideResults
from emerald_service.games.pacing import paced
from emerald_service.games.summaries import with_result
from emerald_service.services import Services
from emerald_service.store.errors import StoreFull
from emerald_service.store.inbox import finished_name
from emerald_service.store.models import FINISHED, GameMeta

_AT_ONCE: Final = 100


def _listed(services: Services, account_id: str, part: str) -> Iterator[GameMeta]:
    after = ""
    while games := services.inbox.finished(account_id, after, _AT_ONCE, part):
        yield from games
        after = finished_name(games[-1])


def _finished(services: Services, account_id: str) -> Iterator[GameMeta]:
    services.inbox.live(account_id)  # This files the games that have only just ended.
    lists = (_listed(services, account_id, part) for part in ("finished", "hidden"))
    return (next(same) for _name, same in groupby(merge(*lists, key=finished_name), finished_name))


def finished_ids(services: Services, account_id: str) -> Iterator[str]:
    """The latest first, with those that the account has hidden."""
    results_of(services, account_id)
    return (meta.id for meta in _finished(services, account_id))


def note_result(services: Services, meta: GameMeta) -> None:
    if meta.status == FINISHED:
        for account in meta.accounts:
            services.results.enter(account.id, with_result(services, meta))


def results_of(services: Services, account_id: str) -> list[SideResults]:
    if (counted := services.results.count(account_id)) is not None:
        return counted
    with suppress(StoreFull):
        _count_earlier_games(services, account_id)
    return services.results.count(account_id) or []


def _count_earlier_games(services: Services, account_id: str) -> None:
    """Releases before 2.0.0 kept no results, and left a hidden game only in the list of public ones."""
    games = {meta.id: meta for meta in _finished(services, account_id)}
    cursor: str | None = ""
    while cursor is not None:
        public, cursor = services.index.page(FINISHED, _AT_ONCE, cursor, account_id)
        for meta in public:
            if games.setdefault(meta.id, meta) is meta:
                services.inbox.keep_hidden(account_id, meta)
    for meta in paced(games.values()):
        services.results.enter(account_id, with_result(services, meta))
    services.results.mark_complete(account_id)
