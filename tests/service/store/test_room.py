"""What keeps the store from filling up, now that games stay for good."""

import pytest

from emerald_service.store.models import ABANDONED_AFTER, SECOND
from tests.service.match import Match, new_key, ok
from tests.support.accounts import Member

DAY = 86_400


def create(client, address="192.0.2.1", **headers):
    return client.post(
        "/v1/games", json={"players": 2}, environ_base={"REMOTE_ADDR": address}, headers=headers
    )


def test_an_address_may_add_so_much_in_a_day_and_can_always_move(line, redis, app_with):
    match, client = Match(line), app_with(megabytes_per_day=1).test_client()
    client.environ_base["REMOTE_ADDR"] = "192.0.2.1"
    seat = {"Authorization": f"Bearer {match.tokens[0]}"}
    account = {"Authorization": f"Bearer {Member(line).key}"}
    assert create(client).status_code == 201
    assert redis.incrby("emerald:allowance:192.0.2.1", 992_000) == 1_000_000
    for reply in (
        create(client),
        client.post(f"{match.path}/messages", json={"text": "Hi"}, headers=seat),
        client.post(f"{match.path}/seats", json={"name": "Late"}),
        client.post("/v1/accounts", json={"name": "Newcomer"}, headers=new_key()),
        client.post(
            "/v1/tournaments",
            json={"name": "Cup", "format": "swiss", "players": 2, "turn_seconds": 60},
            headers=account,
        ),
        client.post("/v1/queue", json={"players": 2}, headers=account),
    ):
        assert reply.status_code == 429, reply.json
        assert "may add 1 MB of games, accounts and talk in a day, which is about 125" in reply.json["detail"]
        assert DAY - 600 < int(reply.headers["Retry-After"]) <= DAY
    assert client.post(f"{match.path}/actions", json=match.moves(0)[0], headers=seat).status_code == 200
    assert create(client, "192.0.2.2").status_code == 201


@pytest.mark.parametrize("limit", ["maxmemory", "setting"])
def test_a_redis_that_is_nearly_full_takes_no_new_game_but_lets_the_others_finish(
    line, redis, app_with, limit
):
    match = Match(line, max_rounds=1)
    redis.setrange("ballast", 30_000_000, "x")
    nearly = int(redis.info("memory")["used_memory"] / 0.9)
    client = app_with(redis_memory_mb=nearly // 1_000_000 if limit == "setting" else None).test_client()
    redis.config_set("maxmemory", nearly if limit == "maxmemory" else 0)
    try:
        refusal = create(client)
        assert (refusal.status_code, "nearly full" in refusal.json["detail"]) == (503, True)
        assert match.finish()["result"]
        redis.delete("ballast")
        assert create(client).status_code == 201
    finally:
        redis.config_set("maxmemory", 0)


@pytest.mark.parametrize("limit", ["max_live_games", "max_live_games_per_address", "max_games_per_account"])
def test_an_abandoned_game_stops_counting_but_is_kept(line, app_with, monkeypatch, limit):
    def start():
        created = client.post("/v1/games", json={"players": 2, "bots": ["random"]})
        path = f"/v1/games/{created.json.get('id')}/seats"
        return created.status_code == 201 and client.post(path, json={}, headers=key).status_code == 201

    ada, app = Member(line), app_with(**{limit: 1})
    client, key, store = (
        app.test_client(),
        {"Authorization": f"Bearer {ada.key}"},
        app.extensions["emerald"].redis,
    )
    assert start()
    [old], began = ada.games(), store.now()
    for later, has_room in ((ABANDONED_AFTER - 600 * SECOND, False), (ABANDONED_AFTER + 600 * SECOND, True)):
        for clock in ("now", "about_now"):
            monkeypatch.setattr(store, clock, lambda later=later: began + later)
        assert start() == has_room
    assert old in ada.games()
    ada.move(old)


def test_a_finished_game_leaves_only_its_entries_in_the_public_lists(line, redis):
    ok(Match(line).resign(0))
    assert sorted(redis.keys("emerald:{index}:*")) == [
        b"emerald:{index}:public",
        b"emerald:{index}:public:finished",
    ]
