"""Every kind of job. To add one, list it here and schedule it with `services.jobs.schedule`."""

from functools import partial
from typing import Final

from emerald_service.accounts import results
from emerald_service.accounts.lifecycle import CLOSED_ACCOUNT_JOB
from emerald_service.competition import counting, rounds
from emerald_service.store.models import SEARCH, UNATTENDED
from emerald_service.store.outbox import GAME_JOB
from emerald_service.store.packing import PACK_JOB
from emerald_service.store.queue import QUEUE_JOB
from emerald_service.store.reviews import REVIEW_JOB
from emerald_service.store.tournaments import TOURNAMENT_JOB
from emerald_service.worker import closed_accounts, competition, games, packing, reviews, search, webhooks
from emerald_service.worker.job import JobKind

AFTER_A_COMMIT: Final = (
    results.note_result,
    games.file_in_inboxes,
    webhooks.queue_notices,
    search.ask_search,
    counting.count_game,
    rounds.note_result,
)

KINDS: Final = (
    JobKind(GAME_JOB, partial(games.follow_game, AFTER_A_COMMIT)),
    JobKind(GAME_JOB + UNATTENDED, partial(games.follow_game, AFTER_A_COMMIT), at_once=1),
    JobKind(PACK_JOB, packing.pack_game, at_once=1),
    JobKind(CLOSED_ACCOUNT_JOB, closed_accounts.clear_up),
    JobKind(QUEUE_JOB, competition.pair_queue),
    JobKind(TOURNAMENT_JOB, competition.advance_tournament),
    JobKind(SEARCH, search.answer, at_once=search.PROCESSES),
    JobKind(SEARCH + UNATTENDED, search.answer, at_once=1),
    JobKind(REVIEW_JOB, reviews.review_game, at_once=1, retry_seconds=5),
    # These threads mostly wait for receivers, so there can be many.
    JobKind(webhooks.WEBHOOK_JOB, webhooks.send_next, at_once=500, retry_seconds=1),
)
