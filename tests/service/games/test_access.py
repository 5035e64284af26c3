"""Tokens, invites and private games."""

import pytest

from tests.service.match import HOST, Match, ok, refused
from tests.service.routes import ROUTES

OF_A_GAME = {name: route for name, route in ROUTES.items() if route.role}


def call(match, operation, **credentials):
    path = operation.path.format(id=match.id, seat=0)
    return match.line.send(operation.method, path, operation.example, **credentials)


def test_a_wrong_token_is_401_on_every_route_and_never_a_spectator(line, redis):
    match, other = Match(line), Match(line)
    before = match.stored(redis)
    for operation in OF_A_GAME.values():
        for token in (other.tokens[0], other.tokens[HOST], match.tokens[0].upper()):
            reply = call(match, operation, token=token)
            refused(reply, "unauthorized")
            assert reply.headers["WWW-Authenticate"] == "Bearer"
    assert match.stored(redis) == before


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", "Basic {}", "{}", "Bearer {} more", "Bearer é"])
def test_so_is_a_badly_written_header(line, header):
    match = Match(line)
    headers = {"Authorization": header.format(match.tokens[0])}
    refused(match.send(None, "GET", "/view", headers=headers), "unauthorized")


def test_the_scheme_may_be_in_any_case(line):
    match = Match(line)
    assert match.view(None, headers={"Authorization": f"bearer  {match.tokens[1]}"})["you"]["seat"] == 1


def test_each_route_that_needs_a_role_refuses_the_others(line):
    match = Match(line, private=True)
    for operation in OF_A_GAME.values():
        if operation.role != "anyone":
            wrong = match.tokens[HOST if operation.role == "seat" else 1]
            refused(call(match, operation, token=wrong), "forbidden")
            refused(call(match, operation, headers=match.invite), "unauthorized")


def test_the_host_sees_only_what_a_spectator_does(line):
    match = Match(line)
    assert match.view(HOST, events_after=0) == match.view(None, events_after=0)
    assert match.view(HOST)["you"] is None


def test_every_route_of_a_private_game_needs_a_token_or_its_invite(line):
    match, other = Match(line, private=True, max_rounds=1), Match(line, private=True)
    match.finish()
    ok(match.send(0, "POST", "/review"), 202)
    for operation in OF_A_GAME.values():
        for headers in ({}, other.invite, {"Emerald-Invite": match.tokens[0]}):
            refused(call(match, operation, headers=headers), "unauthorized")
        refused(call(match, operation, token=match.created["invite"]), "unauthorized")
        if operation.method == "GET" and operation.role == "anyone":
            watched = ok(call(match, operation, headers=match.invite))
            hosted = ok(call(match, operation, token=match.tokens[HOST]))
            assert {field for field in hosted if hosted[field] != watched.get(field)} <= {"invite", "is_host"}
            assert match.created["invite"] not in str(watched)
            ok(call(match, operation, token=match.tokens[0]))


def test_redis_holds_no_token_invite_or_idempotency_key(line, redis):
    match = Match(line, private=True)
    ok(match.say(0, "Hello", headers=match.key), 201)
    everything = str((redis.keys("*"), match.stored(redis)))
    for secret in filter(None, (*match.tokens.values(), *match.invite.values(), *match.key.values())):
        assert secret not in everything


@pytest.mark.parametrize("id", ["aaaaaaaaaaaa", "index", "%7Bindex%7D", "*", "%00", "é", "x" * 3000])
def test_an_unknown_game_is_404_whatever_its_id(line, id):
    refused(line.send("GET", f"/v1/games/{id}/view"), "not-found")
