"""Follows up a game that needs the worker: after its commits, and whenever a clock or a bot falls due."""

from collections.abc import Callable, Sequence
from typing import Final

from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.jobs import Job
from emerald_service.store.models import SECOND, GameMeta
from emerald_service.store.outbox import GAME_JOB
from emerald_service.worker.job import TryAgain

Follower = Callable[[Services, GameMeta], None]

# With each retry twice as late as the last, this waits some seven minutes for a commit that was noted.
MOST_WAITS_FOR_A_COMMIT: Final = 12


def open_game(services: Services, game_id: str) -> GameTransaction | None:
    """Opening it plays whatever is overdue. None if it is gone."""
    try:
        return GameTransaction.open(services, game_id)
    except Problem as problem:
        if problem.code == "not-found":
            return None
        raise TryAgain from None


def follow_game(followers: Sequence[Follower], services: Services, job: Job) -> None:
    """Each follower is shown the game as it now is. It may see a state twice, or miss all but the latest."""
    noted, revision = services.outbox.noted_revision(job.subject), 0
    if tx := open_game(services, job.subject):
        meta, revision = tx.meta, tx.meta.revision
        if meta.due_at is not None and (meta.needs_worker or meta.deadline is not None):
            due_at = max(meta.due_at, tx.loaded.now + SECOND // 100)
            services.jobs.schedule(meta.job_kind(GAME_JOB), meta.id, due_at, meta.owner)
        for follower in followers:
            follower(services, meta)
    if revision < noted and job.attempt < MOST_WAITS_FOR_A_COMMIT:
        raise TryAgain
    services.outbox.settle(job.subject, noted)


def file_in_inboxes(services: Services, meta: GameMeta) -> None:
    """The inbox's next reader would do it too, but might find hundreds to do."""
    for account in meta.accounts:
        services.inbox.file(account.id, {meta.id: meta})
