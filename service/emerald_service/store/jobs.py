"""The worker's jobs. A job is a kind and a subject, such as a game's id, and each kind has these keys:

    due       a sorted set of the jobs that are scheduled, by when they fall due; a job is in it at most once
    waiting   the same, for those that have fallen due and been given a turn
    line      those again, by their turns
    turns     a sorted set of the latest turn that each owner was given
    stream    those that workers have taken, read through one consumer group
    taken     their names, so that a job which falls due again waits for its last run to end
    attempts  how many times in a row each has failed
    counts    how many runs have had each outcome, and the turn that is being served

A job may have an owner, such as the account that asked for it. Each owner has one job in a turn, so nobody
waits behind more than two jobs of any other owner, however many that one has.

A job stays pending in the group until it is acknowledged, and one that goes silent is claimed by another
worker. So every job runs at least once.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from emerald_service.store.connection import Command, RedisConnection, Script
from emerald_service.store.models import SECOND

OUTCOMES: Final = ("done", "retried", "failed")
_PARTS: Final = ("due", "stream", "taken", "attempts", "counts", "waiting", "line", "turns")
_OWNED_BY: Final = " by "  # in a job's name, between its subject and its owner
_LINED_UP_AT_ONCE: Final = 200
# However many owners there are, a line holds at most this many times its usual limit.
_MOST_OVERFLOW: Final = 10
LUA_NOW: Final = "local time = redis.call('TIME') local now = time[1] .. string.format('%06d', time[2])"

# KEYS: the parts of each kind in turn. ARGV: the consumer, the lease in ms, and how many of each to take.
# While there is nothing to do it writes nothing.
_TAKE: Final = Script(f"""
{LUA_NOW}
local jobs = {{}}
for kind = 1, #ARGV - 2 do
    local first_key = (kind - 1) * {len(_PARTS)} + 1
    local due, stream, taken, attempts, counts, waiting, line, turns = unpack(KEYS, first_key)
    local room, running = tonumber(ARGV[kind + 2]), redis.call('XLEN', stream)
    local function take(entries)
        for _, entry in ipairs(entries) do
            local name = entry[2][2]
            jobs[#jobs + 1] = {{kind - 1, name, redis.call('HGET', attempts, name) or 0, entry[1]}}
            room = room - 1
        end
    end
    if running > 0 then
        take(redis.call('XAUTOCLAIM', stream, 'workers', ARGV[1], ARGV[2], 0, 'COUNT', room)[2])
    end

    local most = {_LINED_UP_AT_ONCE} + running
    local fallen = redis.call('ZRANGEBYSCORE', due, '-inf', now, 'WITHSCORES', 'LIMIT', 0, most)
    for at = 1, #fallen, 2 do
        local name, due_at = fallen[at], fallen[at + 1]
        if not redis.call('HGET', taken, name) then
            if redis.call('ZADD', waiting, 'NX', due_at, name) == 1 then
                local owner = string.match(name, '{_OWNED_BY}(.+)')
                local latest = owner and redis.call('ZSCORE', turns, owner)
                local turn = (latest or redis.call('HGET', counts, 'turn') or 0) + 1
                if owner then redis.call('ZADD', turns, turn, owner) end
                redis.call('ZADD', line, turn, string.format('%016.0f', due_at) .. name)
            end
            redis.call('ZREM', due, name)
        end
    end

    while room > 0 do
        local place, turn = unpack(redis.call('ZRANGE', line, 0, 0, 'WITHSCORES'))
        if not place then break end
        local name = string.sub(place, 17)
        if redis.call('EXISTS', stream) == 0 then
            redis.call('XGROUP', 'CREATE', stream, 'workers', 0, 'MKSTREAM')
        end
        redis.call('HSET', taken, name, redis.call('XADD', stream, '*', 'subject', name))
        redis.call('ZREM', line, place)
        redis.call('ZREM', waiting, name)
        redis.call('HSET', counts, 'turn', turn)
        redis.call('ZREMRANGEBYSCORE', turns, '-inf', turn)
        take(redis.call('XREADGROUP', 'GROUP', 'workers', ARGV[1], 'STREAMS', stream, '>')[1][2])
    end
end
return jobs
""")
# ARGV: the entry, its name, the outcome, and when it is due again, if ever.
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
local function first(key) return redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2] or now end
local waiting = redis.call('ZCOUNT', KEYS[1], '-inf', now) + redis.call('ZCARD', KEYS[6])
local delay = math.max(0, now - first(KEYS[1]), now - first(KEYS[6]))
return {{waiting, redis.call('XLEN', KEYS[2]), delay, redis.call('HMGET', KEYS[5], unpack(ARGV))}}
""")
_WAITING: Final = Script(f"""
{LUA_NOW}
return {{redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now), redis.call('ZRANGE', KEYS[6], 0, -1)}}
""")


class Job(NamedTuple):
    kind: str
    subject: str
    attempt: int  # how many times in a row it has failed before
    entry: bytes
    owner: str = ""


class Backlog(NamedTuple):
    waiting: int  # due, but not yet taken
    running: int
    delay_seconds: float  # how long the first of those waiting has been due
    outcomes: dict[str, int]


def jobs_key(name: str) -> str:
    return f"emerald:{{jobs}}:{name}"


def _keys(kind: str) -> list[str]:
    return [jobs_key(f"{kind}:{part}") for part in _PARTS]


def _name(subject: str, owner: str | None) -> str:
    return f"{subject}{_OWNED_BY}{owner}" if owner else subject


def _subject_and_owner(name: bytes) -> tuple[str, str]:
    subject, _, owner = name.decode().partition(_OWNED_BY)
    return subject, owner


def scheduling(kind: str, subject: str, due_at: int, owner: str | None = None) -> Command:
    """What `JobQueue.schedule` sends, for the `first` of a script whose write the job is to follow up."""
    return "ZADD", jobs_key(f"{kind}:due"), "LT", due_at, _name(subject, owner)


class JobQueue:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def schedule(self, kind: str, subject: str, due_at: int | None = None, owner: str | None = None) -> None:
        """By default it is due now. If the owner has scheduled it already, the earlier time stands."""
        due_at = self._redis.about_now() if due_at is None else due_at
        self._redis.call(*scheduling(kind, subject, due_at, owner))

    def has_room(self, kind: str, owner: str | None, most: int) -> bool:
        """Whether fewer than `most` wait. Past that, an owner still has room for an even share of `most`."""
        waiting = self.backlog(kind).waiting
        if not most <= waiting < most * _MOST_OVERFLOW:
            return waiting < most
        due, lined_up = self._redis.run(_WAITING, _keys(kind))
        shares = Counter(_subject_and_owner(name)[1] for name in {*due, *lined_up})
        return shares[owner or ""] < most / len({*shares, owner or ""})

    def take(self, consumer: str, room: Mapping[str, int], lease_seconds: float) -> list[Job]:
        """Up to `room[kind]` jobs of each kind: first those whose lease has run out, then by turns."""
        kinds = [kind for kind in room if room[kind] > 0]
        if not kinds:
            return []
        keys = [key for kind in kinds for key in _keys(kind)]
        taken = self._redis.run(_TAKE, keys, consumer, int(lease_seconds * 1000), *map(room.get, kinds))
        jobs = []
        for at, name, attempt, entry in taken:
            subject, owner = _subject_and_owner(name)
            jobs.append(Job(kinds[at], subject, int(attempt), entry, owner))
        return jobs

    def renew(self, consumer: str, jobs: Sequence[Job]) -> None:
        """Start the leases of these jobs afresh."""
        for kind in {job.kind for job in jobs}:
            entries = [job.entry for job in jobs if job.kind == kind]
            self._redis.run(_RENEW, [jobs_key(f"{kind}:stream")], consumer, *entries, "JUSTID")

    def end(self, job: Job, outcome: str, due_again: int | None) -> None:
        again = "" if due_again is None else due_again
        self._redis.run(_END, _keys(job.kind), job.entry, _name(job.subject, job.owner), outcome, again)

    def backlog(self, kind: str) -> Backlog:
        waiting, running, delay, counts = self._redis.run(_BACKLOG, _keys(kind), *OUTCOMES)
        outcomes = {outcome: int(count or 0) for outcome, count in zip(OUTCOMES, counts, strict=True)}
        return Backlog(waiting, running, delay / SECOND, outcomes)
