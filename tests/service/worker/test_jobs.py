"""The queue's promises, on kinds of job that only these tests have."""

import contextlib
import threading

import pytest

from emerald_service.store.jobs import Job
from emerald_service.store.models import SECOND
from emerald_service.worker.games import follow_game
from emerald_service.worker.job import JobKind, TryAgain
from emerald_service.worker.loop import Worker
from tests.service.match import Match
from tests.support.waiting import PATIENCE, wait_until

ROOM = {"test": 10}


@contextlib.contextmanager
def working(services, run, lease_seconds=PATIENCE):
    worker = Worker(services, [JobKind("test", run, retry_seconds=0.01)], lease_seconds)
    thread = threading.Thread(target=worker.run)
    thread.start()
    try:
        yield
    finally:
        worker.stop()
        thread.join()


def test_a_job_waits_once_until_the_earliest_time_that_it_was_given(services):
    jobs, later = services.jobs, services.redis.now() + 3600 * SECOND
    for subject, due_at in (("a", later), ("a", None), ("a", later), ("b", later)):
        jobs.schedule("test", subject, due_at)
    assert jobs.backlog("test")[:2] == (1, 0)
    assert [job.subject for job in jobs.take("one", ROOM, PATIENCE)] == ["a"]
    assert jobs.backlog("test")[:2] == (0, 1)


def test_a_job_that_falls_due_while_it_runs_is_run_again_afterwards_and_holds_up_no_other(services):
    jobs = services.jobs
    jobs.schedule("test", "a")
    [first] = jobs.take("one", ROOM, PATIENCE)
    jobs.schedule("test", "a")
    jobs.schedule("test", "b")
    assert [job.subject for job in jobs.take("two", {"test": 1}, PATIENCE)] == ["b"]
    jobs.end(first, "done", None)
    assert [job.subject for job in jobs.take("two", ROOM, PATIENCE)] == ["a"]


def test_owners_take_turns_however_many_jobs_each_has(services):
    jobs, served = services.jobs, []
    for number in range(30):
        jobs.schedule("test", f"g{number}", number, "greedy")
    for step in range(12):
        if step == 4:
            jobs.schedule("test", "m", 0, "modest")
        [job] = jobs.take("one", {"test": 1}, PATIENCE)
        served.append(job.subject)
        jobs.end(job, "done", services.redis.now())
    assert served[:4] == ["g0", "g1", "g2", "g3"] and served[4:].count("m") == 4
    assert jobs.backlog("test")[:2] == (31, 0)


def test_a_full_line_has_room_only_for_those_with_less_than_their_share_and_not_without_end(services):
    jobs = services.jobs
    for number in range(4):
        assert jobs.has_room("test", "greedy", 4)
        jobs.schedule("test", str(number), 0, "greedy")
    assert not jobs.has_room("test", "greedy", 4)
    for number in range(36):
        assert jobs.has_room("test", f"other{number}", 4)
        jobs.schedule("test", "a", 0, f"other{number}")
    assert not jobs.has_room("test", "last", 4)


def test_a_dropped_job_is_claimed_and_a_late_acknowledgement_ends_no_other(services, redis):
    jobs = services.jobs
    jobs.schedule("test", "a")
    [dropped] = jobs.take("dead", ROOM, PATIENCE)
    assert jobs.take("alive", ROOM, PATIENCE) == []
    assert jobs.take("alive", ROOM, 0) == [dropped]
    jobs.end(dropped, "done", 0)
    [again] = jobs.take("alive", ROOM, PATIENCE)

    jobs.end(dropped, "done", None)

    assert [
        one["message_id"]
        for one in redis.xpending_range("emerald:{jobs}:test:stream", "workers", "-", "+", 9)
    ] == [again.entry]
    assert jobs.backlog("test").outcomes["done"] == 1


def test_a_long_job_has_its_lease_renewed(services, redis):
    done = threading.Event()
    services.jobs.schedule("test", "a")
    idle = [0]

    def was_renewed():
        for pending in redis.xpending_range("emerald:{jobs}:test:stream", "workers", "-", "+", 1):
            idle.append(pending["time_since_delivered"])
            return idle[-1] < idle[-2] and pending["times_delivered"] == 1
        return False

    with working(services, lambda *_: done.wait() and None, lease_seconds=3):
        try:
            wait_until(lambda: services.jobs.backlog("test").running, "the job to be taken")
            wait_until(was_renewed, "its lease to start afresh", 10)
        finally:
            done.set()


def test_a_job_that_raises_is_tried_again_and_its_message_is_not_logged(services, caplog):
    attempts = []

    def run(services, job):
        attempts.append(job.attempt)
        if job.attempt < 2:
            raise [TryAgain, ValueError][job.attempt]("a secret")
        return 0 if len(attempts) == 3 else None

    services.jobs.schedule("test", "a")
    with working(services, run):
        wait_until(lambda: services.jobs.backlog("test").outcomes["done"] == 2, "the job to be done twice")
    assert attempts == [0, 1, 2, 0, 1, 2]
    assert services.jobs.backlog("test") == (0, 0, 0, {"done": 2, "retried": 2, "failed": 2})
    assert caplog.text.count("A test job raised ValueError") == 2
    assert "a secret" not in caplog.text


def test_a_game_job_waits_for_the_commit_that_was_noted_but_not_for_ever(line, services):
    match, seen = Match(line), []
    meta = services.games.load(match.id).meta

    def follow(attempt):
        follow_game(
            [lambda _, meta: seen.append(meta.revision)], services, Job("game", match.id, attempt, b"")
        )

    def note():
        latest = services.games.load(match.id).meta
        services.redis.call(*services.outbox.before_commit(latest, (), latest.status, 0)[0])

    note()
    with pytest.raises(TryAgain):
        follow(0)
    match.move(0)
    follow(1)
    assert (seen[-1], services.outbox.noted_revision(match.id)) == (meta.revision + 1, 0)

    note()
    follow(99)
    assert services.outbox.noted_revision(match.id) == 0
