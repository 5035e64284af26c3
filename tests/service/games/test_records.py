"""A finished game's record, its earlier views and its scores."""

import pytest

from emerald_engine.record import load_record, verify
from tests.service.match import Match, ok, refused

PATHS = ("/record", "/replay", "/scores")


@pytest.mark.parametrize("seated", [1, 2])
def test_nothing_is_given_before_the_end(line, seated):
    match = Match(line, seated=seated)
    for path in PATHS:
        refused(match.send(0, "GET", path), "not-finished")


def test_the_record_has_resolved_payments_the_setup_and_who_made_each_move(line):
    setup = {"first_seat": 0, "decks": [["contacts"], None]}
    match = Match(line, bots=["heuristic"], setup=setup)
    match.deploy()
    match.move(0, {"action": "place-influence", "target": "city:rome", "cubes": 2, "label": "Mine"})
    result = ok(match.resign(0))["result"]
    reply = match.send(None, "GET", "/record")
    record = ok(reply)
    assert [(entry["seat"], entry["by"]) for entry in record["moves"]] == [
        (0, "player"),
        (1, "bot"),
        *[(0, "player")] * 2,
    ]
    assert [entry["move"] for entry in record["moves"][2:]] == [
        {"action": "place-influence", "target": "city:rome", "cubes": 2, "pay": ["contacts"]},
        {"action": "resign"},
    ]
    assert (record["options"]["setup"], record["result"]) == (setup, result)
    assert record["edition"] == match.get(None, "/edition")["id"]
    verify(load_record(reply.content))


def test_the_replay_shows_what_each_viewer_saw_and_the_scores_follow_it(line, redis):
    match, seen = Match(line, edition="standard", max_rounds=4, turn_seconds=3600), []
    while True:
        ok(match.say(len(seen) % 2, "Hm"), 201)
        seen.append({who: match.view(who, events_after=0) for who in (0, 1, None)})
        if not (awaited := seen[-1][None]["waiting_for"]):
            break
        if len(seen) == 4:
            match.age(redis, 3600)
            match.view()
        else:
            moves = match.moves(awaited[0])
            match.move(awaited[0], next((move for move in moves if move["action"] == "claim"), moves[0]))

    only_live = dict.fromkeys(("version", "deadline", "expires_at"))
    for at, views in enumerate(seen):
        for who, view in views.items():
            assert match.get(None, "/replay", at=at, seat=who, events_after=0) | only_live == view | only_live
    scores = [[seat["score"] for seat in views[None]["seats"]] for views in seen]
    assert match.get(None, "/scores")["scores"] == scores
    assert any(map(any, scores))
    assert match.get(None, "/replay")["result"] == match.view()["result"]
    refused(match.send(None, "GET", "/replay", at=len(seen)), "invalid", "at")
    refused(match.send(None, "GET", "/replay", seat=2), "invalid", "seat")


def test_a_finished_game_is_replayed_once_and_can_be_cached(line, redis, app_with):
    match, client = Match(line, max_rounds=2), app_with().test_client()
    match.finish()
    assert client.get(f"{match.path}/scores").headers["Cache-Control"] == "public, max-age=300"
    redis.config_resetstat()
    for path in ("/scores", "/replay?at=1", "/replay?at=3"):
        known = {"If-None-Match": client.get(match.path + path).headers["ETag"]}
        assert client.get(match.path + path, headers=known).status_code == 304
    assert "cmdstat_lrange" not in redis.info("commandstats")
    assert client.get(f"{match.path}/replay?at=2", headers=known).status_code == 200

    private = Match(line, private=True)
    ok(private.resign(0))
    assert private.send(0, "GET", "/scores").headers["Cache-Control"] == "private, max-age=300"


@pytest.mark.parametrize(("edition", "rules_version"), [("standard", 1), ("standard-v2", 2)])
def test_each_built_in_edition_is_served_and_its_games_keep_its_rules(line, edition, rules_version):
    match = Match(line, edition=edition, max_rounds=1)
    match.finish()
    assert match.get(None, "/edition") == ok(line.send("GET", f"/v1/editions/{edition}"))
    record = load_record(match.send(None, "GET", "/record").content)
    assert record.rules_version == verify(record).rules_version == rules_version
