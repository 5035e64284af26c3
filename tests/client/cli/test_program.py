"""`emerald` as a program: help, reference, completion, and the terminals and systems that it meets."""

import re
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest
import typer

from emerald_client import cli
from emerald_client.cli.app import COMMANDS, examples_of
from tests.client.positions import BOOK
from tests.support.environment import EMERALD, user_environment


def program(folder, *words, **variables):
    return subprocess.run([EMERALD, *words], env=user_environment(folder) | variables, capture_output=True)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_examples_that_parse_and_takes_json(offline, name):
    helped = offline(f"{name} --help").out
    assert f"emerald {name}" in helped.partition("Examples:")[2]
    assert ("--json" in helped) == (name not in ("solo", "play"))
    command = typer.main.get_command(cli._app)
    for word in name.split():
        command = command.get_command(None, word)
    for example in examples_of(name):
        words = shlex.split(example.partition(" >")[0].partition(" <")[0])[len(name.split()) :]
        command.make_context(name, words)


def test_the_front_page_is_one_screen_and_every_command_is_on_it_or_one_step_away(offline):
    shown = offline([]).out
    assert shown == offline("--help").out == offline("help").out
    assert len(shown.splitlines()) < 24 and max(map(len, shown.splitlines())) <= 80
    assert "emerald solo" in shown and "emerald help actions" in shown and "assassinate" not in shown
    actions = offline("help actions").out
    assert len(actions.splitlines()) < 24 and "  assassinate " in actions
    assert {name.split()[0] for name in COMMANDS} <= set(re.findall(r"[\w-]+", shown + actions))
    assert all(f"  {name} " in offline("help all").out for name in ("solo", "admin new-key"))
    assert list(offline.json("help all")["commands"]) == list(COMMANDS)
    assert offline("help tournament new").out == offline("tournament new --help").out
    offline("help stauts", 2)
    assert offline("--version").out == f"emerald {version('study-in-emerald')}\n"
    assert "export or check" in offline("edition", 2).err
    assert offline.json("stauts", 2)["matches"] == ["status"]


def test_every_card_is_explained_with_no_game(offline):
    for card in BOOK.cards.values():
        shown = offline(["card", card.name, "--edition", "standard"]).words
        assert card.name in shown and card.text in shown
    assert offline.json("card moriarty")["id"] == "professor-moriarty"
    assert offline.json("card gloriana")["id"] == "london"
    assert len(offline.json("card william", 2)["matches"]) == 2


def test_rules_by_number_title_or_word(offline):
    def numbers(topic):
        return [rule["number"] for rule in offline.json(f"rules {topic}")["rules"]]

    assert numbers("4.2") == ["4.2"]
    assert "8.1" in numbers("8") == numbers("sanity")
    assert "4.3" in numbers("limbo") and "8.1" not in numbers("limbo")
    for topic, number in {
        "scoring": 9,
        "winning": 10,
        "Wins": 10,
        "how to win": 10,
        "hiding": 6,
        "turns": 2,
        "claims": 4,
    }.items():
        assert numbers(topic) == numbers(number)
    assert "10.4" in numbers("ties") and "3.3" in numbers("retrieving") and numbers("undo") == ["2.8"]
    offline("rules 99", 2)
    everything = offline("rules").out
    assert max(map(len, everything.splitlines())) <= 80 and not set(everything) & set("…|`*")


@pytest.mark.parametrize(
    ("typed", "offered"), [("emerald cl", "claim"), ("emerald card sherl", "sherlock-holmes")]
)
def test_the_shell_completes_commands_and_names(tmp_path, typed, offered):
    asking = {"_EMERALD_COMPLETE": "complete_bash", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert program(tmp_path, **asking).stdout.decode().split() == [offered]


def test_it_prints_a_completion_script(tmp_path):
    assert b"complete -o default -F" in program(tmp_path, _EMERALD_COMPLETE="source_bash").stdout


@pytest.mark.parametrize(("encoding", "name"), [("ascii", b"Zo? ??"), ("cp1252", b"Zo\xeb ??")])
def test_a_pipe_that_is_not_utf_8_gets_what_it_can_show(shell, tmp_path, encoding, name):
    shell("new --players 2 --bots random --name 'Zoë 福尔'")
    done = program(tmp_path, "status", PYTHONIOENCODING=encoding, EMERALD_HOME=str(shell.home))
    assert (done.returncode, done.stderr) == (0, b"")
    assert name in done.stdout and b"\x1b" not in done.stdout


@pytest.mark.parametrize("line", ["new --players 2 --name", "say hello", "register", "arena random", "rules"])
def test_an_argument_that_is_not_text_is_refused_in_plain_words(shell, line):
    refusal = shell.json([*line.split(), "Zo\udceb"], 2)
    assert refusal["detail"].startswith("'Zo?' is not valid text")


def test_a_file_may_have_a_name_that_is_not_text(offline, tmp_path):
    file = tmp_path / "caf\udce9.toml"
    file.write_text(offline("edition export").out, encoding="utf-8")
    assert program(tmp_path, "edition", "check", file).returncode == 0


def test_a_reader_that_stops_early_causes_no_noise(tmp_path):
    with subprocess.Popen(
        [EMERALD, "rules"], env=user_environment(tmp_path), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def modules_after(code, folder, **variables):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=user_environment(folder) | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def test_a_one_shot_command_imports_nothing_heavy(shell, tmp_path):
    shell.start()
    code = "from emerald_client.cli import run\nassert run(['status']) == run(['pass']) == 0"
    loaded = modules_after(code, tmp_path, EMERALD_HOME=str(shell.home))
    heavy = {"rich", "prompt_toolkit", "wcwidth", "emerald_service", "emerald_engine.game", "tomllib"}
    assert not loaded & heavy


def test_the_client_and_engine_need_nothing_that_windows_lacks(tmp_path):
    code = """
import os, pkgutil, io
# These have Windows code of their own.
import prompt_toolkit, requests, typer, concurrent.futures.process, mcp.server.mcpserver
for name in ("fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "readline", "gevent", "gunicorn"):
    sys.modules[name] = None
for name in ("fork", "fchmod", "killpg", "setsid", "getpgid"):
    delattr(os, name)
import emerald_client, emerald_engine
for package in (emerald_client, emerald_engine):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        __import__(module.name)
sys.stdin = io.StringIO("\\nrome\\npass\\n")
assert emerald_client.cli.run(["solo", "--bots", "random"]) == 0
"""
    assert "emerald_service" not in modules_after(code, tmp_path)


def test_ranges_and_refused_fields_are_put_as_people_type_them(shell):
    assert "[2 to 5]" in shell("new --help").words and "[OPTIONS] N TARGET" in shell("place --help").out
    assert "6 is not in the range 2 to 5" in shell("new --players 6", 2).err
    assert shell("new --players 2 --max-rounds 0", 1).err.startswith("--max-rounds: ")
    assert shell.json("new --players 2 --max-rounds 0", 1)["detail"].startswith("max_rounds: ")
