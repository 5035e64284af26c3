"""Making, joining, switching between and leaving games, and the seats that are saved for them."""

import json
import re
import shlex
import stat

import pytest

from emerald_client import Client
from emerald_client.sessions.server import ServerGame
from emerald_client.storage.seats import saved_seats
from tests.client.flaky import DROP
from tests.support.waiting import free_port


def test_new_seats_you_and_passes_on_every_option(shell):
    made = shell.json(
        "new --players 3 --name Ada --bots rand --title 'Friday night' --edition standard --private "
        "--turn-seconds 600 --reaction-seconds 60 --idle-seconds 900 --max-rounds 7 --seed 42"
    )
    assert made.keys() == {"id", "url", "seat", "token", "host_token", "invite"} and made["seat"] == 0
    shell("add-bot")
    summary = next(saved_seats()).remote().summary()
    assert [seat.bot for seat in summary.seats] == [None, "heuristic", "random"]
    assert (summary.name, summary.private, summary.rigged, summary.max_rounds) == (
        "Friday night",
        True,
        True,
        7,
    )
    assert (summary.turn_seconds, summary.reaction_seconds, summary.idle_seconds) == (600, 60, 900)


def test_the_line_that_new_prints_lets_a_friend_into_a_private_game(shell, monkeypatch, tmp_path):
    line = next(
        line for line in shell("new --players 2 --private").out.splitlines() if "emerald join" in line
    )
    monkeypatch.setenv("EMERALD_HOME", str(tmp_path / "bob"))
    monkeypatch.delenv("EMERALD_SERVER")
    joined = shell.json(line.replace("emerald", "", 1).replace("NAME", "Bob"))
    assert joined.keys() == {"id", "url", "seat", "token"}
    assert shell.json("status")["you"]["seat"] == joined["seat"] == 1


def test_a_private_game_asks_for_its_link_which_may_end_in_the_bare_invite(shell, server):
    made = Client(server.url).create(2, private=True)
    refusal = shell(f"join {made.url}", 1).err
    assert "Give its whole link" in refusal and "header" not in refusal
    assert shell.json(["join", f"{made.url}#{made.invite}"])["seat"] == 0
    refusal = shell("add-bot", 1).err
    assert "host token" in refusal and "--token" in refusal and "login" not in refusal


def test_join_takes_its_game_from_the_option_or_variable_before_the_current_one(shell, monkeypatch):
    meant, _ = (shell.json("new --players 3")["id"] for _ in range(2))
    monkeypatch.setenv("EMERALD_GAME", meant)
    assert shell.json("join --name Bob")["id"] == meant
    monkeypatch.delenv("EMERALD_GAME")
    shell("new --players 2")
    assert shell.json(f"join --game {meant} --as Cy")["seat"] == 2


def test_an_alias_can_hold_the_options_of_a_seat_for_every_command(shell, server):
    shell("new --players 2")
    alias = f"--json --server {server.url} --as=Bob"
    for line in ("new --players 2", "status", "rules 4.2", "edition export", "card purse"):
        assert "code" not in json.loads(shell(f"{alias} {line}").out)
    assert [game["player"] for game in shell.json(f"{alias} games")["games"]] == ["Bob"]
    assert shell.json(f"{alias} stats", 2)["matches"] == ["status"]
    assert shell.json(alias, 2)["code"] == "usage"


@pytest.mark.parametrize("bots", ["", "--bots random"])
def test_a_seat_moves_to_another_machine_by_link_or_token(shell, monkeypatch, tmp_path, bots):
    made = shell.json(f"new --players 2 --name Zoë {bots}")
    link = shell.json("seat")["link"]
    assert link == f"{made['url']}#token={made['token']}" and link in shell("seat").out
    for machine, words in (("laptop", link), ("desktop", f"{made['id']} --token={made['token']}")):
        monkeypatch.setenv("EMERALD_HOME", str(tmp_path / machine))
        assert shell.json(f"join {words}")["seat"] == 0
        assert shell.json("seat --as zoe")["token"] == made["token"]


def test_two_people_share_a_machine(shell, monkeypatch):
    shell.start()
    assert [shell.json(line)["seat"] for line in ("hand", "hand --as bob", "--as Bob hand")] == [0, 1, 1]
    monkeypatch.setenv("EMERALD_PLAYER", "Bob")
    assert shell.json("hand")["seat"] == 1
    assert shell.json("hand --as Bobb", 2)["matches"] == ["Bob"]


def test_joining_again_returns_to_the_seat_and_takes_no_other(shell):
    made = shell.json("new --players 3")
    assert shell.json(f"join {made['url']}")["token"] == made["token"]
    assert [seat["name"] for seat in shell.json("status")["seats"]] == ["Ada", None, None]


def test_bringing_the_hosts_token_keeps_the_seat_already_here(shell, server):
    made = Client(server.url).create(3)
    token = shell.json(f"join {made.id}")["token"]
    shell("add-bot", 1)
    assert shell.json(f"join {made.id} --token {made.host_token}")["token"] == token
    assert shell.json("add-bot")["seat"] == 1


def test_bringing_a_namesakes_seat_keeps_both(shell, server):
    made = shell.json("new --players 2")
    other = Client(server.url).join(made["id"], "Ada")
    shell(f"join {made['id']} --token {other.token}")
    assert [(game["player"], game["seat"]) for game in shell.json("games")["games"]] == [
        ("Ada (2)", 1),
        ("Ada", 0),
    ]


def test_several_games_at_once(shell):
    first, second = shell.start(), shell.json("new --players 2 --title Second")
    listed = [(game["id"], game["player"], game["your_turn"]) for game in shell.json("games")["games"]]
    assert listed == [(second["id"], "Ada", False), (first["id"], "Ada", True), (first["id"], "Bob", False)]
    assert "YOUR TURN" in shell("games").out and "waiting for Ada" in shell("games").out
    assert second["id"] in shell("games --public").out
    assert shell.json(f"status --game {first['id']}")["id"] == first["id"]
    assert shell.json("status")["id"] == second["id"]
    shell(f"switch {first['id'][:8]}")
    assert shell.json("status")["id"] == first["id"]


def test_the_environment_alone_can_name_a_seat(shell, monkeypatch, tmp_path):
    made = shell.start()
    for name, value in {"HOME": tmp_path / "empty", "GAME": made["id"], "TOKEN": made["token"]}.items():
        monkeypatch.setenv(f"EMERALD_{name}", str(value))
    assert shell.json("pass")["turn"]["actions_left"] == 1
    monkeypatch.setenv("EMERALD_TOKEN", "wrong")
    assert shell.json("status", 1)["code"] == "unauthorized"
    monkeypatch.delenv("EMERALD_TOKEN")
    assert shell.json("status")["you"] is None and "Waiting for Ada" in shell("status").out


def test_a_saved_token_goes_only_to_its_own_server(shell, proxy):
    made = shell.start()
    shell(f"say hello --server {proxy.url} --game {made['id']}", 1)
    assert [headers.get("Authorization") for _, headers, _ in proxy.writes] == [None]


def test_leave_kick_and_resign(shell):
    made = shell.json("new --players 4")
    for name in ("Bob", "Cy"):
        shell(f"join {made['id']} --name {name}")
    shell("leave")
    assert [seat["name"] for seat in shell.json("kick bob --as Ada")["seats"]] == ["Ada", None, None, None]
    shell("leave --as Bob")
    assert [game["player"] for game in shell.json("games")["games"]] == ["Ada"]
    for _ in range(3):
        shell("add-bot random")
    assert "emerald resign" in shell("leave", 1).err
    assert shell.json("resign")["seats"][0]["resigned"]
    shell("leave")
    assert shell.json("games") == {"games": []}


@pytest.mark.parametrize("lines", [["new --players 2", "leave"], ["new --players 2 --name 'a\x07b'"]])
def test_no_lobby_is_left_with_nobody_in_it(shell, lines):
    before = {game["id"] for game in shell.json("games --public")["games"]}
    for line in lines:
        shell(line, None)
    assert {game["id"] for game in shell.json("games --public")["games"]} <= before
    assert shell.json("status", 2)["code"] == "no-game"


def test_commands_survive_lost_replies(offline, proxy):
    proxy.faults = [DROP, None] * 3
    offline(f"""new --players 2 --bots random --server {proxy.url} --setup '{{"first_seat": 0}}'""")
    assert offline.json("deploy rome")["agents"][0]["city"] == "rome"
    assert not proxy.faults


def test_an_unreachable_server_exits_3(offline):
    problem = offline.json(f"new --players 2 --server 127.0.0.1:{free_port()}", 3)
    assert problem["code"] == "unreachable" and "emerald serve" in problem["detail"]


def test_saved_seats_are_private(shell):
    shell.start()
    shell("moves")
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (shell.home, *shell.home.rglob("*"))}
    assert modes == {0o700, 0o600}


def test_a_failed_save_leaves_the_old_seat_whole(shell, monkeypatch):
    made = shell.start()

    def disk_full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    assert "No space left" in shell("switch Bob", 1).err
    assert shell.json("seat")["token"] == made["token"] and not list(shell.home.rglob("*.tmp"))


@pytest.mark.parametrize(("content", "code"), [({"format": 2}, "newer-format"), ([], "unreadable")])
def test_a_seat_file_that_cannot_be_read_is_named_and_left_alone(shell, content, code):
    shell("new --players 2")
    (path,) = (shell.home / "seats").iterdir()
    path.write_text(json.dumps(content))
    problem = shell.json("status", 1)
    assert problem["code"] == code and str(path) in problem["detail"]
    assert json.loads(path.read_text()) == content


def test_the_command_that_comes_back_to_a_seat_keeps_any_name_whole(shell):
    name = 'Ada "$5" Byron'
    made = shell.json(["new", "--players", "2", "--name", name])
    shell("join --name Bob")
    _, ada = saved_seats()
    assert shlex.split(ServerGame(ada).farewell()[-1]) == [
        "emerald",
        "play",
        "--game",
        made["id"],
        "--as",
        name,
    ]


@pytest.mark.parametrize(
    "line",
    [
        "new --players 2 --turn-seconds nan",
        "new --players 2 --reaction-seconds NaN",
        "new --players 2 --idle-seconds -nan",
        """new --players 2 --setup '{"first_seat": NaN}'""",
        """send '{"action": "pass", "prompt_id": 1e999}'""",
        "wait --timeout nan",
    ],
)
def test_nan_is_wrong_usage_wherever_a_number_goes(shell, line):
    assert shell.json(line, 2)["code"] in ("usage", "malformed")


def test_new_takes_times_as_people_type_them_and_says_when_the_lobby_expires(shell):
    shown = shell("new --players 2 --turn-seconds 2d --reaction-seconds 90s --idle-seconds 1h30m").words
    summary = next(saved_seats()).remote().summary()
    assert (summary.turn_seconds, summary.reaction_seconds, summary.idle_seconds) == (172_800, 90, 5400)
    assert re.search(r"If nobody joins in \d+[dh].*, the server deletes the game", shown)


@pytest.mark.parametrize(
    ("options", "warning"),
    [("--idle-seconds 0.01", "remove you, and win, if you take over 0.01s"), ("--turn-seconds 3", "only 3s")],
)
def test_join_warns_of_a_very_short_clock_or_idle_time(shell, options, warning):
    shell(f"new --players 3 {options}")
    assert warning in shell("join --name Bob").err
    shell("new --players 3 --turn-seconds 1m")
    assert shell("join --name Bob").err == ""


def test_a_seed_comes_with_a_warning(shell):
    assert "no secrets" in shell("new --players 2 --seed 1").err
    assert shell("new --players 2").err == ""


@pytest.mark.parametrize(
    ("options", "bots"),
    [
        ("--players 3 --bots random", [None, None, "random"]),
        ("--bots random", [None, "random", "random"]),
        ("--bots random,heuristic,random", [None, "random", "heuristic", "random"]),
    ],
)
def test_new_takes_bots_as_solo_does(shell, options, bots):
    shell(f"new {options}")
    assert [seat["bot"] for seat in shell.json("status")["seats"]] == bots
