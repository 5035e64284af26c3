"""Making moves, and the ways in which one is refused."""

import msgspec
import pytest

from emerald_engine.model.moves import ACTIONS
from tests.service.match import Match, ok, refused
from tests.service.scripts import covering

PASS = {"action": "pass"}


def test_each_action_route_plays_as_the_engine_does(line):
    made = set()
    for script in covering():
        match, game = Match(line, **script.options), script.game()
        names = [f"Player {n}" for n in range(game.players)]
        for _, seat, move in script.steps:
            fields, seq = {name: value for name, value in move.items() if name != "action"}, game.last_seq
            view = ok(match.send(seat, "POST", f"/actions/{move['action']}", fields, events_after=seq))
            game.apply(seat, move)
            expected = msgspec.json.decode(msgspec.json.encode(game.view(seat, seq, names)))
            assert view == expected | {name: view[name] for name in ("id", "version", "expires_at")}
            made.add(move["action"])
    assert made == set(ACTIONS)


def test_a_listed_move_is_posted_unchanged_to_either_route(line):
    match = Match(line)
    match.deploy()
    before = match.view(0)
    after = ok(match.post(0, before["prompt"]["moves"][0]))
    assert (after["version"], after["turn"]["actions_left"]) == (before["version"] + 1, 1)
    move = after["prompt"]["moves"][0]
    assert ok(match.send(0, "POST", f"/actions/{move['action']}", move))["waiting_for"] == [1]


def test_an_action_with_no_fields_needs_no_body(line):
    match = Match(line)
    match.deploy()
    assert ok(match.send(0, "POST", "/actions/end-turn"))["waiting_for"] == [1]


def test_an_illegal_move_names_the_rule_and_what_would_work(line):
    match = Match(line)
    match.deploy()
    reply = match.post(0, {"action": "place-influence", "target": "city:rome", "cubes": 19})
    refused(reply, "illegal-move")
    problem, listed = reply.json(), match.moves(0)
    assert problem["rule"] == "3.1"
    assert problem["legal_actions"] == list(dict.fromkeys(move["action"] for move in listed))
    assert problem["legal_moves"] == [move for move in listed if move["action"] == "place-influence"]


@pytest.mark.parametrize(
    ("path", "move", "code", "field"),
    [
        ("", {}, "invalid", "action"),
        ("", {"action": "resign"}, "invalid", "action"),
        ("", {"action": ["pass"]}, "invalid", "action"),
        ("/claim", PASS | {"target": "city:rome"}, "invalid", "action"),
        ("/claim", PASS, "invalid", "action"),
        ("/claim", {}, "invalid", "target"),
        ("", PASS | {"seat": 1}, "invalid", "seat"),
        ("", PASS | {"prompt_id": "3"}, "invalid", "prompt_id"),
        ("/buy-influence", {"cubes": 0}, "invalid", "cubes"),
        ("/buy-influence", {"cubes": True}, "invalid", "cubes"),
        ("/discard", {"cards": []}, "invalid", "cards"),
        (
            "/move-agents",
            {"routes": [{"agent": "monday", "city": "rome", "via": 1}]},
            "invalid",
            "routes[0].via",
        ),
        ("/move-agents", {"routes": ["monday"]}, "invalid", "routes[0]"),
        ("/teleport", {}, "not-found", None),
        ("/claim", {"target": "city:atlantis"}, "illegal-move", None),
        ("/discard", {"cards": ["joker"]}, "illegal-move", None),
        ("/buy-influence", {"cubes": 10**30}, "illegal-move", None),
        ("", PASS | {"prompt_id": 10**30}, "stale-prompt", None),
        ("", PASS | {"prompt_id": -1}, "stale-prompt", None),
    ],
)
def test_a_refused_move_changes_nothing(line, redis, path, move, code, field):
    match = Match(line)
    match.deploy()
    before = match.stored(redis)
    refused(match.send(0, "POST", f"/actions{path}", move), code, field)
    assert match.stored(redis) == before


def test_a_bad_query_is_refused_before_the_move_is_made(line):
    match = Match(line)
    before = match.deploy()
    refused(match.post(0, PASS, events_after=-1), "invalid", "events_after")
    assert match.view() == before


def test_refusals_come_in_the_stated_order(line):
    match, nonsense = Match(line, seated=1, max_rounds=1), {"action": "claim", "target": "nowhere"}
    refused(match.post(0, nonsense | {"cubes": 1}), "invalid")
    refused(match.post(0, nonsense | {"prompt_id": 99}), "not-started")
    match.join("Second")
    refused(match.post(1, nonsense | {"prompt_id": 99}), "stale-prompt")
    refused(match.post(1, nonsense), "not-your-turn")
    refused(match.post(0, nonsense), "illegal-move")
    match.finish()
    refused(match.post(1, nonsense | {"prompt_id": 99}), "game-over")
    refused(match.post(1, nonsense), "game-over")
