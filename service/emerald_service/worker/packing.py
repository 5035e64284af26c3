"""Packs each game soon after its end, or once it has lain idle."""

from emerald_service.services import Services
from emerald_service.store.jobs import Job
from emerald_service.store.packing import pack_at


def pack_game(services: Services, job: Job) -> int | None:
    while stored := services.games.load(job.subject):
        if (due_at := pack_at(stored.meta)) > stored.now:
            return due_at
        if services.games.pack(stored):
            break
    return None
