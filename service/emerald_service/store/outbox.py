"""Notes, ahead of each commit of a game that needs the worker, that it must be followed up.

On one Redis the note and the commit are one transaction. On a Cluster they lie in different slots, so the
note goes first and names the revision to wait for. A crash between the two leaves a note with nothing to do.
"""

from collections.abc import Collection
from typing import Final

from emerald_service.store.connection import Command, RedisConnection, Script
from emerald_service.store.inbox import InboxStore
from emerald_service.store.jobs import jobs_key, scheduling
from emerald_service.store.models import SEARCH, SECOND, AccountRef, GameMeta
from emerald_service.store.packing import pack_later
from emerald_service.store.uptime import START_WATCHING

GAME_JOB: Final = "game"
# Moves in quick succession share one job, and a prompt that is answered at once needs no webhook.
_GATHER_FOR: Final = SECOND
_REVISIONS: Final = jobs_key("revisions")
_SETTLE: Final = Script("""
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]) or 0) <= tonumber(ARGV[2]) then
    redis.call('ZREM', KEYS[1], ARGV[1])
end
""")


class Outbox:
    def __init__(self, redis: RedisConnection, inbox: InboxStore) -> None:
        self._redis = redis
        self._inbox = inbox

    def before_commit(
        self, meta: GameMeta, stored_accounts: Collection[AccountRef], stored_status: str, now: int
    ) -> list[Command]:
        """Enter the game in the inboxes of its new accounts, and return what to send ahead of the commit."""
        newcomers = [account for account in meta.accounts if account not in stored_accounts]
        for account in newcomers:
            self._inbox.enter(account, meta, now)
        notes: list[Command] = [("ZADD", _REVISIONS, "GT", meta.revision + 1, meta.id)]
        if meta.thinking is not None:
            notes.append(scheduling(meta.job_kind(SEARCH), meta.id, now, meta.owner))
        kind = meta.job_kind(GAME_JOB)
        if newcomers or meta.status != stored_status:
            return [*notes, scheduling(kind, meta.id, now, meta.owner), (*START_WATCHING, now)]
        due_at = now + _GATHER_FOR if meta.due_at is None else min(now + _GATHER_FOR, max(now, meta.due_at))
        return [*notes, scheduling(kind, meta.id, due_at, meta.owner)]

    def for_clock(self, meta: GameMeta, now: int) -> list[Command]:
        """Ahead of a commit of any other game: the worker need only play its timeout."""
        if meta.deadline is None:
            return []
        due = scheduling(meta.job_kind(GAME_JOB), meta.id, max(now, meta.due_at or 0), meta.owner)
        return [("ZADD", _REVISIONS, "GT", meta.revision + 1, meta.id), due, (*START_WATCHING, now)]

    def for_old_game(self, meta: GameMeta, now: int) -> list[Command]:
        """The jobs that an earlier release did not schedule."""
        timeout = [scheduling(meta.job_kind(GAME_JOB), meta.id, now, meta.owner)] if meta.deadline else []
        return [pack_later(meta.id, now), *timeout]

    def noted_revision(self, game_id: str) -> int:
        return int(float(self._redis.call("ZSCORE", _REVISIONS, game_id) or 0))

    def settle(self, game_id: str, revision: int) -> None:
        """Drop the note, unless a later commit has raised it."""
        self._redis.run(_SETTLE, [_REVISIONS], game_id, revision)
