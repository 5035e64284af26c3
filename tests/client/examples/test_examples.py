"""Each program in client/examples plays a whole game on a real server."""

import json
import re
import shutil

import pytest

from emerald_client import Client
from emerald_engine.record import load_record, verify
from tests.client.examples.running import run
from tests.support.environment import ROOT

EXAMPLES = ROOT / "client" / "examples"


def check_whole_game(server, printed, name):
    record = load_record(Client(server.url).game(re.search(r"/games/(\w+)", printed)[1]).record())
    verify(record)
    assert record.options.names[0] == name
    assert {entry.by for entry in record.moves if entry.seat == 0} == {"player"}
    winners = " and ".join(record.options.names[seat] for seat in record.result.winners)
    assert printed.endswith(f"Game over: {record.result.reason}. Won by {winners}.\n")


def test_the_python_bot_beats_random_and_plays_on_a_server(shell):
    spec = f"{EXAMPLES / 'landlord.py'}:Landlord"
    landlord = shell.json(["arena", spec, "random", "--games=6", "--seed=1", "--jobs=1"])["bots"][0]
    assert landlord["wins"] >= 5 and landlord["faults"] == 0
    shell("new --players 2 --bots heuristic")
    assert json.loads(shell(["bot", spec, "--json"]).out)["faults"] == 0
    assert shell.json("status")["status"] == "finished"


def test_the_curl_script_plays_a_whole_game(server):
    check_whole_game(server, run(EXAMPLES / "play.sh", server.url), "curl")


def test_the_curl_script_stops_at_a_refusal_and_shows_it(server):
    with pytest.raises(AssertionError, match="not-found"):
        run(EXAMPLES / "play.sh", f"{server.url}/elsewhere")


def test_the_typescript_bot_type_checks_against_the_spec_and_plays_a_whole_game(server, tmp_path):
    folder = tmp_path / "client" / "examples" / "typescript"
    shutil.copytree(EXAMPLES / "typescript", folder, ignore=shutil.ignore_patterns("node_modules", "dist"))
    shutil.copytree(ROOT / "openapi", tmp_path / "openapi")
    assert '"resolved"' not in (folder / "package-lock.json").read_text()
    run("npm", "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)
    run("npm", "run", "build", cwd=folder)
    check_whole_game(server, run("node", "dist/bot.js", server.url, cwd=folder), "typescript")
