"""The routes of ratings, the queue and tournaments."""

from tests.support.accounts import Member, once
from tests.support.tournaments import Event
from tests.support.waiting import wait_until


def twin_requests(match):
    event = Event(match.line, 1)
    own = {"token": event.organiser.key}
    in_it = own | {"values": {"id": event.id}}
    requests = {
        "create_tournament": own | {"headers": once()},
        "get_tournament": in_it,
        "get_rounds": in_it,
        "enter_tournament": in_it | {"body": {}},
        "get_rating_history": {"values": {"name": event.organiser.name}},
        "get_queue": own,
        "leave_queue": own,
    }
    return {name: lambda viewer, request=request: dict(request) for name, request in requests.items()}


def generated_requests(line):
    event = Event(line, 3)
    return {
        "^/v1/tournaments": ({"id": event.id, "name": event.members[0].name}, event.organiser.key),
        "^/v1/(queue|leaderboard|bots)": ({}, Member(line).key),
    }


def crash_round(line):
    event = Event(line, 4, rated=True)
    leaver = event.members.pop()
    line.ask("DELETE", f"{event.path}/entrants/{leaver.name}", token=leaver.key, once_done=404)
    event.start()

    def has_ended():
        event.let_the_first_entered_win()
        return event.read()["status"] == "finished"

    def rated_games():
        pools = [line.ask("GET", f"/v1/accounts/{one.name}").json()["ratings"] for one in event.members]
        return [(pool["games"], pool["wins"]) for own in pools for pool in own]

    wait_until(has_ended, "the tournament to end")
    assert [row["points"] for row in event.read()["standings"]] == [2, 1, 0]
    assert [len(member.games()) for member in event.members] == [2, 2, 2]
    wait_until(lambda: rated_games() == [(2, 2), (2, 1), (2, 0)], "each game to be rated once")

    pair, clock = event.members[:2], 1000 + int(event.id.encode().hex(), 16) % 10**6  # A pool of their own.
    for member in pair:
        member.ask("POST", "/v1/queue", {"players": 2, "turn_seconds": clock}, headers=once())
    game = wait_until(lambda: pair[0].ask("GET", "/v1/queue")["game"], "the queue to seat them")
    assert [member.games(status="playing") for member in pair] == [[game], [game]]
    pair[0].ask("DELETE", "/v1/queue")
    assert pair[0].ask("GET", "/v1/queue")["game"] is None
