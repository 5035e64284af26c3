"""The worker as a process: what it does with nobody looking, and what killing it costs."""

import contextlib
import json
import signal
import socket
import subprocess
import time
from collections import Counter
from functools import partial
from random import Random

import pytest

from emerald_engine.record import load_record, verify
from emerald_service.launcher.child import Child
from emerald_service.store.check import LEAST_ACL
from tests.support.accounts import Member
from tests.support.environment import EMERALD, clean_environment
from tests.support.held_poll import metric
from tests.support.receiver import Receiver
from tests.support.redis_server import RedisServer, url_of_user
from tests.support.server import ONE_PROCESS, WEBHOOKS_TO_LOOPBACK, Server, has_ended
from tests.support.table import Line, Table
from tests.support.tournaments import Event
from tests.support.waiting import PATIENCE, wait_until


@contextlib.contextmanager
def worker(*options):
    command = [EMERALD, "worker", "--json", *options]
    child = Child(command, env=clean_environment(**WEBHOOKS_TO_LOOPBACK), stdout=subprocess.PIPE)
    with child.process.stdout as output, child:
        assert any(b"working" in line for line in output)
        yield child.process


@pytest.fixture(params=["one Redis", "cluster of three"])
def nodes(request, tmp_path):
    if request.param == "one Redis":
        with RedisServer(tmp_path) as node:
            yield [node]
    else:
        yield request.getfixturevalue("cluster")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With its own Redis and worker, which these tests kill."""
    with Server(tmp_path_factory.mktemp("server"), workers=1) as running:
        yield running


def test_killed_at_any_moment_it_loses_no_job_and_does_none_twice(start_server, nodes):
    url, chance = url_of_user(nodes, LEAST_ACL), Random(1)
    server = start_server(url, **ONE_PROCESS)
    members = [Member(Line(server.url)) for _ in range(4)]
    with Receiver() as receiver:
        for member in members:
            member.ask("PATCH", "/v1/me", {"webhook_url": f"{receiver.url}/{member.name}"})
            receiver.answers[f"/{member.name}"] = lambda request: time.sleep(0.05) or request.answer(200)
        games, dropped = {}, 0
        while len(games) < 16 or not dropped:
            assert len(games) < 80, "No kill ever cut a job short."
            for _ in range(4):
                pair = chance.sample(members, 2)
                games[pair[0].start(pair[1], turn_seconds=0.02)] = pair
            with worker("--redis-url", url) as process:
                time.sleep(chance.uniform(0.05, 0.4))
                process.kill()
            dropped += metric(server, "emerald_jobs_running")
        assert metric(server, "emerald_jobs_waiting") + dropped > 0

        # Nothing but a worker touches the games until each has ended on the clock.
        with worker("--redis-url", url), worker("--redis-url", url):
            for game, pair in games.items():
                for member in pair:
                    receiver.wait_for(f"/{member.name}", "finished", game)
            wait_until(lambda: not metric(server, "emerald_jobs_running"), "the jobs to end")

    told = {
        one.headers["webhook-id"]: (one.path, one.body["type"], one.body["game"])
        for one in receiver.deliveries
    }
    assert {count for news, count in Counter(told.values()).items() if news[1] != "prompt"} == {1}
    for game, pair in games.items():
        content = pair[0].line.ask("GET", f"/v1/games/{game}/record").content
        verify(load_record(content))
        timeouts = Counter(move["seat"] for move in json.loads(content)["moves"] if move["by"] == "timeout")
        events = pair[0].view(game, events_after=0)["events"]
        assert sum(timeouts.values()) == 1 + sum(
            event["type"] == "timed-out" for event in events
        )  # and to resign
    for member in members:
        assert set(member.games(status="finished", limit=100)) == {id for id in games if member in games[id]}
    assert {entry["object"].lower() for node in nodes for entry in node.client.acl_log()} <= {"info"}


def test_serve_keeps_a_worker_running_which_plays_the_timeouts_of_every_game(server):
    first = wait_until(server.job_worker, "the worker")
    first.kill()
    ada, anonymous = Member(Line(server.url)), Table([Line(server.url)], 2, turn_seconds=0.01)
    game = ada.start(bots=["random", "random"], turn_seconds=0.01, max_rounds=8)

    wait_until(lambda: ada.games(status="finished") == [game], "the clock and the bots to end the game")

    assert has_ended(first)
    listed = partial(ada.ask, "GET", "/v1/games", status="finished")  # A list plays no timeouts.
    wait_until(lambda: anonymous.id in [one["id"] for one in listed()["games"]], "the guests' game to end")
    assert "The worker stopped" in server.log


def test_a_worker_finds_a_servers_own_redis_and_stops_in_good_order(start_server):
    server = start_server(**ONE_PROCESS)
    ada = Member(Line(server.url))
    game = ada.start(bots=["random"], turn_seconds=0.01)
    assert (server.job_worker(), ada.games(), metric(server, "emerald_jobs_waiting")) == (None, [game], 1)
    assert metric(server, "emerald_jobs_delay_seconds") > 0

    with worker("--data-dir", server.data_dir) as process:
        wait_until(lambda: ada.games(status="finished"), "the clock to end the game")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0


def test_a_worker_on_its_own_exports_its_counters(start_server, tmp_path):
    with RedisServer(tmp_path) as store, socket.create_server(("127.0.0.1", 0)) as taken:
        line = Line(start_server(store.url, **ONE_PROCESS).url)
        options = ["--redis-url", store.url, "--metrics-port", port := str(taken.getsockname()[1])]
        refused = subprocess.run(
            [EMERALD, "worker", *options],
            env=clean_environment(),
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert (refused.returncode, "Cannot serve metrics" in refused.stderr) == (1, True)
        taken.close()
        with worker(*options):
            Member(line).start(Member(line), turn_seconds=0.01)
            counters = Line(f"http://127.0.0.1:{port}")
            wait_until(
                lambda: 'moves_total{by="timeout"}' in counters.ask("GET", "/metrics").text, "a timeout"
            )


def test_a_worker_with_no_redis_says_what_to_give(tmp_path):
    env = clean_environment(EMERALD_HOME=tmp_path)
    done = subprocess.run([EMERALD, "worker"], env=env, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, "--redis-url" in done.stderr) == (1, True)


def test_search_plays_on_when_its_process_is_killed_and_that_never_outlives_the_worker(server):
    ada = Member(Line(server.url))

    def thinkers():
        game = ada.start(bots=["search"], setup={"first_seat": 1})
        wait_until(lambda: ada.view(game, wait=30, until="prompt")["prompt"], "search to move", 2 * PATIENCE)
        return [child for child in server.job_worker().children() if child.nice() == 19]

    for thinker in thinkers():
        thinker.kill()
    family = [*thinkers(), *server.job_worker().children()]
    assert family
    server.job_worker().kill()
    wait_until(lambda: all(map(has_ended, family)), "the worker's processes to end")


def test_an_outage_longer_than_the_clock_costs_nobody_their_time_and_a_tournament_goes_on(server):
    line, clock = Line(server.url), 6
    ada, bob = Member(line), Member(line)
    event = Event(line, 2, turn_seconds=clock).start()
    [paired] = wait_until(lambda: event.read()["games"], "the first round")
    games = {paired: event.members[0], ada.start(bob, turn_seconds=clock): ada}
    before = {game: member.view(game) for game, member in games.items()}
    guests = Table([line], 2, turn_seconds=clock)
    guest_before = guests.view(0)
    server.kill()
    time.sleep(clock)
    server.start()

    assert guests.view(0).deadline > guest_before.deadline
    assert guests.view(0).version == guest_before.version
    for game, member in games.items():
        after = member.view(game)
        assert after["deadline"] > before[game]["deadline"]
        assert after == before[game] | {name: after[name] for name in ("deadline", "version", "expires_at")}
    event.let_the_first_entered_win()
    wait_until(lambda: event.read()["status"] == "finished", "the tournament to end")
    assert [(row["points"], row["forfeits"]) for row in event.read()["standings"]] == [(1, 0), (0, 1)]
    wait_until(lambda: bob.inbox()["games"][0]["your_turn"], "the new clock to run out")
