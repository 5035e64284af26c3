"""The worker's jobs. A job is a kind and a subject, such as a game's id, and each kind has these keys:

    due       a sorted set of the jobs that wait, by when they fall due; a job is in it at most once
    stream    those that workers have taken, read through one consumer group
    taken     their subjects, so that a job which falls due again waits for its last run to end
    attempts  how many times in a row each has failed
    counts    how many runs have had each outcome

A job stays pending in the group until it is acknowledged, and one that goes silent is claimed by another
worker. So every job runs at least once.
"""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from emerald_service.store.connection import Command, RedisConnection, Script
from emerald_service.store.models import SECOND

OUTCOMES: Final = ("done", "retried", "failed")
_PARTS: Final = ("due", "stream", "taken", "attempts", "counts")
LUA_NOW: Final = "local time = redis.call('TIME') local now = time[1] .. string.format('%06d', time[2])"

# KEYS: the parts of each kind in turn. ARGV: the consumer, the lease in ms, and how many of each to take.
# While there is nothing to do it writes nothing.
_TAKE: Final = Script(f"""
{LUA_NOW}
local jobs = {{}}
for kind = 1, #ARGV - 2 do
    local due, stream, taken, attempts = unpack(KEYS, (kind - 1) * {len(_PARTS)} + 1)
    local room, running = tonumber(ARGV[kind + 2]), redis.call('XLEN', stream)
    local function take(entries)
        for _, entry in ipairs(entries) do
            local subject = entry[2][2]
            jobs[#jobs + 1] = {{kind - 1, subject, redis.call('HGET', attempts, subject) or 0, entry[1]}}
            room = room - 1
        end
    end
    if running > 0 then
        take(redis.call('XAUTOCLAIM', stream, 'workers', ARGV[1], ARGV[2], 0, 'COUNT', room)[2])
    end
    for _, subject in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', now, 'LIMIT', 0, room + running)) do
        if room > 0 and not redis.call('HGET', taken, subject) then
            if redis.call('EXISTS', stream) == 0 then
                redis.call('XGROUP', 'CREATE', stream, 'workers', 0, 'MKSTREAM')
            end
            redis.call('HSET', taken, subject, redis.call('XADD', stream, '*', 'subject', subject))
            redis.call('ZREM', due, subject)
            take(redis.call('XREADGROUP', 'GROUP', 'workers', ARGV[1], 'STREAMS', stream, '>')[1][2])
        end
    end
end
return jobs
""")
# ARGV: the entry, its subject, the outcome, and when it is due again, if ever.
_END: Final = Script("""
if redis.call('HGET', KEYS[3], ARGV[2]) ~= ARGV[1] then return end
redis.call('XACK', KEYS[2], 'workers', ARGV[1])
redis.call('XDEL', KEYS[2], ARGV[1])
redis.call('HDEL', KEYS[3], ARGV[2])
if ARGV[3] == 'done' then redis.call('HDEL', KEYS[4], ARGV[2])
else redis.call('HINCRBY', KEYS[4], ARGV[2], 1) end
redis.call('HINCRBY', KEYS[5], ARGV[3], 1)
if ARGV[4] ~= '' then redis.call('ZADD', KEYS[1], 'LT', ARGV[4], ARGV[2]) end
""")
_RENEW: Final = Script("redis.pcall('XCLAIM', KEYS[1], 'workers', ARGV[1], 0, unpack(ARGV, 2))")
_BACKLOG: Final = Script(f"""
{LUA_NOW}
local first = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or now
return {{redis.call('ZCOUNT', KEYS[1], '-inf', now), redis.call('XLEN', KEYS[2]), math.max(0, now - first),
         redis.call('HMGET', KEYS[5], unpack(ARGV))}}
""")


class Job(NamedTuple):
    kind: str
    subject: str
    attempt: int  # how many times in a row it has failed before
    entry: bytes


class Backlog(NamedTuple):
    waiting: int  # due, but not yet taken
    running: int
    delay_seconds: float  # how long the first of those waiting has been due
    outcomes: dict[str, int]


def jobs_key(name: str) -> str:
    return f"emerald:{{jobs}}:{name}"


def _keys(kind: str) -> list[str]:
    return [jobs_key(f"{kind}:{part}") for part in _PARTS]


def scheduling(kind: str, subject: str, due_at: int) -> Command:
    """What `JobQueue.schedule` sends, for the `first` of a script whose write the job is to follow up."""
    return "ZADD", jobs_key(f"{kind}:due"), "LT", due_at, subject


class JobQueue:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def schedule(self, kind: str, subject: str, due_at: int | None = None) -> None:
        """By default it is due now. If the same job is waiting already, the earlier time stands."""
        self._redis.call(*scheduling(kind, subject, self._redis.about_now() if due_at is None else due_at))

    def take(self, consumer: str, room: Mapping[str, int], lease_seconds: float) -> list[Job]:
        """Up to `room[kind]` jobs of each kind: first those whose lease has run out, then those due."""
        kinds = [kind for kind in room if room[kind] > 0]
        if not kinds:
            return []
        keys = [key for kind in kinds for key in _keys(kind)]
        taken = self._redis.run(_TAKE, keys, consumer, int(lease_seconds * 1000), *map(room.get, kinds))
        return [
            Job(kinds[at], subject.decode(), int(attempt), entry) for at, subject, attempt, entry in taken
        ]

    def renew(self, consumer: str, jobs: Sequence[Job]) -> None:
        """Start the leases of these jobs afresh."""
        for kind in {job.kind for job in jobs}:
            entries = [job.entry for job in jobs if job.kind == kind]
            self._redis.run(_RENEW, [jobs_key(f"{kind}:stream")], consumer, *entries, "JUSTID")

    def end(self, job: Job, outcome: str, due_again: int | None) -> None:
        again = "" if due_again is None else due_again
        self._redis.run(_END, _keys(job.kind), job.entry, job.subject, outcome, again)

    def backlog(self, kind: str) -> Backlog:
        waiting, running, delay, counts = self._redis.run(_BACKLOG, _keys(kind), *OUTCOMES)
        outcomes = {outcome: int(count or 0) for outcome, count in zip(OUTCOMES, counts, strict=True)}
        return Backlog(waiting, running, delay / SECOND, outcomes)
