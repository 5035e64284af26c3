"""Undoing a move that showed nothing."""

from emerald_engine.record import load_record, verify
from tests.service.match import HOST, Match, ok, refused
from tests.service.scripts import covering

PASS = {"action": "pass"}


def take_back(match, seat, version=None):
    return match.send(seat, "POST", "/takeback", {"version": version or match.view()["version"]})


def position(view):
    counters = ("version", "last_seq", "expires_at", "prompt", "can_take_back")
    return {field: value for field, value in view.items() if field not in counters}


def test_it_restores_the_position_while_versions_prompts_and_the_log_grow(line):
    match = Match(line, takebacks=True)
    match.deploy()
    before = match.view(0)
    move = next(move for move in before["prompt"]["moves"] if move["action"] == "place-influence")
    moved = match.move(0, move)
    assert [view["can_take_back"] for view in (before, moved, match.view(1))] == [False, True, False]
    ok(match.say(1, "Sure?"), 201)
    undone = ok(take_back(match, 0, moved["version"]))
    assert position(undone) == position(before)
    assert undone["version"] > moved["version"]
    assert undone["prompt"]["id"] > moved["prompt"]["id"]
    assert match.events()[-1]["type"] == "taken-back"
    assert (
        ok(take_back(match, 0, moved["version"])) == match.move(0, move) == undone
    )  # Both were sent before.


def test_it_is_refused_with_the_reason(line):
    def why(match, seat, version=None):
        return refused(take_back(match, seat, version), "cannot-take-back")

    without, match = Match(line), Match(line, takebacks=True)
    without.move(0)
    assert "`takebacks`" in why(without, 0)
    match.deploy()
    version = match.move(0, PASS)["version"]
    assert "your own" in why(match, 1)
    assert f"version {version}" in why(match, 0, version - 1)
    match.move(0, {"action": "discard", "cards": match.view(0)["you"]["hand"][:1]})
    assert "dr" in why(match, 0)
    match.move(1, PASS)
    ok(match.resign(0))
    assert "ended" in why(match, 1)


def test_a_bots_reply_counts_as_a_move(line):
    match = Match(line, bots=["random"], takebacks=True)
    assert not match.move(0)["can_take_back"]


def test_a_seat_has_only_so_many(line, app_with):
    match, client = Match(line, takebacks=True), app_with(max_takebacks=1).test_client()
    match.deploy()
    headers = {"Authorization": f"Bearer {match.tokens[0]}"}
    replies = [
        client.post(
            f"{match.path}/takeback", json={"version": match.move(0, PASS)["version"]}, headers=headers
        )
        for _ in range(2)
    ]
    assert [reply.status_code for reply in replies] == [200, 409]
    assert "limit is 1" in replies[1].json["detail"]


def test_a_game_in_which_all_that_can_be_is_taken_back_ends_the_same_and_replays(line):
    script = min(covering(), key=lambda one: len(one.steps))
    match, seen = Match(line, **script.options, takebacks=True), []
    for _, seat, move in script.steps:
        seen.append(match.view(HOST))
        if match.move(seat, move | {"prompt_id": None})["can_take_back"]:
            seen.append(match.view(HOST))
            ok(take_back(match, seat))
            seen.append(match.view(HOST))
            match.move(seat, move | {"prompt_id": None})
    assert len(seen) > len(script.steps) + 20
    record = load_record(match.send(None, "GET", "/record").content)
    assert verify(record).scores == match.get(None, "/scores")["scores"][-1]
    for at, view in enumerate(seen):
        assert position(match.get(None, "/replay", at=at)) == position(view)
