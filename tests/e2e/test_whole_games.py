"""Whole games through a real server with two web processes and its own durable Redis."""

import os
import re
import subprocess

import pytest

from tests.support.environment import EMERALD
from tests.support.server import Server
from tests.support.table import Line, Table


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {"PYTHONHASHSEED": 1}
    with Server(
        tmp_path_factory.mktemp("server"), env=env, with_worker=False, args=["--access-log"]
    ) as running:
        yield running


def line_to(server, wanted):
    """A connection stays with the process that accepts it, so the other is held still meanwhile."""
    [other] = [process for process in server.web_processes() if process != wanted]
    other.suspend()
    try:
        line = Line(server.url)
        line.ask("GET", "/healthz")
    finally:
        other.resume()
    return line


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_game_is_played_to_its_final_score_through_two_web_processes(server, players):
    lines = [line_to(server, wanted) for wanted in server.web_processes()]
    table = Table(lines, players, seed=f"whole-{players}")

    table.finish()

    result = table.view(0).result
    assert result.winners
    assert [score.seat for score in result.scores] == list(range(players))
    assert [line.resent for line in lines] == [0, 0]
    served_by = re.findall(rf"\[(\d+)\] .* POST {table.path}/actions 200", server.log)
    assert set(map(int, served_by)) == {wanted.pid for wanted in server.web_processes()}


def test_a_record_replays_in_other_processes_under_other_hash_seeds(server, tmp_path):
    table = Table([Line(server.url)], 4)
    (tmp_path / "record.json").write_bytes(table.finish())
    middle = str(len(table.acknowledged) // 2)

    def replay(hash_seed, *options):
        command = [EMERALD, "replay", tmp_path / "record.json", "--json", *options]
        return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed})

    # `replay` fails unless it reaches the recorded result.
    assert replay("2") == replay("3")
    assert replay("2", "--seat", "1", "--at", middle) == replay("3", "--seat", "1", "--at", middle)
