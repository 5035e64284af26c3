"""Each ending, played from a `setup` through the public API alone."""

import pytest

from emerald_engine import Game
from tests.engine.playing import EDITION

END_TURN, PASS = {"action": "end-turn"}, {"action": "pass"}


def started(deck, identities=("restorationist", "loyalist"), max_rounds=100, **setup):
    """Both players have this deck and stand in Rome. Seat 0 goes first."""
    setup |= {"first_seat": 0, "identities": identities, "decks": [deck, deck]}
    game = Game.new(2, 0, edition=EDITION, setup=setup, max_rounds=max_rounds)
    return play(game, *[{"action": "place-main-agent", "city": "rome"}] * 2)


def play(game, *moves):
    for move in moves:
        game.apply(game.waiting_for[0], move)
    return game


def outcome(game):
    return game.result.reason, game.result.winners, [score.parts for score in game.result.scores]


def test_main_agent_killed():
    game = started(["desperate-act", "dynamite", "necronomicon"])
    play(game, END_TURN, {"action": "assassinate-agent", "card": "desperate-act", "victim": "monday"})
    assert outcome(game) == ("main-agent-killed", [1], [{"necronomicon": 3}, {"necronomicon": 3, "kills": 1}])


def test_madness():
    game = started(["contacts"] * 5, stacks={"rome": ["necronomicon"] * 4}, sanity=["mad"] * 3)
    bid, claim = {"action": "place-influence", "cubes": 1}, {"action": "claim"}
    bid["target"] = claim["target"] = "stack:rome"
    play(game, bid, END_TURN, END_TURN, claim, bid, END_TURN, claim, bid, END_TURN, claim)
    assert outcome(game) == ("madness", [0], [{"necronomicon": 9}, {}])


def test_zombies():
    game, zombies = started(["zombies"] * 5), {"action": "play-card", "card": "zombies"}
    picks = [{"action": "choose", "option": city} for city in ("cairo", "paris", "berlin")]
    play(game, zombies, *picks, zombies, *picks, zombies, *picks[:2], PASS, zombies)
    assert outcome(game) == ("zombies", [1], [{}, {"zombies": 8}])


@pytest.mark.parametrize(
    ("card", "track", "winner", "parts"),
    [("warmongers", "war", 1, [{}, {"track": 10}]), ("agitators", "revolution", 0, [{"track": 10}, {}])],
)
def test_war_and_revolution(card, track, winner, parts):
    game = play(
        started([card] * 5), {"action": "move-markers", "arrows": [{"card": card, "track": track}] * 5}
    )
    assert outcome(game) == (track, [winner], parts)


def test_points():
    game = started(["contacts"] + ["necronomicon"] * 10)
    play(game, {"action": "place-influence", "target": "city:rome", "cubes": 1}, END_TURN, END_TURN)
    play(game, {"action": "claim", "target": "city:rome"})
    assert outcome(game) == ("points", [0], [{"cities": 3, "necronomicon": 30}, {"necronomicon": 30}])


def test_round_limit():
    game = play(started([], identities=("loyalist", "loyalist"), max_rounds=3), *[END_TURN] * 6)
    assert outcome(game) == ("round-limit", [0, 1], [{}, {}])


def test_resignation():
    game = started([])
    game.resign(0)
    assert outcome(game) == ("resignation", [1], [{}, {}])
