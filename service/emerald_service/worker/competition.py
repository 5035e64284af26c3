"""The jobs that keep the queue and tournaments going."""

from typing import Final

from emerald_service.competition import queue, rounds
from emerald_service.services import Services
from emerald_service.store.jobs import Job
from emerald_service.store.models import OPEN, PLAYING, SECOND
from emerald_service.worker.games import MOST_WAITS_FOR_A_COMMIT
from emerald_service.worker.job import TryAgain

# A game that ends wakes its tournament at once. This is for one that was deleted, or could not be made.
_LOOK_AGAIN: Final = 10 * SECOND


def pair_queue(services: Services, job: Job) -> int | None:
    """It looks every second while anyone waits, since the range of opponents widens."""
    if queue.pair(services):
        return services.redis.about_now() + SECOND
    if not job.attempt:  # On a Cluster the job is stored a moment ahead of the ticket.
        raise TryAgain
    return None


def advance_tournament(services: Services, job: Job) -> int | None:
    tournament = services.tournaments.load(job.subject)
    if tournament is None:
        return None
    if tournament.stopped:
        rounds.call_off_games(services, tournament)
    elif tournament.status == PLAYING:
        rounds.advance(services, tournament)
        return services.redis.about_now() + _LOOK_AGAIN
    elif tournament.status == OPEN and job.attempt < MOST_WAITS_FOR_A_COMMIT:
        raise TryAgain  # The job is stored ahead of the start.
    return None
