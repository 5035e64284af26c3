"""The news never leaves out what the reader lost, or talk that they have not seen."""

from emerald_client.render import screen
from emerald_client.render.scene import Scene
from emerald_client.render.text import printable
from emerald_engine.model.events import (
    AgentKilled,
    AgentTaken,
    CardSurrendered,
    Claimed,
    Message,
    Passed,
    TimedOut,
)
from tests.client.positions import scene_of, started

LOSSES = [
    Claimed(1, "city:paris", "paris"),
    CardSurrendered(0, "paris", ()),
    AgentTaken(2, "irene-adler", 0),
    CardSurrendered(0, "irene-adler", ()),
    AgentKilled(3, "ravachol", 0),
]
TOLD = [
    "You lost Paris to Bob.",
    "You lost your agent Irene Adler to Cy.",
    "You lost your agent Ravachol, killed by Di.",
]


def plain(lines):
    return [printable(line, colour=False) for line in lines]


def busy_game(talk=1):
    """Ada loses three things and is spoken to. Then much else happens, and her clock plays two turns."""
    game = started(5)
    game.apply(0, {"action": "end-turn"})
    for event in [*LOSSES, *(Message(1, "Bob", text=f"Remark {number}") for number in range(talk))]:
        game.note(event)
    for _ in range(14):
        seat = game.waiting_for[0]
        for event in [Passed(seat)] * 9 if seat else [TimedOut(0)]:
            game.note(event)
        game.apply(seat, {"action": "end-turn"})
    return game


def test_losses_and_then_talk_come_first_at_80x24():
    lines = plain(screen.status(scene_of(busy_game()), 80, 23))
    first = lines.index(TOLD[0])
    expected = [*TOLD, "You lost a move: your time ran out.", '[B] Bob says: "Remark 0"']
    assert lines[first : first + 5] == expected
    without_talk = plain(screen.status(scene_of(busy_game(0)), 80, 23))
    assert set(TOLD) <= set(without_talk) and len(without_talk) <= 23


def test_status_scrolls_sooner_than_drop_talk():
    shown = "".join(plain(screen.status(scene_of(busy_game(30)), 80, 23)))
    assert all(f'"Remark {number}"' in shown for number in range(30))


def test_a_turn_opens_with_a_page_of_news_when_the_screen_cannot_hold_it(sit):
    ada = sit(busy_game(30))
    shown = ada.types() + ada.types("")
    assert all(
        text in shown
        for text in ["You lost Paris to Bot B.", *(f'"Remark {number}"' for number in range(30))]
    )


def test_a_one_shot_command_tells_of_a_lost_city_and_talk_once(shell):
    shell.start(decks=[["contacts"] * 10] * 2)
    ada = ["place 1 rome", "end-turn", "end-turn --as Bob", "claim rome", "end-turn"]
    for line in [*ada, "place 4 rome --as Bob", "end-turn --as Bob", "end-turn", "claim rome --as Bob"]:
        shell(line)
    shell("say Sorry --as Bob")
    shell("end-turn --as Bob")
    assert shell("pass").out.splitlines()[:3] == [
        "You lost Rome to Bob.",
        '[B] Bob says: "Sorry"',
        "Ada passed.",
    ]
    assert "Sorry" not in shell("pass").out


def test_namesakes_in_a_game_that_the_first_release_began_are_told_apart():
    game = started(3)
    game.apply(0, {"action": "end-turn"})
    game.apply(1, {"action": "end-turn"})
    view = game.view(2, 0, ["Ada", "ada\u200b", "Cy"])
    shown = "\n".join(plain(screen.status(Scene(view, game.edition, view.events), 80, 40)))
    assert "Ada A ended their turn." in shown and "ada\u200b B ended their turn." in shown
