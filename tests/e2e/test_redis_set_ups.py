"""However an operator's Redis is set up, the service works on it or says at start what to change."""

import re

import pytest

from emerald_service.store.addresses import NODES_FILE_VARIABLE
from emerald_service.store.check import COMMANDS, LEAST_ACL, check_writable, risks_of
from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.errors import StoreFull, StoreUnavailable
from tests.service.areas import hooks
from tests.support.environment import ROOT
from tests.support.held_poll import hold_poll
from tests.support.redis_server import RedisServer, redis_cluster, url_of_user
from tests.support.table import Line, Table
from tests.support.waiting import wait_until


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path, durable=True) as running:
        yield running


@pytest.mark.parametrize("on_a_cluster", [False, True])
def test_every_area_works_with_the_documented_acl(start_server, redis, cluster, on_a_cluster):
    assert LEAST_ACL in " ".join((ROOT / "docs/operating.md").read_text("utf-8").replace("\\", "").split())
    nodes = cluster if on_a_cluster else [redis]
    server = start_server(url_of_user(nodes, LEAST_ACL), workers=1)
    table = Table([Line(server.url)], 2, max_rounds=2)
    poll = hold_poll(server, table, 0, since=table.view(0).version)
    wait_until(lambda: any(node.announces(table.id) for node in nodes), "the worker to subscribe")
    table.finish()
    line = Line(server.url)
    for crash_round in hooks("crash_round"):
        crash_round(line)

    assert len(line.ask("GET", "/v1/leaderboard").json()["rows"]) == 3
    assert len(line.ask("GET", "/v1/tournaments", status="finished").json()["tournaments"]) == 1
    assert poll.result().status_code == 200
    assert line.send("GET", "/readyz").status_code == 200
    assert table.lines[0].resent == line.resent == 0
    refused = {entry["object"] for node in nodes for entry in node.client.acl_log()}
    assert {name.lower() for name in refused} <= {"config", "config|get"}


def test_the_check_at_start_tries_every_command_that_the_store_sends(redis):
    known = {name.upper() for name in redis.client.command()}
    store = [
        file for file in (ROOT / "service/emerald_service/store").rglob("*.py") if file.name != "check.py"
    ]
    quoted = {word for file in store for word in re.findall(r"""["']([A-Z]+)["']""", file.read_text("utf-8"))}
    # These two are sent in order to connect.
    sent = (quoted & known) - {"HELLO", "COMMAND"}
    assert {"HMGET", "XAUTOCLAIM"} <= sent
    assert sent == {command.split()[0] for command in COMMANDS.split("; ")}


@pytest.mark.parametrize(
    ("taken_away", "named"),
    [("resetchannels", "PUBLISH"), ("-@scripting", "EVAL"), ("-xadd", "XADD"), ("resetkeys ~other:*", "SET")],
)
def test_a_missing_right_is_named_at_start(redis, taken_away, named):
    with pytest.raises(ValueError, match=f"may not run {named}.*{re.escape(LEAST_ACL)}"):
        risks_of(url_of_user([redis], f"{LEAST_ACL} {taken_away}"))


def test_the_check_leaves_nothing_behind(redis):
    assert risks_of(redis.url) == []
    wait_until(lambda: redis.client.dbsize() == 0, "the scratch key to expire")


@pytest.mark.parametrize(
    ("config", "advice"),
    [
        ({"durable": True, "appendfsync": "everysec"}, ["appendfsync"]),
        ({"maxmemory": "1gb", "maxmemory_policy": "volatile-lru"}, ["maxmemory-policy", "appendonly"]),
    ],
)
def test_a_redis_that_could_lose_games_draws_a_warning(tmp_path, config, advice):
    with RedisServer(tmp_path, **config) as redis:
        assert re.findall(r"set its (\S+)", " ".join(risks_of(redis.url))) == advice


def test_a_database_that_does_not_exist_is_refused(redis, cluster):
    for url in (redis.url.replace("/0", "/99"), cluster[0].url.replace("/0", "/1")):
        with pytest.raises(ValueError, match="no database of that number"):
            risks_of(url)


def test_an_unknown_option_or_a_url_with_no_scheme_is_refused(redis):
    for url in (f"{redis.url}?colour=green", f"127.0.0.1:{redis.port}"):
        with pytest.raises(ValueError, match=r"as redis://.*options that redis-py knows"):
            risks_of(url)


@pytest.mark.parametrize("option", ["protocol=3", "decode_responses=True", "max_connections=1&timeout=1"])
def test_options_meant_for_other_programs_change_nothing(redis, cluster, option):
    for url in (redis.url, cluster[0].url):
        connection = RedisConnection(f"{url}?{option}", 20)
        connection.call("HSET", "emerald:option", "bytes", b"\xff")
        assert connection.call("HMGET", "emerald:option", "bytes", "none") == [b"\xff", None]


def test_a_sentinel_is_refused(tmp_path):
    (tmp_path / "sentinel.conf").touch()
    with RedisServer(tmp_path, arguments=["sentinel.conf", "--sentinel"]) as sentinel:
        with pytest.raises(ValueError, match="names a Sentinel"):
            risks_of(sentinel.url)
        with pytest.raises(StoreUnavailable):
            check_writable(RedisConnection(sentinel.url, 20))


@pytest.mark.parametrize(
    "command", ["REPLICAOF 127.0.0.1 PORT", "CONFIG SET maxmemory 1", "CONFIG SET min-replicas-to-write 1"]
)
def test_a_redis_that_refuses_writes_is_not_ready(redis, command):
    redis.client.execute_command(*command.replace("PORT", str(redis.port)).split())
    with pytest.raises(StoreFull):
        check_writable(RedisConnection(redis.url, 20))
    assert "refuses writes" in risks_of(redis.url)[-1]


def test_a_cluster_is_ready_only_while_every_primary_takes_writes(cluster):
    connection = RedisConnection(cluster[0].url, 20)
    for node in cluster:
        check_writable(connection)
        node.client.config_set("maxmemory", 1)
        try:
            with pytest.raises(StoreFull):
                check_writable(connection)
        finally:
            node.client.config_set("maxmemory", 0)


def test_a_cluster_is_found_through_any_node_that_was_named_or_discovered(tmp_path, monkeypatch):
    with redis_cluster(tmp_path) as (first, second, third):
        monkeypatch.setenv(NODES_FILE_VARIABLE, str(tmp_path / "nodes"))
        early = RedisConnection(first.url, 20)
        early.call("SET", "a", "kept")  # Its slot is on the third node.
        for node in (second, third):
            node.client.config_set("cluster-require-full-coverage", "no")
        first.kill()

        discovered = RedisConnection(first.url, 20)
        monkeypatch.delenv(NODES_FILE_VARIABLE)
        named = RedisConnection(f"redis://127.0.0.1:{first.port},127.0.0.1:{second.port}", 20)
        for connection in (early, discovered, named):
            assert connection.call("GET", "a") == b"kept"
            assert connection.now() > 0
        with pytest.raises(StoreUnavailable):
            RedisConnection(first.url, 20).now()


def test_a_script_does_not_run_if_what_must_come_first_is_refused(redis, cluster):
    script = Script("return redis.call('INCR', KEYS[1])")
    for nodes in ([redis], cluster):
        connection = RedisConnection(url_of_user(nodes, LEAST_ACL), 20)
        assert connection.run(script, ["emerald:b"], first=[("INCR", "emerald:a")]) == 1
        with pytest.raises(StoreUnavailable):
            connection.run(script, ["emerald:b"], first=[("INCR", "forbidden")])
        assert connection.call_all([("GET", "emerald:a"), ("GET", "emerald:b")]) == [b"1", b"1"]
