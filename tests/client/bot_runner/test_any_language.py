"""One bot, as a class or a program, is told the same offline and online."""

import json

import pytest

from tests.client.bot_runner.running import PROGRAM, python, seqs, told


def without_the_server(view):
    seats = [seat | {"bot": None} for seat in view["seats"]]
    return view | {"id": "", "version": 0, "expires_at": None, "seats": seats}


@pytest.mark.parametrize(
    ("spec", "name"), [(python("Spy"), "Spy"), (PROGRAM, "programs.py")], ids=["class", "exec"]
)
def test_a_bot_sees_the_same_game_offline_and_online(shell, log, tmp_path, spec, name):
    records = tmp_path / "records"
    match = ["arena", spec, "random", "random", "--games=1", "--seed=s", "--max-rounds=4"]
    assert shell.json([*match, f"--records={records}"])["bots"][0]["faults"] == 0
    offline = told(log)
    log.unlink()

    shell(f"new --players 3 --name {name}-0 --bots random,random --seed s/0 --max-rounds 4")
    assert json.loads(shell(["bot", spec, "--json"]).out)["faults"] == 0
    # A server gives its bots names from the game's world.
    for there, here in zip(told(log)[-1]["view"]["seats"], offline[-1]["view"]["seats"], strict=True):
        log.write_text(log.read_text().replace(there["name"], here["name"]))
    trial, online = told(log)[:3], told(log)[3:]
    assert [one["type"] for one in trial] == ["start", "decide", "decide"]

    for messages in (offline, online):
        start, *decisions, end = messages
        assert [one["type"] for one in messages] == ["start", *["decide"] * len(decisions), "end"]
        assert (start["seat"], start["edition"]["id"]) == (0, "standard-v2") and "s/0" not in start["seed"]
        assert seqs(messages[1:]) == list(range(1, end["view"]["last_seq"] + 1))
    assert [without_the_server(one["view"]) for one in online[1:]] == [
        without_the_server(one["view"]) for one in offline[1:]
    ]

    dealt = [event for event in offline[1]["view"]["events"] if event["type"] == "identity-dealt"]
    assert {event["seat"]: bool(event["identity"]) for event in dealt} == {0: True, 1: False, 2: False}

    [path] = records.iterdir()
    own_moves = [at for at, entry in enumerate(json.loads(path.read_text())["moves"]) if entry["seat"] == 0]
    replayed = [shell.json(["replay", str(path), "--seat=0", f"--at={at}"]) for at in own_moves]
    assert replayed == [one["view"] for one in offline[1:-1]]


def test_a_class_is_found_by_module_or_by_any_file_name(offline, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my bots").mkdir()
    (tmp_path / "my bots" / "picks.py").write_text("PICK = -1")
    (tmp_path / "my bots" / "random.py").write_text(
        "\ufefffrom picks import PICK\r\n"
        "class Último:\r\n  def decide(self, view): return view.prompt.moves[PICK]"
    )
    (tmp_path / "plain.py").write_text("class Bot:\n  def decide(self, view): return view.prompt.moves[0]")
    bots = offline.json(["arena", "my bots/random.py:Último", "plain:Bot", "--games=1", "--max-rounds=2"])[
        "bots"
    ]
    assert [bot["faults"] for bot in bots] == [0, 0]


@pytest.mark.parametrize(
    ("spec", "advice"),
    [
        ("heurstic", "Give random, beginner, heuristic"),
        ("bot.py", "FILE.py:Class"),
        ("missing.py:Bot", "There is no file missing.py"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        (python("Frist"), "Choose from: First,"),
        ("typo.py:Bot", "SyntaxError"),
        ("exec:", "Give a command"),
        ("exec:typo.py", "Cannot run typo.py. It is not executable"),
        ("exec:sh 'unclosed", "No closing quotation"),
    ],
)
def test_a_spec_that_cannot_start_is_refused_before_any_game(offline, tmp_path, monkeypatch, spec, advice):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "typo.py").write_text("class Bot\n")
    for line in (["arena", spec, "random"], ["bot", spec]):
        problem = offline.json(line, 2)
        assert problem["code"] == "unusable-bot" and advice in problem["detail"]
