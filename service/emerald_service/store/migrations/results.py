"""Release 1.1.0 did not count an account's results."""

from collections.abc import Iterable

from emerald_service.store.models import GameMeta
from emerald_service.store.results import ResultStore


def enter_old_results(results: ResultStore, account_id: str, finished: Iterable[GameMeta]) -> None:
    """It is safe to repeat."""
    for meta in finished:
        results.enter(account_id, meta)
    results.mark_complete(account_id)
