"""Plays the seats of `search`. It thinks from a view, in a process that gives way to all others."""

import os
from typing import Final

from emerald_engine import Edition, Move, View
from emerald_engine.bots import BUILT_IN, SeatedBot
from emerald_service.games import reading
from emerald_service.games.autoplay import play_for_bot
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.services import Services
from emerald_service.store.jobs import Job
from emerald_service.store.models import SEARCH, GameMeta
from emerald_service.worker.games import open_game
from emerald_service.worker.processes import Processes

PROCESSES: Final = min(max(1, (os.cpu_count() or 1) // 2), 4)
_processes: Final = Processes(PROCESSES)


def ask_search(services: Services, meta: GameMeta) -> None:
    """The commit has asked already, but on a Cluster that job may have run before the commit landed."""
    if meta.thinking is not None:
        services.jobs.schedule(meta.job_kind(SEARCH), meta.id, owner=meta.owner)


def answer(services: Services, job: Job) -> None:
    """Make one decision. If `search` is to move again, the commit puts the game at the back of the line."""
    tx = open_game(services, job.subject)
    if tx is None or (seat := tx.meta.thinking) is None:
        return
    loaded, asked = tx.loaded, tx.meta.prompt_id
    view = loaded.game.view(seat)
    view.events = reading.as_seen_by(seat, services.games.events(tx.game_id, 0, tx.meta.last_seq), 0, loaded)
    thought = _processes.finished(_think, view, loaded.edition, seat, loaded.game.bot_seed(seat))

    def play(loaded: LoadedGame) -> None:
        if (loaded.meta.prompt_id, loaded.meta.thinking) == (asked, seat):
            play_for_bot(loaded, seat, thought.result)

    tx.load()
    tx.change(play)


def _think(view: View, edition: Edition, seat: int, seed: str) -> Move:
    return SeatedBot(BUILT_IN[SEARCH](), edition, seat, seed).decide(view)
