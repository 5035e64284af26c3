"""From a move back to its picks."""

import pytest

from emerald_engine import IllegalMove
from emerald_engine.choices import choices, picks
from tests.engine.playing import EDITION, decisions, lively_game, secrets
from tests.engine.positions import Position, Seat


@pytest.mark.parametrize("seed", range(3))
def test_the_picks_of_a_move_make_that_move(seed):
    game = lively_game(2 + seed, seed, 12)
    for seat, move in decisions(game, seed):
        view, twin = game.view(seat), game.copy()
        twin.apply(seat, choices(view, EDITION, picks(view, EDITION, move)).move)
        game.apply(seat, move)
        assert secrets(twin) == secrets(game)


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ({"action": "pass"}, "pass"),
        (
            {"action": "retrieve-influence", "sources": [{"source": "limbo", "cubes": 1}] * 2},
            "retrieve-influence cubes:2 pay",
        ),
        ({"action": "discard", "cards": ["purse", "contacts"]}, "discard card:purse card:contacts done"),
        ({"action": "discard", "cards": ["informant", "contacts", "purse"]}, "discard all"),
        (
            {"action": "place-influence", "target": "city:rome", "cubes": 1},
            "place-influence city:rome cubes:1 pay",
        ),
        (
            {"action": "place-influence", "target": "city:rome", "cubes": 1, "pay": ["contacts"]},
            "place-influence city:rome cubes:1 card:contacts",
        ),
    ],
)
def test_a_move_that_no_list_holds_has_its_picks(move, expected):
    view = Position(Seat(hand="contacts informant purse", limbo=2)).game.view(0)
    assert picks(view, EDITION, move) == expected.split()


def test_an_illegal_move_has_none():
    with pytest.raises(IllegalMove):
        picks(Position().game.view(0), EDITION, {"action": "claim", "target": "city:rome"})
