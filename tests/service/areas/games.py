"""The routes of games and editions."""

from random import Random

from tests.service.match import HOST, Match, new_key, ok
from tests.support.table import Table


def twin_requests(match):
    chance = Random(0)
    return {
        "create_game": lambda viewer: {"body": match.options, "headers": match.key},
        "get_edition": lambda viewer: {"values": {"id": "frozen"}},
        "replace_token": lambda viewer: {"values": {"seat": viewer or 0}, "headers": new_key()},
        "take_back": lambda viewer: {"body": {"version": match.view()["version"]}},
        "get_choices": lambda viewer: {
            "picks": chance.choice([None, "place-influence", "discard", "move-agents"])
        },
    }


def generated_requests(line):
    playing = Match(line, 3, interrupts="orders", takebacks=True)
    waiting, finished = Match(line, 5, seated=1), Match(line, bots=["random"])
    playing.deploy()
    ok(finished.resign(0))
    games = {
        "^/v1/games/.*/(record|replay|scores|rematch)$": (finished, 0),
        "^/v1/games/.*/(seats|bots|invitations)": (waiting, HOST),
        "^/v1/games/.*/resignation$": (Match(line, 3), 1),
        "^/v1/games/.*/abort$": (Match(line), HOST),
        "^/v1/games/[^/]*$": (playing, HOST),
        "^/v1/games/.*/(actions|view|events|messages|edition|choices|preview|orders|takeback)": (playing, 0),
    }
    return {paths: ({"id": match.id, "seat": 1}, match.tokens[who]) for paths, (match, who) in games.items()}


def crash_round(line):
    table = Table([line], 2, takebacks=True, interrupts="orders")
    table.tokens[0] = table.ask(0, "POST", "/seats/0/token", headers=new_key()).json()["token"]
    orders = table.ask(1, "PUT", "/orders", {"interrupt_with": ["ravachol"]}).json()
    seat = table.play(until=lambda view: view.turn).turn.seat
    step = table.ask(seat, "GET", "/choices", picks="pass").json()
    moved = table.move(seat, table.ask(seat, "POST", "/preview", step["move"]).json()["move"])
    table.ask(seat, "POST", "/takeback", {"version": moved.version})
    assert table.ask(1, "GET", "/orders").json() == orders
    line.ask("POST", f"{table.path}/abort", token=table.created["host_token"])
    rematches = [table.ask(seat, "POST", "/rematch").json() for seat in (0, 1)]

    events = table.ask(0, "GET", "/events").json()["events"]
    assert [event["type"] for event in events[-4:]] == [
        "passed",
        "taken-back",
        "game-ended",
        "rematch-offered",
    ]
    for seat, rematch in enumerate(rematches):
        summary = line.ask("GET", f"/v1/games/{rematches[0]['id']}", token=rematch["token"]).json()
        assert summary["your_seat"] == seat
