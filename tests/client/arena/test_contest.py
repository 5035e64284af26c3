"""From a folder of submissions to a folder of results, on one machine or a cluster."""

import json
import shutil
import sqlite3
from contextlib import closing

import psutil
import pytest
from distributed import LocalCluster

from emerald_client.arena import game
from emerald_engine.record import load_record, verify
from tests.client.arena.handing_in import FIRST, JQ, hand_in, records_in, rows_of
from tests.client.bot_runner.running import in_background
from tests.support.waiting import wait_until

WEIGHTED = "import helper\nPICK = int(open('weights.json').read())\n" + FIRST.replace("[0]", "[PICK]")
HOSTILE = "=1+1 <img src=x>"
QUICK = "--max-rounds 1 --games 6 --jobs 1"


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_class_gets_standings_games_records_logs_and_a_page(offline, tmp_path):
    files = {
        "in/Zoë.zip": {"hw/bot.py": WEIGHTED, "hw/helper.py": "", "hw/weights.json": "0"},
        "in/007/bot.toml": JQ,
        f"in/{HOSTILE}.py": FIRST.replace("return", "print('\\x1b[2J'); raise KeyError('<b>') #"),
        "in/typo.py": "import nothing_of_the_kind\n" + FIRST,
        "in/absent tool/bot.toml": 'command = "no-such-program"',
        "class.csv": "Name;Status;Note\nAnn;new;=A1\nZOË;old;-3\n",
    }
    hand_in(tmp_path, files)
    done = offline(f"arena in --out out --roster class.csv {QUICK} --max-rounds 3")
    assert (
        "Endings" not in done.out and "Traceback" not in done.words and "007 is not on the roster" in done.err
    )
    out = tmp_path / "out"
    assert (out / "standings.csv").read_bytes().startswith(b"\xef\xbb\xbfentrant,status,rank,games,wins,")
    rows = {row["entrant"]: row for row in rows_of(out / "standings.csv")}
    assert {name: (row["status"], row["games"], row["forfeits"]) for name, row in rows.items()} == {
        "Zoë": ("played", "4", "0"),
        "'007": ("played", "4", "0"),
        f"'{HOSTILE}": ("played", "4", "4"),
        "typo": ("did-not-load", "0", "0"),
        "absent tool": ("did-not-load", "0", "0"),
        "Ann": ("missing", "0", "0"),
    }
    assert (
        "nothing_of_the_kind" in rows["typo"]["reason"] and "no-such-program" in rows["absent tool"]["reason"]
    )
    assert [(rows[one]["Status (roster)"], rows[one]["Note"]) for one in ("Ann", "Zoë")] == [
        ("new", "'=A1"),
        ("old", "-3"),
    ]
    seats = rows_of(out / "games.csv")
    assert len(seats) == 12
    assert sum(float(row["win"]) for row in seats if row["entrant"] == "Zoë") == float(rows["Zoë"]["wins"])
    for row in seats:
        record = load_record((out / row["record"]).read_bytes())
        assert record.options.names[int(row["seat"])] == row["entrant"].removeprefix("'")
        assert (int(row["seat"]) in verify(record).result.winners) == (float(row["win"]) > 0)
    logs = {path.stem: path.read_text(encoding="utf-8") for path in (out / "logs").iterdir()}
    assert [name for name, log in logs.items() if "KeyError" in log] == ["=1+1 _img src=x_"]
    assert not any("\x1b" in log for log in logs.values())
    page = (out / "index.html").read_text(encoding="utf-8")
    assert (
        "&lt;img" in page
        and "KeyError: &#x27;&lt;b&gt;" in page
        and "<img" not in page
        and "http:" not in page
    )


def test_a_run_resumes_and_plays_again_only_what_has_changed(offline, tmp_path, monkeypatch):
    hand_in(tmp_path / "in", {f"{name}/bot.toml": JQ for name in "abc"})
    played = []
    monkeypatch.setattr(
        "emerald_client.cli.matches.play_game",
        lambda rules, one: played.append("".join(e.name for e in one.entrants)) or game.play_game(rules, one),
    )
    line, out = f"arena in --out out {QUICK}", tmp_path / "out"
    offline(f"{line} --games 2")
    first, before = offline.json(line), records_in(out)
    shutil.rmtree(out / "records")
    assert offline.json(line) == first and records_in(out) == before and len(played) == 6

    played.clear()
    hand_in(tmp_path / "in", {"c/bot.toml": JQ.replace("-1", "0")})
    offline(line)
    assert sorted(played) == ["ac", "bc", "ca", "cb"]
    after = records_in(out)
    assert len(after) == 6 and sorted(name[:6] for name in before.keys() & after) == ["a_vs_b", "b_vs_a"]
    seeds = [{json.loads(record)["seed"] for record in run.values()} for run in (before, after)]
    assert len(seeds[0] & seeds[1]) == 1, "Its author has seen the old deals."
    assert first["seed"] not in (out / "index.html").read_text() + str(after)
    assert "another --max-rounds" in offline.json(f"{line} --max-rounds 2", 2)["detail"]


def test_a_folder_that_is_not_for_this_run_is_left_alone(offline, tmp_path):
    line = "arena random random --games 1 --max-rounds 1 --out"
    hand_in(tmp_path, {"site/index.html": "mine"})
    assert "its own index.html" in offline.json(f"{line} site", 2)["detail"]
    offline(f"{line} out")
    with closing(sqlite3.connect("out/contest.db", isolation_level=None)) as other:
        other.execute("PRAGMA user_version = 2")
        assert offline.json(f"{line} out", 1)["code"] == "newer-format"
        other.execute("BEGIN EXCLUSIVE")
        assert offline.json(f"{line} out", 1)["code"] == "busy"


def test_bots_take_names_and_options(offline, tmp_path):
    line = "arena 'Ada L=search:simulations=1' random --games 1 --max-rounds 1 --records kept"
    assert [bot["name"] for bot in offline.json(line)["bots"]] == ["Ada L", "random"]
    assert load_record((tmp_path / "kept/game-00001.json").read_bytes()).options.names == [
        "Ada L",
        "random-1",
    ]
    assert "It has: simulations" in offline.json("arena search:depth=1 random", 2)["detail"]
    assert "whole number" in offline.json("arena search:simulations=x random", 2)["detail"]


def test_processes_are_kept_for_a_table_and_not_for_every_bot(offline, tmp_path, monkeypatch):
    hand_in(tmp_path, {"a.py": FIRST})
    monkeypatch.setattr(game, "MAX_PLAYERS", 2)
    alive = []

    def counted(*fixture):
        outcome = game.play_game(*fixture)
        alive.append(sum("bot_runner.host" in " ".join(one.cmdline()) for one in psutil.Process().children()))
        return outcome

    monkeypatch.setattr("emerald_client.cli.matches.play_game", counted)
    offline(f"arena {'a.py:MyBot ' * 4} --table-size 2 {QUICK} --games 2")
    assert alive == [2, 2]


def test_a_cluster_that_loses_a_machine_gives_the_same_results(offline, tmp_path):
    hand_in(tmp_path / "in", {"a/bot.toml": JQ, "b/bot.toml": JQ.replace("-1", "0"), "c/bot.toml": JQ})
    line = ["arena", "in", "--seed=1", "--games=18", "--max-rounds=1"]
    here = offline.json([*line, "--jobs=1", "--out=here"])
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, worker_dashboard_address="127.0.0.1:0", **options
        ) as cluster,
        in_background(tmp_path, *line, "--out=there", f"--scheduler={cluster.scheduler_address}") as arena,
    ):
        machine = psutil.Process(cluster.workers[0].pid)
        wait_until(lambda: list(tmp_path.glob("there/records/*")) and machine.children(), "a game in play")
        machine.kill()
        there = arena.outcome()
    assert there | {"thinking_ms": 0} == here | {"thinking_ms": 0}
    assert records_in(tmp_path / "there") == records_in(tmp_path / "here")
