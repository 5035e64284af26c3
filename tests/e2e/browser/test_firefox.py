"""One tour of small screens, calls, forms and rematches in Firefox, which is slow to start."""

import json
import subprocess

import pytest

from tests.e2e.browser.games import crowded_game, finished_game
from tests.e2e.browser.looking import SMALL_SCREENS, USEFUL_BOARD
from tests.e2e.browser.programs import FOLDER, firefox


@pytest.mark.usefixtures("node_modules")
def test_a_tour(server):
    ended = finished_game(server)
    steps = [("size", *SMALL_SCREENS[0]), ("goto", crowded_game(server).link(0))]
    for size in SMALL_SCREENS:
        steps += [("size", *size), ("read", "#tip p"), ("read", "#question"), ("read", "#board")]
    steps += [
        ("size", *SMALL_SCREENS[0]),
        ("goto", ended.link(1)),
        ("read", "#calls a"),
        ("read", "[data-step=back]"),
        ("click", "[data-do=put-away]"),
        ("click", "[data-step=back]"),
        ("read", "#hand"),
        ("read", "[data-step=back]"),
        ("goto", ended.ask(0, "POST", "/rematch").json()["url"]),
        ("read", "#calls a"),
        ("click", "#tabs [value=players]"),
        ("read", "#players .tag.open"),
        ("goto", f"{server.url}/login"),
        ("type", "[data-do=register] [name=name]", "Ada"),
        ("type", "[data-do=register] [name=password]", "short\n"),
        ("read", ".field .refusal"),
    ]
    tour = {"launch": {"browser": "firefox", "executablePath": firefox()}, "steps": steps}
    run = subprocess.run(
        ["node", FOLDER / "tour.js", json.dumps(tour)], capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    seen = json.loads(run.stdout)
    assert seen["faults"] == []

    read = iter(seen["read"])
    for width, height in SMALL_SCREENS:
        tip, question, board = next(read), next(read), next(read)
        assert all(part["right"] <= width and part["bottom"] <= height for part in (tip, question, board))
        assert board["height"] >= USEFUL_BOARD
    call, step_before, _hand, step_after, _call, own_seat, refusal = read
    assert call["text"].startswith("Your move: Against Seat 1")
    assert step_before == step_after
    assert own_seat["text"] == "You"
    assert refusal["text"] == "Use at least 8 characters."
