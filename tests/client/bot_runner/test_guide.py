"""The bot author's guide and the organiser's work as written."""

import re

import psutil

from emerald_protocol.pairing import round_robin, swiss_rounds
from tests.support.environment import ROOT
from tests.support.manual import run_page


def test_the_guide_goes_from_an_empty_file_to_a_rated_bot(own_server, tmp_path):
    printed = "".join(step.output for step in run_page("docs/bots.md", tmp_path, own_server.url))
    assert "Fault (" not in printed
    assert int(re.search(r"my_bot.py:MyBot +(\d+) ", printed)[1]) >= 8, "The guide's bot should beat random."


def test_the_tournament_page_runs_a_contest_to_its_end(own_server, tmp_path):
    try:
        run_page("docs/tournaments.md", tmp_path, own_server.url)
    finally:
        # If the page failed, the bots that it started in its folder are still waiting.
        for process in psutil.process_iter(["cwd"]):
            if process.info["cwd"] == str(tmp_path):
                process.kill()
    for log in ("holmes.log", "watson.log"):
        assert "with 0 faults" in (tmp_path / log).read_text()


def test_the_tournament_page_has_the_true_lengths_of_events():
    page = " ".join((ROOT / "docs/tournaments.md").read_text().split())
    for entrants in (8, 16, 64):
        games = (sum(len(one.tables) for one in round_robin(entrants, size)) * size for size in range(2, 6))
        assert f"| {entrants} | {' | '.join(str(seats // entrants) for seats in games)} |" in page
    assert f"8 entrants play {swiss_rounds(8)} rounds, and 64 play {swiss_rounds(64)}" in page
