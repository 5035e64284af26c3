"""Hints, reviews and practice games."""

import msgspec
import pytest
from msgspec.structs import replace

from emerald_engine import coach
from emerald_engine.bots import BUILT_IN
from emerald_engine.record import load_record, verify
from emerald_engine.words.language import language
from emerald_service.games import coaching
from emerald_service.games.autoplay import let_bots_answer
from emerald_service.games.transaction import GameTransaction
from emerald_service.store.reviews import REVIEW_JOB
from emerald_service.worker import reviews
from tests.service.match import HOST, Match, account, new_key, ok, refused
from tests.service.scripts import match_at


def finished(line, **options):
    """A few moves each, after which seat 0 resigns."""
    match = Match(line, **options)
    match.deploy()
    match.move(0, {"action": "pass"})
    match.move(0)
    ok(match.resign(0))
    return match


@pytest.mark.parametrize(
    ("options", "has_hints"),
    [
        ({"players": 3, "bots": ["beginner", "expert"]}, True),
        ({"bots": ["beginner"], "hints": False}, False),
        ({"players": 3, "bots": ["beginner"]}, False),
        ({"hints": True}, True),
    ],
)
def test_only_a_lone_player_has_hints_unless_the_game_says_otherwise(line, options, has_hints):
    match = Match(line, **options)
    assert match.get(None)["hints"] is has_hints
    if has_hints:
        assert match.get(0, "/hint")["moves"]
    else:
        refused(match.send(0, "GET", "/hint"), "forbidden")


def test_the_default_follows_who_sits_down(line):
    match = Match(line, 3, seated=0, bots=["random", "random"])
    assert match.get(None)["hints"]
    ok(match.send(HOST, "DELETE", "/seats/2"), 204)
    assert not match.get(None)["hints"]
    ok(match.send(HOST, "POST", "/bots", {"bot": "expert"}), 201)
    assert match.get(None)["hints"]


def test_a_rated_game_never_has_hints(line):
    options = {"players": 2, "bots": ["beginner"], "rated": True, "turn_seconds": 60}
    key = account(line, "Ada")
    refused(line.send("POST", "/v1/games", options | {"hints": True}, token=key), "invalid", "hints")
    assert not ok(line.send("POST", "/v1/games", options, token=key), 201)["hints"]


def test_a_hint_is_for_the_awaited_seat_and_can_be_posted_as_it_is(line):
    match = Match(line, hints=True)
    view = match.deploy()
    refused(match.send(1, "GET", "/hint"), "not-your-turn")
    refused(match.send(None, "GET", "/hint"), "unauthorized")
    hint = match.get(0, "/hint")
    chances = [advice["chance"] for advice in hint["moves"]]
    assert chances == sorted(chances, reverse=True) and all(advice["why"] for advice in hint["moves"])
    assert hint["prompt_id"] == match.view(0)["prompt"]["id"]
    assert match.move(0, hint["moves"][0]["move"])["version"] > view["version"]


def test_hints_past_the_limit_are_refused_without_being_worked_out(line, app_with, redis, monkeypatch):
    match, client = Match(line, hints=True), app_with(hints_per_second=1).test_client()
    headers = {"Authorization": f"Bearer {match.tokens[0]}"}
    assert client.get(f"{match.path}/hint", headers=headers).status_code == 200
    redis.set("emerald:pace:hints:127.0.0.1", 10**17)  # As if its turns were booked for ages.
    monkeypatch.delattr(coach, "hint")
    assert client.get(f"{match.path}/hint", headers=headers).json["code"] == "rate-limited"


def test_a_game_is_reviewed_once_and_the_review_is_kept_with_it(line, services, redis, monkeypatch):
    refused(Match(line).send(None, "POST", "/review"), "not-finished")
    match = finished(line)
    refused(match.send(None, "GET", "/review"), "not-found")
    for who in (0, 1, None):
        assert ok(match.send(who, "POST", "/review"), 202) == {"status": "waiting", "seats": []}
    assert match.get(None, "/review", wait=0.1)["status"] == "waiting"

    [job] = services.jobs.take("test", {REVIEW_JOB: 9}, 60)
    monkeypatch.setattr(reviews._processes, "run", lambda function, record: function(record))
    reviews.review_game(services, job)
    record = load_record(match.send(None, "GET", "/record").content)
    seats = msgspec.json.decode(msgspec.json.encode([coach.review(record, seat) for seat in (0, 1)]))
    assert match.get(None, "/review") == {"status": "ready", "seats": seats}

    monkeypatch.delattr(coach, "review")
    monkeypatch.setattr(coach, "reword", lambda record, kept: replace(kept, decisions=[]))
    with language("pl"):
        reworded = coaching.review(GameTransaction.open(services, match.id), "here", wait=0)
    assert [one.decisions for one in reworded.seats] == [[], []]
    reviews.review_game(services, job)
    assert services.games.pack(services.games.load(match.id)) and len(match.keys(redis)) == 1
    assert match.get(None, "/review")["seats"] == seats
    ok(match.say(0, "Well played."), 201)
    assert ok(match.send(1, "POST", "/review"), 202)["seats"] == seats
    ok(match.send(HOST, "DELETE"), 204)
    services.reviews.save(match.id, [])
    assert match.keys(redis) == []


def test_a_full_queue_refuses_whoever_filled_it_and_not_the_next_person(line, app_with):
    client = app_with(max_review_backlog=2).test_client()
    paths = [f"{finished(line).path}/review" for _ in range(3)]
    assert [client.post(path).status_code for path in paths] == [202, 202, 429]
    assert client.get(paths[2]).status_code == 404
    assert client.post(paths[2], environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 202


def test_practice_goes_on_from_the_very_position(line):
    old = finished(line)
    key, wanted = new_key(), {"at": 3, "seat": 0}
    made = ok(old.send(0, "POST", "/practice", wanted, headers=key), 201)
    assert ok(old.send(0, "POST", "/practice", wanted, headers=key), 201) == made
    refused(old.send(0, "POST", "/practice", wanted | {"at": 2}, headers=key), "invalid", "Idempotency-Key")

    def send(method, route="", body=None):
        return line.ask(method, f"/v1/games/{made['id']}{route}", body, token=made["token"])

    summary, view, then = send("GET").json(), send("GET", "/view").json(), old.get(0, "/replay", **wanted)
    assert [summary[field] for field in ("private", "rated", "rigged", "hints")] == [True, False, True, True]
    assert [(seat["name"], seat["bot"]) for seat in view["seats"]] == [
        ("Player 0", None),
        ("Dr Armitage", "expert"),
    ]
    assert all(view[part] == then[part] for part in ("you", "turn", "cities", "agents", "supplies"))

    assert send("POST", "/actions", view["prompt"]["moves"][-1]).json()["round"] == 2
    send("POST", "/resignation")
    record = load_record(send("GET", "/record").content)
    verify(record)
    assert record.moves[:3] == load_record(old.send(0, "GET", "/record").content).moves[:3]
    assert send("GET", "/replay?at=3&seat=0").json()["you"] == then["you"]


def test_practice_needs_a_seat_that_could_still_play(line):
    match = finished(line, players=3)
    refused(match.send(0, "POST", "/practice", {"at": 0, "seat": 0}), "not-finished")
    ok(match.resign(1))
    moves = [entry["move"]["action"] for entry in match.get(0, "/record")["moves"]]
    resigned = moves.index("resign") + 1
    for at, seat, field in [(0, 3, "seat"), (len(moves), 2, "at"), (resigned, 0, "at")]:
        refused(match.send(0, "POST", "/practice", {"at": at, "seat": seat}), "invalid", field)
    made = ok(match.send(None, "POST", "/practice", {"at": resigned, "seat": 2, "bot": "random"}), 201)
    seats = line.ask("GET", f"/v1/games/{made['id']}", token=made["token"]).json()["seats"]
    assert [(seat["bot"], seat["resigned"]) for seat in seats] == [
        ("random", True),
        ("random", False),
        (None, False),
    ]


@pytest.mark.parametrize("kind", ["interrupt", "keep-agent"])
@pytest.mark.parametrize("bot", ["expert", "search"])
def test_a_slow_bot_does_not_think_where_a_pause_would_tell(line, services, monkeypatch, bot, kind):
    tx = GameTransaction.open(services, match_at(line, kind).id)
    tx.meta.seat(seat := tx.meta.waiting_for[0]).bot = bot
    monkeypatch.delitem(BUILT_IN, bot)
    assert tx.loaded._thinker() is None
    assert let_bots_answer(services, tx.loaded, 1) == 1
    assert [(one.seat, one.by) for one in tx.loaded.changes.moves] == [(seat, "bot")]
