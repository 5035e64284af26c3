"""`emerald bot` on a real server: at your own seat, and unattended."""

import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from emerald_client import Client
from emerald_client.bot_runner import lobby, runner
from emerald_engine.record import load_record
from tests.client.bot_runner.running import PROGRAM, finish, in_background, python, told
from tests.client.flaky import DROP, FlakyProxy
from tests.support.server import has_ended
from tests.support.waiting import PATIENCE, wait_until


@pytest.fixture
def client(own_server):
    client = Client(own_server.url)
    yield client
    assert not list(client.games("open")), "The next test's bot would join this game."


def against_random(client):
    return client.create(2, bots=["random"], max_rounds=2).id


def with_a_person(client):
    return client.join(client.create(2, max_rounds=2).id, "Ada")


def auto_join(folder, url, *more):
    return in_background(folder, "bot", "random", "--auto-join", "--server", url, *more)


def played(offline, client, options):
    """The ids of the games that an auto-joining bot finishes."""
    done = offline(f"bot random --auto-join --server {client.server} {options} --json")
    return [game["id"] for game in json.loads(done.out)["results"]]


def once_seated(url, id, then):
    client = Client(url)
    wait_until(lambda: any(names(client, id)), "the bot to take a seat")
    return then(client)


def names(client, id):
    return [seat.name for seat in client.game(id).summary().seats]


@pytest.mark.parametrize(
    ("spec", "mischief", "shown"),
    [
        (python("Faulty"), "crash", "RuntimeError: last words"),
        (PROGRAM, "exit", "exited with code 7"),
        (PROGRAM, "illegal", "There is no place 'city:atlantis'"),
    ],
)
def test_a_fault_is_shown_and_the_game_goes_on(shell, log, monkeypatch, spec, mischief, shown):
    monkeypatch.setenv("MISCHIEF", mischief)
    monkeypatch.setenv("MISCHIEF_AT", "5")
    made = shell.json("new --players 2 --bots random --max-rounds 3")
    done = shell(["bot", spec, "--json"])
    [game] = json.loads(done.out)["results"]
    assert (game["id"], game["faults"], game["reason"]) == (made["id"], 1, "round-limit")
    assert shown in done.err and made["token"] not in done.err


def test_three_faults_in_a_row_resign_the_seat(shell):
    shell("new --players 3 --bots random,random --max-rounds 3")
    assert (
        "won 0 of 1 game: 0.0% (95% interval 0.0-79.3%), with 3 faults"
        in shell(["bot", python("BrokenOnline")]).out
    )
    assert shell.json("status")["seats"][0]["resigned"]


def test_a_bot_that_misses_the_servers_clock_is_told_that_it_lost_on_time(shell, tmp_path):
    slow = tmp_path / "slow.py"
    slow.write_text(
        "import time\nclass Slow:\n  def decide(self, view):\n"
        "    time.sleep(0.3)\n    return view.prompt.moves[0]"
    )
    shell("new --players 2 --bots random --turn-seconds 0.2")
    done = shell(["bot", f"{slow}:Slow", "--json"])
    outcome = json.loads(done.out)
    assert (outcome["faults"], outcome["results"][0]["reason"]) == (3, "timeout")
    status = shell("status").words
    assert "(on time)" in done.err and "lost on time" in status and "resign" not in status.lower()


def test_a_bot_needs_a_seat_and_a_server(shell, server, proxy):
    assert shell.json("bot random", 2)["code"] == "no-game"
    assert "--auto-join" in shell.json("bot random --games 3", 2)["detail"]
    id = Client(server.url).create(2, bots=["random", "random"], max_rounds=1).id
    assert "emerald join" in shell.json(f"bot random --game {id}", 1)["detail"]
    proxy.down = True
    assert shell.json(f"bot random --server {proxy.url} --game {id} --token any", 3)["code"] == "unreachable"


def test_auto_join_plays_game_after_game_with_a_new_process_for_each(offline, client, log):
    ids = [against_random(client), against_random(client)]
    line = ["bot", PROGRAM, "--auto-join", "--games=2", "--name=Eliza", f"--server={client.server}", "--json"]
    outcome = json.loads(offline(line).out)
    assert [game["id"] for game in outcome["results"]] == ids
    records = [load_record(client.game(id).record()) for id in ids]
    assert [record.options.names[0] for record in records] == ["Eliza", "Eliza"]
    assert outcome["wins"] == sum((0 in one.result.winners) / len(one.result.winners) for one in records)
    assert (len(told(log, "start")), len(told(log, "end"))) == (3, 2), "The first start is its trial."
    assert offline.json("status", 2)["code"] == "no-game"


def test_auto_join_rides_out_restarts_before_and_during_a_game(own_server, client, tmp_path):
    own_server.stop()
    with auto_join(tmp_path, own_server.url, "--games=1") as bot:
        bot.wait_for("Trying until it answers")
        own_server.start()
        person = with_a_person(client)
        person.act(person.wait(PATIENCE).prompt.moves[0])
        person.wait(PATIENCE)
        own_server.kill()
        wait_until(lambda: bot.news.count("Trying until it answers") >= 2, "the bot to miss the server")
        own_server.start()
        finish(person)
        outcome = bot.outcome()
    assert (outcome["games"], outcome["faults"]) == (1, 0)


def test_auto_join_waits_out_rate_limits_and_lost_replies_and_takes_one_seat(offline, client):
    id = client.create(2, bots=["random"], max_rounds=2).id
    limited = (429, {"Retry-After": 0})
    with FlakyProxy(client.server) as proxy:
        proxy.faults = [DROP, (429, {"Retry-After": 1}), *[limited] * 10, None, DROP, *[limited] * 10]
        done = offline(f"bot random --auto-join --games 1 --server {proxy.url} --json")
    assert [(game["id"], game["faults"]) for game in json.loads(done.out)["results"]] == [(id, 0)]
    assert not proxy.faults and proxy.writes[2][0] - proxy.writes[1][0] >= 1


def test_a_bot_that_is_removed_does_not_come_back_and_one_that_is_stopped_frees_its_seat(client, tmp_path):
    first = client.create(3)
    with auto_join(tmp_path, client.server) as bot:
        bot.wait_for(first.id)
        client.game(first.id, first.host_token).remove(0)
        second = client.create(3)
        bot.wait_for(second.id)
        bot.process.send_signal(signal.SIGINT)
        assert bot.outcome(130)["code"] == "interrupted"
    for made in (first, second):
        assert names(client, made.id) == [None] * 3
        client.game(made.id, made.host_token).delete()


def test_a_bot_stopped_in_play_reports_its_games_and_keeps_its_seat(offline, client, tmp_path):
    against_random(client)
    person = with_a_person(client)
    with auto_join(tmp_path, client.server) as bot:
        bot.wait_for(person.id)
        person.wait(PATIENCE)
        bot.process.terminate()
        assert bot.outcome(130)["games"] == 1
    with ThreadPoolExecutor() as threads:
        playing = threads.submit(finish, person)
        assert "of 1 game" in offline(bot.news.rpartition("To finish its game: emerald ")[2]).out
        playing.result()


def test_a_bot_leaves_a_game_that_is_slow_to_fill_for_one_that_needs_only_it(offline, client, monkeypatch):
    monkeypatch.setattr(lobby, "PATIENCE_SECONDS", 0)
    slow = client.create(3)
    with ThreadPoolExecutor() as threads:
        ready = threads.submit(once_seated, client.server, slow.id, against_random)
        assert played(offline, client, "--games=1") == [ready.result()]
    assert names(client, slow.id) == [None] * 3
    client.game(slow.id, slow.host_token).delete()


def test_an_absent_opponent_does_not_tie_a_bot_up_and_its_game_is_resumed(offline, client, monkeypatch):
    monkeypatch.setattr(runner, "SILENT_SECONDS", 0.5)
    absent, other = with_a_person(client), against_random(client)
    assert played(offline, client, "--games=1") == [other]
    monkeypatch.setattr(runner, "SILENT_SECONDS", 60)
    with ThreadPoolExecutor() as threads:
        threads.submit(finish, absent)
        assert played(offline, client, "--games=1") == [absent.id]
    assert not list(offline.home.glob("bot-seats/*"))


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGKILL])
def test_a_seat_is_resumed_however_its_runner_ended_but_not_while_it_runs(offline, client, tmp_path, stop):
    person = with_a_person(client)
    with auto_join(tmp_path, client.server) as bot:
        bot.wait_for(person.id)
        other = against_random(client)
        assert played(offline, client, "--games=1") == [other]
        bot.process.send_signal(stop)
        bot.process.wait(PATIENCE)
    with ThreadPoolExecutor() as threads:
        threads.submit(finish, person)
        assert played(offline, client, "--games=1") == [person.id]


def test_games_are_played_side_by_side(client, tmp_path):
    first, second = with_a_person(client), with_a_person(client)
    with auto_join(tmp_path, client.server, "--parallel=2", "--games=2") as bot:
        finish(second)
        bot.wait_for(f"game {second.id} as")
        finish(first)
        assert [game["id"] for game in bot.outcome()["results"]] == [second.id, first.id]


def test_auto_join_passes_over_rigged_games_and_short_clocks(offline, client):
    options = [{"seed": 1}, {"turn_seconds": 0.1}, {"reaction_seconds": 1}, {"idle_seconds": 0.01}]
    unfit, fair = [client.create(2, bots=["random"], **one) for one in options], against_random(client)
    assert played(offline, client, "--games=1") == [fair]
    for made in unfit:
        assert names(client, made.id)[0] is None
        client.game(made.id, made.host_token).delete()


@pytest.mark.parametrize(
    ("spec", "why"),
    [
        (f"exec:{sys.executable} typo.py", "No such file"),
        (python("Broken"), "always"),
        (python("BadStart"), "no weights"),
    ],
)
def test_a_bot_that_cannot_play_says_why_and_costs_no_game(offline, client, spec, why):
    mine = offline.json(f"new --players 2 --bots random --server {client.server}")
    open_game, before = client.create(2, bots=["random"]), offline.json("status")["version"]
    for more in ([], ["--auto-join"]):
        problem = json.loads(offline(["bot", spec, *more, "--json"], 2).out)
        assert problem["code"] == "unusable-bot" and why in problem["detail"]
    assert client.game(mine["id"]).view().version == before and names(client, open_game.id)[0] is None
    client.game(open_game.id, open_game.host_token).delete()


def test_a_bot_that_keeps_failing_stops_after_three_games(offline, client):
    *_, spared = [client.create(2, bots=["random"]) for _ in range(4)]
    done = offline(["bot", python("BrokenOnline"), "--auto-join", f"--server={client.server}", "--json"], 1)
    problem = json.loads(done.out)
    assert (problem["code"], problem["games"], problem["faults"]) == ("bot-keeps-failing", 3, 9)
    client.game(spared.id, spared.host_token).delete()


def test_a_runner_stopped_while_its_bot_thinks_ends_the_bot_and_makes_no_move(client, log, tmp_path):
    id = against_random(client)
    with in_background(
        tmp_path, "bot", python("StuckOnline"), "--auto-join", "--server", client.server
    ) as bot:
        wait_until(lambda: log.exists() and id in log.read_text(), "the bot to be asked")
        family, before = psutil.Process(bot.process.pid).children(recursive=True), client.game(id).view()
        bot.process.terminate()
        bot.outcome(130)
    assert family and all(map(has_ended, family)) and "Fault" not in bot.news
    assert client.game(id).view().version == before.version
