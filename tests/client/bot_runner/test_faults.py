"""A bot that crashes, hangs, floods or answers illegally is shown and counted, and the game goes on."""

import json
import pickle
import signal
import subprocess
import time

import psutil
import pytest

from emerald_client.bot_runner.drivers import TimeLimits
from emerald_client.bot_runner.errors import Fault, UnusableBot
from emerald_client.bot_runner.messages import Start
from emerald_client.bot_runner.spec import driver_for
from emerald_engine import EmeraldError, standard_edition
from emerald_engine.record import load_record
from tests.client.bot_runner.running import PROGRAM, in_background, python, seqs, told
from tests.support.server import has_ended
from tests.support.waiting import wait_until

FIRST_MOVE = 'jq -c --unbuffered ".view.prompt.moves[0] // empty"'
SPECS = {"class": python("Faulty"), "exec": PROGRAM}


@pytest.fixture
def play(offline, log, tmp_path, monkeypatch):
    """One short game: the first bot's standing, what was shown, and the record."""

    def run(spec, mischief="", *more):
        monkeypatch.setenv("MISCHIEF", mischief)
        options = ["--games=1", "--seed=1", "--max-rounds=3", f"--records={tmp_path}", "--json"]
        done = offline(["arena", spec, "random", *more, *options])
        record = load_record((tmp_path / "game-00001.json").read_bytes())
        return json.loads(done.out)["bots"][0], done.err, record

    return run


def gone(pid):
    try:
        return has_ended(psutil.Process(int(pid)))
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("form", "mischief", "kind", "shown", "restarted"),
    [
        ("class", "crash", "crash", "in crash\n    raise RuntimeError", False),
        ("exec", "crash", "crash", "RuntimeError: last words", True),
        ("class", "exit", "crash", "exited with code 7", True),
        ("exec", "exit", "crash", "exited with code 7", True),
        ("class", "hang", "hang", "in hang", True),
        ("exec", "hang", "hang", "no answer in 2 s", True),
        ("class", "flood", "flood", "over 1,000,000 bytes", True),
        ("exec", "flood", "flood", "  xxxxxxxx", True),
        ("exec", "twice", "flood", "more than one line", True),
        ("class", "illegal", "illegal", "There is no place 'city:atlantis'", False),
        ("exec", "illegal", "illegal", '"target":"city:atlantis","cubes":1}', False),
        ("class", "nonsense", "illegal", "'the best move'", False),
        ("exec", "nonsense", "illegal", "  the best move", True),
        ("exec", "stale", "illegal", "answers prompt 9999", False),
    ],
)
def test_one_fault_costs_one_decision(play, log, form, mischief, kind, shown, restarted):
    bot, news, record = play(SPECS[form], mischief, *["--timeout=2"] * (mischief == "hang"))
    assert (bot["faults"], bot["fault_kinds"]) == (1, {kind: 1})
    assert f"Fault ({kind})" in news and shown in news and len(news) < 1_100_000

    [(at, entry)] = [(at, entry) for at, entry in enumerate(record.moves) if entry.by == "timeout"]
    assert (entry.seat, entry.move.action) == (0, "end-turn") and f"--seat 0 --at {at}\n" in news
    assert record.result.reason == "round-limit"

    assert len(told(log, "start")) == 1 + restarted
    assert (seqs(told(log, "decide")[3:4])[0] == 1) == restarted


@pytest.mark.parametrize("form", SPECS)
def test_logging_is_passed_on_and_is_no_fault(play, form):
    bot, news, _ = play(SPECS[form], "chatter")
    assert (bot["faults"], news) == (0, "thinking aloud\n")


def test_blank_lines_a_byte_order_mark_and_windows_line_ends_are_no_fault(play):
    assert play(PROGRAM, "windows")[0]["faults"] == 0


def test_a_bot_is_not_handed_a_token_a_key_or_a_password(play, monkeypatch):
    for name in ("TOKEN", "KEY", "PASSWORD", "OPERATOR_KEY", "ADMIN_KEY"):
        monkeypatch.setenv(f"EMERALD_{name}", "secret")
    assert play(PROGRAM, "environment")[1] == "secrets: []\n"


@pytest.mark.parametrize(
    ("spec", "shown"),
    [
        (python("Broken"), "?[2Jalways"),
        (python("BadStart"), "Error: no weights"),
        ("exec:true", "exited with code 0"),
    ],
)
def test_three_faults_in_a_row_resign_the_seat_and_the_others_play_on(play, spec, shown):
    bot, news, record = play(spec, "", "random")
    assert (bot["faults"], bot["wins"], news.count(shown)) == (3, 0, 3) and "\x1b" not in news
    own = [(entry.by, entry.move.action == "resign") for entry in record.moves if entry.seat == 0]
    assert own[:5] == [*[("timeout", False)] * 3, ("timeout", True), ("bot", False)]


def test_a_program_that_never_reads_cannot_block_the_arena(play):
    assert play("exec:sleep 600", "", "--timeout=0.05", "--start-timeout=0")[0]["fault_kinds"] == {"hang": 3}


def test_a_fault_in_end_is_counted(play):
    bot, news, _ = play(python("BadEnd"))
    assert bot["faults"] == 1 and "disk full" in news


def test_a_long_run_of_faults_is_counted_but_not_all_shown(offline):
    done = offline(["arena", python("Broken"), "random", "--games=4", "--jobs=1", "--json"])
    assert json.loads(done.out)["bots"][0]["faults"] == 12
    assert done.err.count("Traceback") == 5 and "only counted" in done.err


@pytest.mark.parametrize(
    ("jobs", "stop"),
    [(1, signal.SIGTERM), (1, signal.SIGHUP), (1, signal.SIGKILL), (2, signal.SIGINT), (2, signal.SIGKILL)],
)
def test_a_stopped_arena_leaves_no_process_behind(log, tmp_path, jobs, stop):
    hang = f"exec:sh -c 'sleep 600 & echo $$ $! >> {log}; wait'"
    with in_background(tmp_path, "arena", hang, "random", f"--jobs={jobs}", "--timeout=600") as arena:
        wait_until(lambda: log.exists() and log.read_text().count("\n") == jobs, "the bots to hang")
        family = [child.pid for child in psutil.Process(arena.process.pid).children(recursive=True)]
        arena.process.send_signal(stop)
        if stop != signal.SIGKILL:
            assert arena.outcome(130)["code"] == "interrupted"
        wait_until(lambda: all(map(gone, family)), "the jobs, the bots and their children to end")


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_in_a_long_match_keeps_the_results_so_far(tmp_path, jobs):
    line = ["arena", python("First"), "random", f"--jobs={jobs}", "--games=900", f"--records={tmp_path}"]
    with in_background(tmp_path, *line, "--max-rounds=9") as arena:
        wait_until((tmp_path / "game-00020.json").exists, "some games to end")
        arena.process.send_signal(signal.SIGINT)
        standings = arena.outcome(130)
    assert (standings["code"], arena.news) == ("interrupted", "")
    assert 0 < standings["games"] == sum(bot["wins"] for bot in standings["bots"]) < 900


@pytest.mark.parametrize("spec", [python("SlowToStart"), f"exec:sh -c 'sleep 1.5; exec {FIRST_MOVE}'"])
def test_start_up_has_its_own_allowance(play, spec):
    assert play(spec, "", "--timeout=1")[0]["faults"] == 0


def test_time_spent_under_ctrl_z_is_not_counted_against_the_bot(tmp_path):
    asked, go = tmp_path / "asked", tmp_path / "go"
    bot = f"exec:sh -c 'read _; touch {asked}; until [ -e {go} ]; do sleep 0.05; done; exec {FIRST_MOVE}'"
    options = ["--games=1", "--max-rounds=1", "--timeout=2", "--start-timeout=0"]
    with in_background(tmp_path, "arena", bot, "random", *options) as arena:
        wait_until(asked.exists, "the bot to be asked")
        arena.process.send_signal(signal.SIGSTOP)
        time.sleep(2.2)
        arena.process.send_signal(signal.SIGCONT)
        go.touch()
        assert arena.outcome()["bots"][0]["faults"] == 0


@pytest.mark.parametrize(
    ("script", "why"), [("#!/bin/sh\r\n", "Windows line end"), ("echo\n", "A script needs a #! line")]
)
def test_a_script_that_cannot_be_run_is_explained(play, tmp_path, script, why):
    (tmp_path / "bot").write_text(script)
    (tmp_path / "bot").chmod(0o755)
    assert why in play(f"exec:{tmp_path}/bot")[1]


@pytest.mark.parametrize("error", [Fault("hang", "gave no answer."), UnusableBot("No such file.")])
def test_the_runners_errors_cross_processes(error):
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, EmeraldError) and (copy.args, vars(copy)) == (error.args, vars(error))


def test_a_bot_that_is_just_starting_when_the_stop_comes_is_ended_too(monkeypatch):
    started = []

    def start_then_interrupt(*arguments, **options):
        started.append(subprocess.Popen(*arguments, **options))
        signal.raise_signal(signal.SIGINT)
        return started[-1]

    monkeypatch.setattr("emerald_client.bot_runner.process.Popen", start_then_interrupt)
    driver = driver_for("exec:sleep 20", TimeLimits(1))
    with pytest.raises(KeyboardInterrupt):
        driver.send(Start(standard_edition(), 0, "seed"))
    driver.close()
    assert {process.poll() for process in started} == {-signal.SIGKILL}
