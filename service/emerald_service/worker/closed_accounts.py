"""Clears up after an account that has been closed."""

from emerald_service.games import lobby
from emerald_service.services import Services
from emerald_service.store.inbox import is_invited
from emerald_service.store.jobs import Job
from emerald_service.worker.games import MOST_WAITS_FOR_A_COMMIT, open_game
from emerald_service.worker.job import TryAgain


def clear_up(services: Services, job: Job) -> None:
    id = job.subject
    if services.accounts.load(id):
        if job.attempt < MOST_WAITS_FOR_A_COMMIT:  # The job is stored ahead of the closing.
            raise TryAgain
        return
    for meta in services.inbox.all_unfinished(id):
        if is_invited(id, meta) and (tx := open_game(services, meta.id)):
            lobby.decline(tx, id)
    services.inbox.forget(id)
    services.results.forget(id)
    services.queue.leave(id)
    services.ratings.forget(id)
    services.index.forget_account(id)
