"""The queue, the leaderboard and tournaments from the shell."""

import csv
import os
import signal
import subprocess
from functools import partial

import pytest

from emerald_client import Client
from tests.support.environment import EMERALD, user_environment
from tests.support.waiting import wait_until


def test_the_queue_seats_you_in_a_rated_game_that_reaches_the_leaderboard(shell, server, unique):
    rival = Client(server.url)
    rival.register(unique("Bob"), "bot")
    rival.enqueue(2, turn_seconds=777)
    shell(f"register {unique('Ada')}")
    assert f"against {unique('Bob')}. You have 12m 57s" in shell("queue --turn-seconds 777").words
    game = rival.game(shell.json("status")["id"])
    assert (game.summary().rated, game.summary().edition) == (True, "standard-v2")
    while (view := game.view()).round < 2:
        if view.prompt:
            game.act(view.prompt.moves[-1])
        else:
            shell(["do", str(len(shell.json("moves")["moves"]))])
    game.resign()

    def row(kind):
        rows = shell.json(f"leaderboard --kind {kind} --limit 1000")["rows"]
        return next((row for row in rows if row["account"] == unique("Ada")), None)

    assert wait_until(lambda: row("person"), "a rating")["wins"] == 1 and row("bot") is None
    assert "after 1 game of 2 players" in shell("whoami").out
    assert (
        f"{unique('Ada')} {row('person')['rating']:.1f} (+"
        in shell("status").words.partition("New ratings:")[2]
    )
    assert f"{unique('Ada')} person" in shell("leaderboard --limit 1000").words


def test_giving_up_leaves_the_queue(shell, server, unique, monkeypatch):
    me = Client(server.url, key=shell.json(f"register {unique('Ada')}")["key"])
    assert shell.json("queue --players 5 --turn-seconds 778 --timeout 0", 4)["code"] == "timed-out"
    assert not me.queue().waiting
    for stop in (lambda *_: signal.raise_signal(signal.SIGINT), lambda *_: os.close(-1)):
        monkeypatch.setattr("emerald_client.cli.commands.ratings.warn", stop)
        assert shell("queue --players 5 --turn-seconds 778", None).code in (1, 130)
        assert not me.queue().waiting


@pytest.mark.parametrize("stops", [[signal.SIGHUP, signal.SIGHUP], [signal.SIGTERM]])
def test_a_closed_terminal_or_a_kill_leaves_the_queue(shell, server, unique, tmp_path, stops):
    me = Client(server.url, key=shell.json(f"register {unique('Ada')}")["key"])
    line = [EMERALD, "queue", "--players=5", "--turn-seconds=779"]
    env = user_environment(tmp_path, server.url) | {"EMERALD_HOME": str(shell.home)}
    listening = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # The tests may be under nohup.
    with subprocess.Popen(line, env=env, stderr=subprocess.PIPE, preexec_fn=listening) as waiting:
        assert b"Waiting" in waiting.stderr.readline() and me.queue().waiting
        for stop in stops:
            waiting.send_signal(stop)
    assert not me.queue().waiting


def test_the_line_that_the_organiser_passes_on_works_with_no_server_named(offline, server, unique):
    offline(f"register {unique('Ada')} --server {server.url}")
    line = next(line for line in offline("tournament new").out.splitlines() if "tournament join" in line)
    assert f"{server.url}/tournaments/" in line
    assert "1 entrant" in offline(line.replace("emerald", "", 1)).out


def test_a_tournament_from_opening_to_standings(shell, unique):
    shell(f"register {unique('Ada')}")
    made = shell.json("tournament new Club night --turn-seconds 10m")
    assert (made["name"], made["turn_seconds"], made["edition"]) == ("Club night", 600, "standard-v2")
    assert f"{made['id']} Club night round-robin 0 open" in shell("tournament show").words
    shell(f"tournament join {made['id']} --bot rand")
    shell.on("bob")(f"register {unique('Bob')}")
    assert "2 entrants" in shell(f"tournament join {made['url']}").out
    assert shell.json(f"tournament start {made['id']}", 1)["code"] == "forbidden"
    shell.on("home")(f"tournament start {made['id']}")
    while shell.on("bob").json(f"tournament show {made['id']}")["status"] != "finished":
        if shell("wait --any --timeout 1", None).code == 0:
            shell("resign")
    lines = shell(f"tournament show {made['id']}").out.splitlines()
    assert "random" in lines[-2] and unique("Bob") in lines[-1]


def test_a_private_tournament_is_entered_by_its_link_left_and_stopped(shell, unique):
    ada, bob = unique("Ada"), unique("Bob")
    shell(f"register {ada}")
    made = shell.json("tournament new --private --turn-seconds 10m")
    for _ in range(2):
        shell(f"tournament join {made['id']} --bot random")
    assert made["url"] in shell(f"tournament show {made['id']}").out
    shell.on("bob")(f"register {bob}")
    assert made["invite"] not in shell(f"tournament show {made['id']}").out
    assert "private" in shell.json(f"tournament join {made['id']}", 1)["detail"]
    shell(["tournament", "join", made["url"]])
    assert "round 1 of 3" in shell.on("home")(f"tournament start {made['id']}").words
    assert "Wiggins (random) (left)" in shell(f"tournament kick {made['id']} random").words
    assert shell.json(f"tournament kick {made['id']} nobody", 1)["code"] == "not-found"
    shell.on("bob")(f"tournament leave {made['id']}")
    assert shell.on("home").json(f"tournament stop {made['id']}")["status"] == "finished"
    rows = csv.DictReader(shell(f"tournament show {made['id']} --csv").out.splitlines())
    assert {row["entrant"]: row["left"] for row in rows} == {
        "Wiggins": "True",
        "Pickman": "False",
        bob: "True",
    }


def test_waiting_ends_when_you_sit_down_at_another_rated_game(shell, server, unique, monkeypatch):
    me = Client(server.url, key=shell.json(f"register {unique('Ada')}")["key"])
    game = me.game(me.create(2, rated=True, turn_seconds=600).id)
    monkeypatch.setattr("emerald_client.cli.commands.ratings.warn", lambda *_: me.join(game.id))
    assert shell.json("queue --players 5 --turn-seconds 779", 1)["code"] == "already-seated"
    assert not me.queue().waiting
