"""What is not a move at all, what comes at the wrong time, and what a refusal tells."""

import pickle

import msgspec
import pytest

from emerald_engine import GameOver, IllegalMove, MalformedMove, NotYourTurn, StalePrompt
from emerald_engine.model.moves import ACTIONS, BuyInfluence, Claim, EndTurn, Pass, PlaceInfluence, parse_move
from tests.engine.positions import Position, Seat

PLACE = {"action": "place-influence", "target": "city:rome", "cubes": 1}


@pytest.mark.parametrize(
    ("move", "advice"),
    [
        ("pass", "A move is an object"),
        (None, "A move is an object"),
        ({}, "needs an `action`"),
        ({"action": "Pass"}, "no action 'Pass'. Use one of"),
        ({"action": ["pass"]}, "no action"),
        ({"action": "resign"}, "no action 'resign'"),
        ({"action": "claim"}, "`target`"),
        ({"action": "pass", "cubes": 1}, "no field 'cubes'"),
        (PLACE | {"cubes": "1"}, "cubes"),
        (PLACE | {"cubes": 1.5}, "cubes"),
        (PLACE | {"cubes": True}, "cubes"),
        (PLACE | {"cubes": 0}, ">= 1"),
        (PLACE | {"pay": "purse"}, "pay"),
        (PLACE | {"prompt_id": "3"}, "prompt_id"),
        ({"action": "discard", "cards": []}, "length >= 1"),
        (
            {"action": "move-agents", "routes": [{"agent": "monday", "city": "zurich", "via": 1}]},
            "no field 'via'",
        ),
        ({"action": "move-markers", "arrows": [{"card": "fenians", "track": "peace"}]}, "peace"),
    ],
)
def test_a_malformed_move_says_what_to_change_and_changes_nothing(move, advice):
    game = Position(Seat(hand="purse fenians")).game
    before = game.snapshot()
    with pytest.raises(MalformedMove) as refusal:
        game.apply(0, move)
    assert advice in str(refusal.value)
    assert game.snapshot() == before


@pytest.mark.parametrize("action", ACTIONS)
def test_any_junk_in_any_field_is_refused_in_inert_words(action):
    game = Position(Seat(hand="obstruction hired-assassin desperate-act agitators contacts", limbo=2)).game
    example, before = msgspec.to_builtins(ACTIONS[action].example), game.snapshot()
    assert parse_move(example) == ACTIONS[action].example
    for field in {"colour", *ACTIONS[action].move.__struct_fields__} - set(ACTIONS[action].move.descriptions):
        for junk in ("\x1b[2J", "\ud800", "x" * 9999, -7, 10**30, ["\x1b[2J"], [{}], {"a": 1}):
            with pytest.raises((MalformedMove, IllegalMove)) as refusal:
                game.apply(0, example | {field: junk})
            assert str(refusal.value).isprintable() and len(str(refusal.value)) < 400
    assert game.snapshot() == before


def test_a_label_is_ignored():
    game = Position().game
    assert game.apply(0, {"action": "pass", "label": "End your turn"}).action == "pass"
    assert game.waiting_for == [0]


def test_each_decision_has_a_new_prompt_id_and_an_old_one_is_stale():
    game = Position().game
    first = Pass(prompt_id=game.prompt_id)
    game.apply(0, first)
    with pytest.raises(StalePrompt):
        game.apply(0, first)
    game.apply(0, Pass(prompt_id=game.prompt_id))
    assert game.waiting_for == [1]


def test_game_over_comes_before_a_stale_prompt_and_that_before_the_wrong_turn_and_an_illegal_move():
    game = Position(max_rounds=1).game
    with pytest.raises(NotYourTurn):
        game.apply(1, Claim("nowhere"))
    with pytest.raises(StalePrompt):
        game.apply(1, Claim("nowhere", prompt_id=0))
    game.apply(0, EndTurn())
    game.apply(1, EndTurn())
    with pytest.raises(GameOver):
        game.apply(1, Claim("nowhere", prompt_id=0))


def test_an_illegal_move_names_its_rule_and_what_would_work():
    game = Position(Seat(hand="purse", main="washington")).game
    with pytest.raises(IllegalMove) as refusal:
        game.apply(0, BuyInfluence(2))
    error = refusal.value
    assert str(error) == "That takes 4 gold, and your hand has 2. (rule 3.4)"
    assert error.legal_actions == ["place-influence", "buy-influence", "discard", "pass", "end-turn"]
    assert [(move.cubes, move.pay) for move in error.legal_moves] == [(1, ("purse",))]
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize(
    "move", [PlaceInfluence("city:rome", 0), PlaceInfluence("city:rome", -1), BuyInfluence(-1)]
)
def test_a_move_made_in_python_cannot_move_fewer_than_one_cube(move):
    Position(Seat(hand="purse")).refuses("3.4" if isinstance(move, BuyInfluence) else "3.1", move)
