"""Clocks have one rule, whether guests or accounts play."""

from datetime import datetime

import pytest

from emerald_service.store.jobs import Job, jobs_key
from emerald_service.store.models import SECOND
from emerald_service.worker.games import follow_game
from tests.service.match import HOST, Match, refused
from tests.support.accounts import Member

HOUR, DAY = 3600, 86_400


def seconds_left(shown, redis):
    return datetime.fromisoformat(shown["deadline"]).timestamp() - redis.time()[0]


def test_the_worker_plays_a_guests_timeout_unasked(line, redis, services):
    match = Match(line, turn_seconds=HOUR)
    for timeouts in (1, 2):
        [(_, due_at)] = redis.zpopmin(jobs_key("game:due"))
        assert due_at == services.games.load(match.id).meta.deadline
        match.age(redis, HOUR)
        follow_game((), services, Job("game", match.id, 0, b""))
        assert sum(seat.timeouts for seat in services.games.load(match.id).meta.seats) == timeouts


@pytest.mark.parametrize("used", [HOUR / 2, 2 * HOUR])
def test_after_an_outage_the_deadline_shows_the_time_that_is_really_left(line, redis, app_with, used):
    match, ada = Match(line, seated=1, turn_seconds=HOUR), Member(line)
    match.join_by_key(ada.key)
    match.age(redis, used)
    key, path = {"Authorization": f"Bearer {ada.key}"}, f"{match.path}/view"
    tag = app_with().test_client().get(path, headers=key).headers["ETag"] if used < HOUR else '"none"'
    redis.hset(jobs_key("uptime"), "since", (redis.time()[0] - 600) * SECOND)

    client = app_with().test_client()
    view = client.get(path, headers=key | {"If-None-Match": tag}).json
    assert HOUR - 700 < seconds_left(view, redis) <= HOUR - 600
    assert client.get("/v1/me/games", headers=key).json["games"][0]["deadline"] == view["deadline"]
    assert view["waiting_for"] == [0]


def test_the_host_cannot_remove_or_replace_a_player_whose_clock_has_time_left(line, redis):
    match = Match(line, turn_seconds=2 * DAY)
    match.age(redis, DAY + HOUR)
    for method, path in (("DELETE", "/seats/0"), ("POST", "/seats/0/token")):
        assert "clock has 2" in refused(match.send(HOST, method, path), "forbidden")
    assert match.view(0)["prompt"]
