"""The routes of accounts and the inbox."""

from tests.support.accounts import Member, once
from tests.support.waiting import wait_until


def twin_requests(match):
    member, password = Member(match.line), "analytical engine"
    member.ask("PATCH", "/v1/me", {"password": password})
    own = {"token": member.key}
    requests = {
        "register": {"body": {"name": f"{member.name}-2"}, "headers": once()},
        "log_in": {"body": {"name": member.name, "password": "wrong"}},
        "get_me": own,
        "change_me": own | {"body": {}},
        "list_keys": own,
        "create_key": own | {"headers": once()},
        "get_account": {"values": {"name": member.name}},
        "get_inbox": own,
        "list_blocks": own,
    }
    return {name: lambda viewer, request=request: dict(request) for name, request in requests.items()}


def generated_requests(line):
    member, other, leaver = Member(line), Member(line), Member(line)
    game = member.create(reserved=[member.name])
    member.start(other)
    return {
        "^/v1/me/games": ({"id": game}, member.key),
        "^/v1/me/keys": ({"id": member.ask("POST", "/v1/me/keys", {})["id"]}, member.key),
        "^/v1/me/blocks": ({"name": other.name}, member.key),
        "^/v1/me$": ({}, leaver.key),
        "^/v1/(accounts|login)": ({"name": other.name}, other.key),
    }


def crash_round(line):
    ada, bob = Member(line), Member(line)
    ada.ask("POST", "/v1/me/keys", {"label": "second"}, headers=once())
    assert [key["label"] for key in ada.ask("GET", "/v1/me/keys")["keys"]] == ["register", "second"]
    ada.ask("PATCH", "/v1/me", dict.fromkeys(("password", "current_password"), "analytical engine"))
    login = {"name": ada.name, "password": "analytical engine"}
    ada.key = line.ask("POST", "/v1/login", login, headers=once()).json()["key"]
    path, proof = f"/v1/me/keys/{ada.registered['key_id']}", {"current_password": login["password"]}
    line.ask("DELETE", path, proof, token=ada.key, once_done=404)
    assert [key["label"] for key in ada.ask("GET", "/v1/me/keys")["keys"]] == ["login"]
    ada.ask("PUT", f"/v1/me/blocks/{bob.name}")
    ada.ask("DELETE", f"/v1/me/blocks/{bob.name}")
    game = ada.create(reserved=[bob.name])
    assert [(one["id"], one["invited"]) for one in bob.inbox()["games"]] == [(game, True)]
    for member in (ada, bob):
        member.join(game)
        assert member.games() == [game]
    ada.move(game)
    assert [member.inbox()["games"][0]["your_turn"] for member in (ada, bob)] == [False, True]
    bob.resign(game)
    bob.ask("DELETE", f"/v1/me/games/{game}")
    assert (ada.games(status="finished"), bob.games()) == ([game], [])

    invitation = ada.create(reserved=[bob.name])
    line.ask("DELETE", "/v1/me", token=bob.key, once_done=401)
    wait_until(lambda: not ada.ask("GET", f"/v1/games/{invitation}")["reserved"], "the worker to decline it")
