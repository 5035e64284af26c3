"""Looking and acting from the shell, against a real server."""

import io
import json
import random
import signal
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from emerald_client import Client, RemoteGame
from emerald_client.render.scene import Scene
from emerald_engine import View, standard_edition
from emerald_service.problems import PROBLEMS
from tests.client.positions import BOOK, everything_deck, words_for


def test_a_whole_game_by_commands_alone(shell):
    chance, used = random.Random(1), set()
    shell.start("--max-rounds 10", decks=[everything_deck(chance), None])
    while (view := msgspec.convert(shell.json("status"), View)).result is None:
        player = view.seats[view.waiting_for[0]].name
        scene = Scene(msgspec.convert(shell.json(f"wait --as {player}"), View), standard_edition())
        actions = sorted({move["action"] for move in scene.listed()})
        action = chance.choice([one for one in actions if one not in used] or actions)
        used.add(action)
        command, words = words_for(scene, chance.choice(scene.listed(action=action)))
        last = shell(f"{command} {words.replace(chr(39), '')} --as {player}")
    assert len(used) >= 9
    assert "Total" in last.out and "Total" in shell("status").out
    assert shell.json("wait", 5)["status"] == "finished"
    assert shell.json("pass", 1)["code"] == "game-over"


def test_an_action_tells_what_it_did_and_what_is_next(shell):
    shell.start(decks=[["contacts"] * 10, None])
    placed = shell("place 1 St. Petersburg").words
    assert "Ada placed 1 cube on St Petersburg (paying Contacts)." in placed and "You can: place" in placed
    assert "Waiting for Bob." in shell("pass").out
    assert "Ada placed 1 cube on St Petersburg" in shell("status --as Bob").words
    shell("end-turn --as Bob")
    view = shell.json("claim petersburg")
    assert view["seats"][0]["score"] == BOOK.cities["st-petersburg"].points
    assert view["events"][0]["type"] == "claimed"


def test_a_refusal_exits_1_with_why_and_what_would_work(shell):
    shell.start()
    refused = shell("place 99 rome", 1)
    assert not refused.out and "This would work: Place" in refused.err and "on Rome" in refused.words
    assert "You can: place" in shell("claim rome", 1).words
    problem = shell.json("claim rome", 1)
    assert (problem["code"], problem["status"], problem["rule"]) == ("illegal-move", 422, "4.2")
    assert "waiting for Ada" in shell("pass --as Bob", 1).err
    assert shell.json("place 1 pariss", 2)["matches"] == ["Paris"]
    assert shell.json("place many paris", 2)["code"] == "usage"


def test_a_refusal_has_the_same_code_and_status_whichever_side_makes_it(shell):
    shell.start(decks=[["contacts"] * 5, None])
    shell("moves")
    problems = [shell.json(line, 1) for line in ("pass --as Bob", "hide rome", "leave")]
    shell("pass")
    problems.append(shell.json("do 1", 1))
    shell("resign")
    problems.append(shell.json("pass", 1))
    assert len({problem["code"] for problem in problems}) == 5
    assert [one["status"] for one in problems] == [PROBLEMS[one["code"]].status for one in problems]


def test_nothing_can_be_played_before_the_start(shell):
    shell("new --players 2")
    assert shell.json("deploy paris", 1)["code"] == shell.json("hand", 1)["code"] == "not-started"
    assert "Waiting for 1 more player" in shell("status").out
    assert shell.json("moves")["moves"] == shell.json("log")["events"] == []
    assert "Routes" in shell("board").out


def test_do_plays_from_the_list_last_shown_and_only_while_its_prompt_is_open(shell):
    shell.start()
    assert "emerald moves" in shell("do 1", 2).err
    number = shell("moves pass").out.splitlines()[-1].split()[0]
    assert shell.json("moves")["moves"][int(number) - 1]["action"] == "pass"
    shell("do 9999", 2)
    assert "Ada passed" in shell(f"do {number}").out
    assert shell.json(f"do {number}", 1)["code"] == "stale-prompt"
    assert shell.json("status")["turn"]["actions_left"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_send_takes_a_listed_move_from_standard_input(shell, monkeypatch, encoding):
    shell.start()
    move = json.dumps(shell.json("moves")["moves"][0], indent=1).replace("\n", "\r\n")
    for _ in range(2):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(move.encode(encoding))))
        assert shell.json("send -")["turn"]["actions_left"] == 1


@pytest.mark.parametrize(
    ("text", "code"),
    [("{", 2), ("[]", 2), ("pass", 2), ("[" * 99999, 2), ("{}", 1), ('{"action": "pass", "x": 1}', 1)],
    ids=lambda value: str(value)[:20],
)
def test_send_refuses_what_is_no_move(shell, text, code):
    shell.start()
    assert shell.json(["send", text], code)["detail"]


def test_wait_exits_0_at_a_prompt_and_4_without(shell, server):
    made = shell.start()
    assert shell.json("wait --timeout 0")["prompt"]["kind"] == "turn"
    assert shell.json("wait --timeout 0 --as Bob", 4)["prompt"] is None
    shell("wait --timeout 0.1 --as Bob", 4)
    with ThreadPoolExecutor() as pool:
        pool.submit(Client(server.url).game(made["id"], made["token"]).act, {"action": "end-turn"})
        assert "Ada ended their turn" in shell("wait --as Bob").words


def test_ctrl_c_still_prints_one_object(shell, monkeypatch):
    shell.start()
    monkeypatch.setattr(RemoteGame, "wait", lambda *_: signal.raise_signal(signal.SIGINT))
    assert shell.json("wait --as Bob", 130)["code"] == "interrupted"


def test_looking(shell):
    shell.start(
        "--turn-seconds 3000",
        identities=["loyalist", None],
        decks=[["obstruction"] * 5, None],
        stacks={"rome": ["cthulhu"]},
        double_agents=[["irene-adler"], None],
    )
    status = shell("status").words
    for part in (
        "Cthulhu",
        "War 0/",
        "You: Loyalist",
        "royalty hidden",
        "Obstruction x5",
        "Adler",
        "(clock: ",
    ):
        assert part in status
    gold = BOOK.fares["london"]["paris"]
    assert f"Paris {gold}" in shell("board").out.partition("Routes")[2]
    assert (
        f"Paris {gold}" in shell("board london").words
        and "the main agent of Ada" in shell("board london").words
    )
    assert len(shell.json("board")["links"]) == len(BOOK.edition.links)
    assert BOOK.cards["obstruction"].text in shell("hand").words
    assert shell.json("hand")["hand"] == ["obstruction"] * 5
    assert shell.json("log --all")["events"][0]["seq"] == 1
    assert len(shell.json("log --last 2")["events"]) == 2
    for line in ("status", "board", "board rome", "hand", "moves", "log --all", "games"):
        assert max(map(len, shell(line).out.splitlines())) <= 80


def test_table_talk_cannot_drive_the_terminal_or_forge_a_line(shell):
    made = shell.json("new --players 2 --name '[bold]Eve{0}' --title '[red]%s'")
    shell(f"join {made['id']} --name Bob")
    talk = 'hi\x1b[2J\x1b[31m\x9b1m\x07"\r\nBob resigned.\u202e'
    assert shell.json(["say", talk, "--as", "eve"])["text"] == talk
    for line in ("log", "status"):
        shown = shell(line).out
        assert "[bold]Eve{0} says:" in shown and not set(shown) & set("\x1b\x9b\x07\r\u202e")
        assert "\nBob resigned" not in shown and '\\"  Bob resigned' in shown
