"""Reviews finished games, in a process of their own, so that a review never holds up a move of `search`."""

from typing import Final

from emerald_engine import coach
from emerald_engine.record import Record
from emerald_service.games import records
from emerald_service.services import Services
from emerald_service.store.jobs import Job
from emerald_service.store.models import FINISHED
from emerald_service.worker.games import open_game
from emerald_service.worker.processes import Processes

_processes: Final = Processes(1)


def review_game(services: Services, job: Job) -> None:
    tx, kept = open_game(services, job.subject), services.reviews.load(job.subject)
    if tx and tx.meta.status == FINISHED and not (kept and kept.seats):
        services.reviews.save(job.subject, _processes.run(_review, records.record(tx)))


def _review(record: Record) -> list[coach.Review]:
    return [coach.review(record, seat) for seat in range(record.options.players)]
