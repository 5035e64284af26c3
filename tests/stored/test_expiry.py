"""Starting a server lifts the expiry of what earlier releases stored, though nobody opens any of it."""

import pytest
from msgspec import msgpack
from redis import RedisCluster

from emerald_service.services import Services
from emerald_service.settings import Settings
from emerald_service.store.jobs import jobs_key
from emerald_service.store.keys import game_key
from tests.service.stored_game import FOLDER, restore
from tests.support import release_1_1
from tests.support.redis_server import RedisServer, redis_cluster
from tests.support.release_1_1 import KNOWN
from tests.support.server import ONE_PROCESS, Server
from tests.support.waiting import PATIENCE, wait_until

DAY = 86_400
GAMES = {label: game["id"] for label, game in KNOWN["games"].items()}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture
def redis(store):
    store.client.flushall()
    release_1_1.load(store.client)
    return store.client


def upgraded(store, **settings):
    services = Services(Settings(redis_url=store.url, redis_timeout_seconds=PATIENCE, **settings))
    services.upgrade_old_data()
    return services


def heads(redis):
    return [msgpack.decode(redis.hget(key, "head")) for key in redis.keys("emerald:{*}:game")]


def test_only_lobbies_still_expire_once_a_server_has_started(store, redis, tmp_path):
    saved = restore(FOLDER / "format-1.json", redis)
    for key in redis.keys(f"*{{{saved['finished']['id']}}}*"):
        redis.expire(key, DAY)
    with Server(tmp_path, store.url, **ONE_PROCESS):
        wait_until(lambda: redis.exists("emerald:expiries-lifted"), "the upgrade")

    lobbies = {head["id"] for head in heads(redis) if "status" not in head}
    started = {head["id"] for head in heads(redis)} - lobbies
    assert {saved["finished"]["id"], GAMES["playing"], GAMES["rated"]} <= started
    assert {redis.ttl(key) for id in started for key in redis.keys(f"emerald:{{{id}}}:*")} == {-1}
    assert {head.get("expires_at") for head in heads(redis) if head["id"] in started} == {None}
    assert round(redis.ttl(game_key(GAMES["invitation"])) / DAY) == 30
    assert {redis.ttl(key) for key in redis.keys("emerald:{tournament:*")} == {-1}
    assert {id.decode() for id in redis.zrange(jobs_key("pack:due"), 0, -1)} == started


def test_an_operator_who_wants_deletion_keeps_it(store, redis):
    upgraded(store, keep_finished_seconds=10 * DAY)
    assert [round(redis.ttl(game_key(GAMES[label])) / DAY) for label in ("rated", "playing")] == [10, 0]
    assert redis.ttl(f"emerald:{{tournament:{KNOWN['tournaments']['finished']['id']}}}:tournament") > 0


def test_a_game_that_fell_off_an_inbox_comes_back_and_a_hidden_one_stays_hidden(store, redis):
    lists = {}
    for name, later_games in (("Ada", 1000), ("Bob", 0)):
        id = KNOWN["accounts"][name]["me"]["id"]
        key = f"emerald:{{account:{id}}}:finished"
        lists[id] = redis.zrange(key, 0, -1)
        redis.delete(key)
        for number in range(later_games):
            redis.zadd(key, {f"{number:016}aaaaaaaaaaaa": 0})
    upgraded(store)
    ada, bob = lists
    assert set(redis.zrange(f"emerald:{{account:{ada}}}:finished", 1000, -1)) >= set(lists[ada]) != set()
    assert redis.zrange(f"emerald:{{account:{bob}}}:hidden", 0, -1) == lists[bob] != []


def test_every_old_game_packs_and_reads_the_same(store, redis):
    def read(id):
        stored = games.load(id)
        return stored[:2], games.events(id, 0, stored.meta.last_seq), games.moves(id), games.setup(id)

    games = upgraded(store).games
    for id in GAMES.values():
        before = read(id)
        assert games.pack(games.load(id))
        assert read(id) == before
        assert redis.hexists(game_key(id), "packed") == (before[0][0].status != "open")


def test_it_reaches_every_node_of_a_cluster(tmp_path):
    with redis_cluster(tmp_path) as nodes, RedisCluster.from_url(nodes[0].url) as client:
        release_1_1.load(client)
        upgraded(nodes[0])
        started = [
            GAMES[label] for label, game in KNOWN["games"].items() if game["summary"]["status"] != "open"
        ]
        assert len({client.get_node_from_key(game_key(id)).name for id in started}) == len(nodes)
        assert {client.ttl(game_key(id)) for id in started} == {-1}
