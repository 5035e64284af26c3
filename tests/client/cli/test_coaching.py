"""Hints, previews and reviews in the terminal."""

import re

import msgspec
import pytest

from emerald_client import Client
from emerald_client.render.coach import review_page
from emerald_client.render.text import printable
from emerald_client.sessions.solo import SoloGame
from emerald_client.storage.solo import last_played
from emerald_client.tui import terminal
from emerald_engine import Game
from emerald_engine.match import Match
from emerald_engine.model.advice import Decision, Review
from emerald_engine.model.moves import Claim, Pass
from emerald_engine.record import replay
from tests.client.positions import started
from tests.support.waiting import PATIENCE


def test_a_hint_is_numbered_for_preview_and_do(shell):
    shell.start("--hints")
    best, *_others = shell.json("hint")["moves"]
    assert f"1 {best['chance']:.0%} {best['move']['label']} {best['why']}" in shell("hint").words
    version = shell.json("status")["version"]
    assert shell.json("preview 1")["move"] == best["move"]
    assert shell.json("status")["version"] == version
    assert shell.json("do 1")["version"] > version
    assert "out of date" in shell("preview 1", code=None).words


def test_a_dry_run_makes_no_move_and_people_have_no_hints(shell):
    shell.start(decks=[["contacts"] * 9, None])
    before = shell.json("status")
    for move in ["place 1 rome", "end-turn", """send '{"action": "pass"}'"""]:
        assert "Your score stays at 0. The move has not been made." in shell(f"{move} --dry-run").words
    assert shell.json("claim rome --dry-run", code=None)["code"] == "illegal-move"
    assert shell.json("status") == before
    assert shell.json("hint", code=None)["code"] == "forbidden"


def test_a_file_gets_the_review_that_the_server_keeps(shell, server, tmp_path, monkeypatch):
    made = shell.start()
    shell("end-turn")
    shell("resign --yes")
    game = Client(server.url).game(made["id"])
    kept = msgspec.json.decode(msgspec.json.encode(game.review(PATIENCE).seats))
    assert shell.json("review") == {"seats": kept}
    assert "Ada, seat 0" in (page := shell("review").words) and "Bob, seat 1" not in page
    assert [row.name for row in game.guide().final_count.rows] == ["Bob", "Ada"]
    again = game.practice(2, 0)
    assert again.hint().moves and "Paris" in again.recap().news[0].text

    (tmp_path / "game.json").write_bytes(game.record())
    monkeypatch.setenv("EMERALD_SERVER", "no server")
    monkeypatch.setenv("EMERALD_GAME", made["id"])
    assert shell.json(f"review {tmp_path}/game.json --seat 1") == {"seats": kept[1:]}
    assert "seats 0 to 1" in shell(f"review {tmp_path}/game.json --seat 2", code=2).words


def test_the_page_draws_the_chances_and_numbers_the_turning_points():
    idle, claim = Pass(label="Pass"), Claim("city:rome", label="Claim Rome")
    decisions = [
        Decision(0, idle, 0.5, idle, 0, ""),
        Decision(4, idle, 1.0, claim, 0.25, "It wins Rome."),
        Decision(9, idle, 0.2, idle, 0, ""),
    ]
    lines = review_page(Review(1, 0.083, decisions, [4]), ["Ada", "Bob"], 80)
    assert [printable(line, colour=False) for line in lines[4:]] == [
        "100% │  ██",
        "     │  ██",
        " 50% │▄▄██",
        "     │████",
        "  0% │██████",
        "        1",
        "",
        "1. After move 4, the chance of winning fell from 100% to 75%.",
        "   Played: Pass",
        "   Better: Claim Rome",
        "   It wins Rome.",
    ]


def test_trying_a_moment_starts_a_solo_game_that_can_be_resumed(offline, tmp_path, monkeypatch):
    match = Match(Game.new(2, 1, max_rounds=2), ["random"] * 2)
    match.play()
    record, opened = match.record(), []
    (tmp_path / "game.json").write_bytes(msgspec.json.encode(record))
    at = max(at for at, entry in enumerate(record.moves) if entry.seat == 1)
    monkeypatch.setattr(terminal, "run", opened.append)
    assert "--seat" in offline(f"review {tmp_path}/game.json --try {at}", code=2).words
    offline(f"review {tmp_path}/game.json --seat 1 --try {at}")
    resumed = SoloGame.resume(last_played())
    resumed.refresh()
    assert opened[0].scene.view.you == resumed.scene.view.you == replay(record, at).view(1).you


@pytest.mark.parametrize("line", ["preview 1", "preview end-turn"])
def test_the_interactive_game_has_hints_and_previews(sit, line):
    ada = sit(started(2))
    prompt = ada.game.prompt_id
    assert re.search(r"1 \d+% .* Type do N", ada.types("hint"))
    assert "The move has not been made." in ada.types(line)
    assert ada.game.prompt_id == prompt
    ada.types("do 1")
    assert ada.game.prompt_id > prompt
    assert "Type 'moves' first" in ada.types("do 1")
