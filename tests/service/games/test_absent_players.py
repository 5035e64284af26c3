"""Clocks, resignation and removal, and the built-in bots that stand in."""

import time
from datetime import datetime
from functools import partial

import pytest

from emerald_engine import StalePrompt
from emerald_engine.bots import BUILT_IN
from emerald_engine.model.moves import Pass
from emerald_engine.model.vocabulary import PROMPT_KINDS
from emerald_engine.record import load_record, verify
from emerald_service.games.access import Credentials
from emerald_service.games.play import make_move
from emerald_service.games.transaction import GameTransaction
from tests.service.match import HOST, Match, at_once, ok, refused
from tests.service.scripts import match_at, match_in_an_interrupt

HOUR = 3600


def seconds_left(view):
    return datetime.fromisoformat(view["deadline"]).timestamp() - time.time()


def record_of(match):
    """End the game by resignations, and check that its record replays."""
    for seat in range(match.options["players"]):
        match.resign(seat)
    reply = match.send(None, "GET", "/record")
    verify(load_record(reply.content))
    return [(entry["seat"], entry["by"], entry["move"]) for entry in reply.json()["moves"]]


def default_among(moves):
    by_action = {move["action"]: move for move in moves}
    chosen = by_action.get("decline") or by_action.get("end-turn") or moves[0]
    return {field: value for field, value in chosen.items() if field not in ("label", "prompt_id")}


@pytest.mark.parametrize("kind", PROMPT_KINDS)
def test_a_timeout_plays_the_default_move_at_every_prompt(line, redis, kind):
    match = match_at(line, kind, turn_seconds=2 * HOUR, reaction_seconds=HOUR)
    before = match.view()
    allowed = 2 * HOUR if kind in ("start-city", "turn") else HOUR
    assert allowed - 600 < seconds_left(before) <= allowed
    offered = {seat: match.moves(seat) for seat in before["waiting_for"]}

    match.age(redis, allowed - 600)
    assert match.view()["version"] == before["version"]
    match.age(redis, 100 * HOUR)
    assert match.view()["version"] == match.view()["version"] == before["version"] + 1
    assert [event["seat"] for event in match.events("timed-out")] == before["waiting_for"]
    played = [(seat, move) for seat, by, move in record_of(match) if by == "timeout"]
    assert [seat for seat, _ in played] == before["waiting_for"]
    for seat, move in played:
        # A secret answer is drawn by lot.
        choices = [[one] for one in offered[seat]] if kind == "keep-token" else [offered[seat]]
        assert move in map(default_among, choices)


@pytest.mark.parametrize("kind", PROMPT_KINDS)
def test_a_bot_takes_over_from_a_player_who_resigns_at_every_prompt(line, kind):
    match = match_at(line, kind)
    seat = match.view()["waiting_for"][0]
    move = match.moves(seat)[0]
    view = ok(match.resign(seat))
    assert (view["seats"][seat]["resigned"], view["prompt"], view["you"]["seat"]) == (True, None, seat)
    assert seat not in view["waiting_for"]
    assert ok(match.resign(seat)) == match.view(seat) == view
    assert match.post(seat, move).status_code == 409
    record = record_of(match)
    after = record.index((seat, "player", {"action": "resign"})) + 1
    assert record[after][:2] == (seat, "bot")


@pytest.mark.parametrize("kind", PROMPT_KINDS)
def test_the_host_removes_an_idle_player_at_every_prompt(line, redis, kind):
    match = match_at(line, kind, idle_seconds=HOUR)
    awaited = match.view()["waiting_for"]
    seat, other = awaited[0], min(set(range(match.options["players"])) - set(awaited))
    too_soon = refused(match.send(HOST, "DELETE", f"/seats/{seat}"), "forbidden")
    assert "waited 1h for them" in too_soon and "has 1h left" in too_soon
    match.age(redis, HOUR)
    assert "not waiting" in refused(match.send(HOST, "DELETE", f"/seats/{other}"), "forbidden")
    for _ in range(2):
        ok(match.send(HOST, "DELETE", f"/seats/{seat}"), 204)
    view = match.view(seat)
    assert view["seats"][seat]["resigned"]
    assert seat not in view["waiting_for"]
    assert record_of(match).count((seat, "timeout", {"action": "resign"})) == 1


def test_three_timeouts_in_a_row_resign_a_seat_and_a_move_starts_the_count_again(line, redis):
    match = Match(line, turn_seconds=HOUR)

    def miss_a_turn():
        match.age(redis, HOUR)
        if (view := match.view())["result"] is None:
            match.move(1)
        return view

    for _ in range(2):
        miss_a_turn()
    match.move(0)
    match.move(1)
    assert [miss_a_turn()["seats"][0]["resigned"] for _ in range(3)] == [False, False, True]
    result = match.view()["result"]
    assert (result["reason"], result["winners"], match.view()["deadline"]) == ("resignation", [1], None)
    refused(match.resign(1), "game-over")
    refused(match.send(HOST, "DELETE", "/seats/1"), "game-over")


def test_an_interrupt_has_one_clock_which_answers_and_talk_do_not_restart(line, redis):
    match = match_in_an_interrupt(line, reaction_seconds=HOUR)
    deadline = match.view()["deadline"]
    match.say(3, "Wait for me")
    assert match.move(1)["deadline"] == deadline is not None
    match.age(redis, HOUR)
    assert [event["seat"] for event in match.events("timed-out")] == [2, 3, 4]
    assert match.view()["deadline"] is None


def test_a_late_move_is_stale_even_if_its_seat_has_a_new_prompt(line, redis):
    match = Match(line, bots=["random"], turn_seconds=HOUR)
    match.deploy()
    match.age(redis, HOUR)
    refused(match.post(0, {"action": "pass"}), "stale-prompt")
    assert match.view()["waiting_for"] == [0]


def test_a_held_poll_wakes_for_a_deadline_with_nobody_else_asking(line):
    match = Match(line, turn_seconds=0.3)
    view = match.view(1, until="prompt", wait=30, events_after=0)
    assert view["prompt"]
    assert "timed-out" in {event["type"] for event in view["events"]}


def test_a_move_that_races_its_deadline_has_one_outcome(house, line, redis):
    for margin in range(12):
        match = Match(line, turn_seconds=HOUR)
        move = match.moves(0)[-1]
        match.age(redis, seconds_left(match.view()) - margin * 0.005)
        look = partial(match.send, None, "GET", "/view", None, wait=0.03)
        moved, *_ = at_once(house.url, partial(match.send, 0, "POST", "/actions", move), look, look)
        [placed], timed_out = match.events("main-agent-placed"), match.events("timed-out")
        outcome = moved.status_code, placed["city"], len(timed_out)
        assert outcome in ((200, move["city"], 0), (409, "london", 1))


def test_a_move_in_time_loses_to_a_timeout_that_is_committed_first(line, redis, services):
    match = Match(line, bots=["random"], turn_seconds=HOUR)
    match.deploy()
    in_time = GameTransaction.open(services, match.id, Credentials(match.tokens[0]))
    match.age(redis, HOUR)
    timed_out = match.view()
    with pytest.raises(StalePrompt):
        make_move(in_time, Pass())
    assert match.view() == timed_out


def test_each_request_makes_a_bounded_number_of_bot_decisions_and_a_poll_sees_the_game_out(line, redis):
    match = Match(line, 3, bots=["random"] * 3, seed=1, max_rounds=25, edition="frozen")
    assert (match.created["status"], len(match.stored(redis)[2])) == ("playing", 50)
    match.view()
    assert len(match.stored(redis)[2]) == 100
    assert match.view(None, until="prompt", wait=30)["result"]
    assert {entry["by"] for entry in match.get(None, "/record")["moves"]} == {"bot"}


class Raising:
    def decide(self, view):
        raise RuntimeError(view.you.identity)


class Cheating:
    def decide(self, view):
        return {"action": "claim", "target": view.you.identity}


@pytest.mark.parametrize(("bot", "fault"), [(Raising, "RuntimeError"), (Cheating, "IllegalMove")])
def test_a_faulty_bot_plays_as_on_a_timeout_and_its_words_are_not_logged(
    app_with, monkeypatch, caplog, bot, fault
):
    monkeypatch.setitem(BUILT_IN, "random", bot)
    client = app_with().test_client()
    created = client.post("/v1/games", json={"players": 2, "bots": ["random"] * 2, "max_rounds": 1}).json
    record = load_record(client.get(f"/v1/games/{created['id']}/record").data)
    assert [entry.by for entry in record.moves] == ["timeout"] * 4
    assert f"The random bot raised {fault}" in caplog.text
    assert not any(score.identity in caplog.text for score in record.result.scores)


def test_where_games_expire_none_does_so_before_its_clock_runs_out(line, app_with):
    match, client = (
        Match(line, turn_seconds=90 * 24 * HOUR),
        app_with(keep_playing_seconds=HOUR).test_client(),
    )
    token = {"Authorization": f"Bearer {match.tokens[0]}"}
    view = client.post(f"{match.path}/actions", json=match.moves(0)[0], headers=token).json
    assert view["expires_at"] > view["deadline"]
