"""All that an account has played: its finished games, and its results by side and size of table."""

from collections.abc import Iterator
from contextlib import suppress

from emerald_protocol.accounts import SideResults
from emerald_service.games.pacing import paced
from emerald_service.games.summaries import with_result
from emerald_service.services import Services
from emerald_service.store.errors import StoreFull
from emerald_service.store.migrations.results import enter_old_results
from emerald_service.store.models import FINISHED, GameMeta


def finished_ids(services: Services, account_id: str) -> Iterator[str]:
    """The latest first, with those that the account has hidden."""
    return (meta.id for meta in services.inbox.all_finished(account_id))


def note_result(services: Services, meta: GameMeta) -> None:
    if meta.status == FINISHED:
        for account in meta.accounts:
            services.results.enter(account.id, with_result(services, meta))


def results_of(services: Services, account_id: str, with_private: bool) -> list[SideResults]:
    if (counted := services.results.count(account_id, with_private)) is not None:
        return counted
    with suppress(StoreFull):
        finished = (with_result(services, meta) for meta in paced(services.inbox.all_finished(account_id)))
        enter_old_results(services.results, account_id, finished)
    return services.results.count(account_id, with_private) or []
