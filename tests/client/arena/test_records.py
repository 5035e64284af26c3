"""`emerald record` saves a game, and `emerald replay` verifies and shows it."""

import json
from hashlib import sha256

import msgspec
import pytest

from emerald_engine import Game
from emerald_engine.record import Recorder
from tests.engine.playing import EDITION, decisions


@pytest.fixture(scope="module")
def record():
    recorder = Recorder(Game.new(3, "fair", edition=EDITION, max_rounds=4, rigged=False))
    for seat, move in decisions(recorder.game, 1):
        recorder.apply(seat, move)
    return msgspec.json.encode(recorder.record(["Zoë", "Bob\x1b[2J", "Cy"])).decode()


@pytest.fixture
def file(record, tmp_path):
    (tmp_path / "game.json").write_text(record, encoding="utf-8")
    return tmp_path / "game.json"


def test_a_game_on_a_server_is_saved_and_verified_against_the_hash_that_it_showed(shell, tmp_path):
    shell("new --players 2 --name Zoë --bots random --max-rounds 2")
    promised = shell.json("status")["seed_hash"]
    assert shell.json("record", 1)["code"] == "not-finished"
    shell("bot random")
    (tmp_path / "game.json").write_text(shell("record").out, encoding="ascii")
    assert promised in shell(f"replay {tmp_path}/game.json").out
    replayed, seen = shell.json(f"replay {tmp_path}/game.json --seat 0"), shell.json("status")
    for field in ("result", "you", "cities", "agents", "last_seq"):
        assert replayed[field] == seen[field]


def test_a_moment_is_shown_as_one_seat_saw_it(offline, record, file):
    at = 5
    mover = json.loads(record)["moves"][at]["seat"]
    other = (mover + 1) % 3
    own, others = (offline(f"replay {file} --seat {seat} --at {at}") for seat in (mover, other))
    assert "They chose: " in own.out and "They chose" not in others.out and "\x1b" not in own.out + others.out
    assert offline.json(f"replay {file} --seat {other} --at {at}")["you"]["seat"] == other
    spectator = offline.json(f"replay {file} --at 0")
    assert spectator["you"] is None and [seat["identity"] for seat in spectator["seats"]] == [None] * 3


def _another_seed_and_hash(record):
    record["seed"], record["options"]["seed_hash"] = "other", sha256(b"other").hexdigest()


@pytest.mark.parametrize(
    ("alter", "code", "said"),
    [
        (lambda record: record.update(seed="other"), "unreadable", "does not match its seed hash"),
        (_another_seed_and_hash, "unreadable", "is illegal"),
        (
            lambda record: record["result"]["scores"][0].update(total=99),
            "unreadable",
            "do not lead to its result",
        ),
        (lambda record: record["moves"].pop(), "unreadable", "do not lead to its result"),
        (lambda record: record["moves"].pop(0), "unreadable", "move 1 is illegal"),
        (lambda record: record["moves"][0].update(seat=9), "unreadable", "move 1 is illegal"),
        (lambda record: record.pop("moves"), "unreadable", "not a game record"),
        (lambda record: record.update(format=99), "newer-format", "Upgrade"),
    ],
)
def test_an_altered_record_is_refused_even_to_look_at_its_start(offline, record, file, alter, code, said):
    alter(altered := json.loads(record))
    file.write_text(json.dumps(altered))
    problem = offline.json(f"replay {file} --at 0", 1)
    assert problem["code"] == code and said in problem["detail"]


def test_a_record_saved_on_windows_reads_the_same(offline, record, file):
    clean = offline.json(f"replay {file}")
    file.write_text(record + "\r\n", encoding="utf-8-sig")
    assert offline.json(f"replay {file}") == clean
    file.write_text(record, encoding="utf-16")
    assert "Save it as UTF-8" in offline.json(f"replay {file}", 1)["detail"]


def test_what_is_not_there_is_refused_with_what_is(offline, record, file):
    assert "seats 0 to 2" in offline.json(f"replay {file} --seat 3", 2)["detail"]
    assert f"0 to {len(json.loads(record)['moves'])}" in offline.json(f"replay {file} --at 999", 2)["detail"]
    assert offline.json(f"replay {file}.missing", 1)["code"] == "file-error"
    file.write_bytes(record.encode("utf-16"))
    assert "UTF-8" in offline.json(f"replay {file}", 1)["detail"]
    file.write_bytes(b" " * 20_000_001)
    assert offline.json(f"replay {file}", 1)["code"] == "too-large"
