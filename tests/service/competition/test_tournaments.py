from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from emerald_service.competition import counting, rounds
from emerald_service.store.accounts import account_key
from emerald_service.store.jobs import Job
from emerald_service.worker.closed_accounts import clear_up
from emerald_service.worker.competition import advance_tournament
from emerald_service.worker.games import open_game
from tests.support.accounts import Member, once
from tests.support.tournaments import Event


def settle(services, event):
    """Do as the worker would, until nothing changes."""
    revision = None
    while (stored := services.tournaments.load(event.id)).status == "playing" and stored.revision != revision:
        revision = stored.revision
        rounds.advance(services, stored)
    return event.read()


def play_out(services, event):
    while settle(services, event)["status"] == "playing":
        event.let_the_first_entered_win()
    return event.read()


def time_out_all(services, event, run_out):
    """Nobody turns up for any game."""
    while (shown := settle(services, event))["status"] == "playing":
        for game in shown["games"]:
            counting.count_game(services, run_out(game))
    return shown


def figures(shown, *fields):
    return [tuple(row[field] for field in fields) for row in shown["standings"]]


def withdraw(event, member, by=None):
    (by or member).ask("DELETE", f"{event.path}/entrants/{member.name}")


def test_a_round_robin_has_everyone_meet_once_with_seats_and_first_turns_shared(line, services):
    event = Event(line, 5).start()
    done = play_out(services, event)
    assert [(row["entrant"], row["points"], row["games"]) for row in done["standings"]] == [
        (member.name, 4 - at, 4) for at, member in enumerate(event.members)
    ]
    views = [line.ask("GET", f"/v1/games/{game}/view").json() for game in done["games"]]
    tables = [[seat["account"] for seat in view["seats"]] for view in views]
    names = sorted(member.name for member in event.members)
    assert sorted(tuple(sorted(table)) for table in tables) == list(combinations(names, 2))
    first = Counter(table[view["first_seat"]] for table, view in zip(tables, views, strict=True))
    assert first == dict.fromkeys(names, 2)
    assert len({view["seed_hash"] for view in views} - {None}) == 10
    assert (done["round"], done["total_rounds"]) == (5, 5)


def test_a_swiss_gives_each_bye_to_someone_new_and_a_share_of_a_point(line, services):
    done = play_out(services, Event(line, 7, format="swiss", players=3, rounds=4).start())
    assert len(done["games"]) == 8
    assert sorted(row["byes"] for row in done["standings"]) == [0, 0, 0, 1, 1, 1, 1]
    assert sum(row["points"] for row in done["standings"]) == pytest.approx(8 + 4 / 3, abs=0.001)


def test_the_rounds_show_tables_results_and_byes_under_the_names_of_the_seats(line, services):
    event = Event(line, 2, format="swiss", rounds=2)
    event.organiser.ask("POST", f"{event.path}/entrants", {"bot": "random"})
    done = settle(services, event.start())
    [first] = line.ask("GET", f"{event.path}/rounds").json()["rounds"]
    [table] = first["tables"]
    seats = line.ask("GET", f"/v1/games/{table['game']}").json()["seats"]
    assert table["entrants"] == [seat["name"] for seat in seats]
    assert sorted(table["entrants"] + first["byes"]) == sorted(row["entrant"] for row in done["standings"])
    assert (table["ended"], table["winners"]) == (False, [])

    loser = next(one for one in event.members if one.name in table["entrants"])
    loser.resign(table["game"])
    settle(services, event)
    first, second = line.ask("GET", f"{event.path}/rounds").json()["rounds"]
    [table] = first["tables"]
    assert (table["ended"], table["forfeits"], len(table["winners"])) == (True, [loser.name], 1)
    for table in (*first["tables"], *second["tables"]):
        seats = line.ask("GET", f"/v1/games/{table['game']}").json()["seats"]
        assert table["entrants"] == [seat["name"] for seat in seats]


def test_a_round_robin_can_be_played_twice_over_at_a_smaller_table(line, services):
    event = Event(line, 2, players=4, rounds=2, rated=True).start()
    assert [row["points"] for row in play_out(services, event)["standings"]] == [2, 0]
    games = event.members[0].inbox()["games"]
    assert [(game["tournament"], game["rated"], game["players"]) for game in games] == [
        (event.id, True, 2)
    ] * 2
    assert {game["your_seat"] for game in games} == {0, 1}


def test_no_shows_lose_on_time_and_between_two_of_them_nobody_wins(line, services, run_out):
    event = Event(line, 2)
    event.organiser.ask("POST", f"{event.path}/entrants", {"bot": "random"})
    done = time_out_all(services, event.start(), run_out)
    assert figures(done, "bot", "points", "forfeits", "losses_on_time") == [
        ("random", 2, 0, 0),
        (None, 0, 2, 2),
        (None, 0, 2, 2),
    ]


def test_a_bot_that_only_fails_scores_nothing_even_against_another(line, services):
    event = Event(line, 2).start()
    [game] = settle(services, event)["games"]
    while not (view := event.members[0].view(game))["result"]:
        member = next(one for one in event.members if one.view(game)["prompt"])
        body = {"prompt_id": member.view(game)["prompt"]["id"]}
        assert member.ask("POST", f"/v1/games/{game}/timeout", body)["version"] == view["version"] + 1
        assert member.ask("POST", f"/v1/games/{game}/timeout", body)["version"] == view["version"] + 1
    assert figures(settle(services, event), "points", "forfeits") == [(0, 1), (0, 1)]


def test_a_worker_that_dies_after_making_the_games_leaves_none_doubled(line, services, monkeypatch):
    event = Event(line, 4).start()
    rounds.advance(services, services.tournaments.load(event.id))
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(services.tournaments, "commit", None)
        rounds.advance(services, services.tournaments.load(event.id))
    games = settle(services, event)["games"]
    assert sorted(game for member in event.members for game in member.games()) == sorted(games * 2)


def test_it_ends_although_a_game_is_deleted_or_an_entrant_has_no_room(line, services, as_operator):
    event = Event(line, 3)
    for _ in range(3):
        event.members[0].start(bots=["random"])
    [game] = settle(services, event.start())["games"]
    as_operator("DELETE", f"/v1/games/{game}")
    done = settle(services, event)
    assert done["status"] == "finished"
    assert [(row["points"], row["forfeits"]) for row in done["standings"]] == [(1, 0), (1, 0), (0, 2)]


def test_a_closed_account_is_paired_no_more_and_is_listed_nowhere(line, services, idle_house):
    event = Event(line, 2)
    gone = event.members[0]
    gone.start(bots=["random"])
    gone.ask("DELETE", "/v1/me")
    clear_up(services, Job("closed-account", gone.id, 0, b""))
    done = settle(services, event.start())
    assert figures(done, "points", "walkovers", "games", "left") == [(1, 1, 0, False), (0, 0, 0, True)]
    assert idle_house[0].client.keys(f"*{gone.id}*") == [account_key(gone.id).encode()]


@pytest.mark.parametrize("format", ["round-robin", "swiss"])
def test_at_a_table_of_four_the_other_three_play_when_one_account_is_closed(line, services, format):
    event = Event(line, 4, players=4, format=format, rounds=1).start()
    event.members.pop(1).ask("DELETE", "/v1/me")
    done = play_out(services, event)
    dealt = len(done["games"])
    assert {line.ask("GET", f"/v1/games/{game}").json()["players"] for game in done["games"]} == {3}
    assert sorted(figures(done, "left", "games")) == [(False, dealt)] * 3 + [(True, 0)]


def test_an_entrant_with_no_room_forfeits_and_the_rest_of_the_table_play(line, services):
    event = Event(line, 3, players=3, format="swiss", rounds=1)
    full = event.members.pop()
    for _ in range(3):
        full.start(bots=["random"])
    done = play_out(services, event.start())
    assert (
        figures(done, "points", "games") == [(1, 1), (0, 1), (0, 0)] and done["standings"][2]["forfeits"] == 1
    )


def test_whoever_leaves_or_is_removed_keeps_their_results_and_is_paired_no_more(line, services):
    event = Event(line, 4, format="swiss", rounds=3).start()
    settle(services, event)
    first, second, *others = event.members
    for _ in range(2):
        withdraw(event, first)
    withdraw(event, second, by=event.organiser)
    done = play_out(services, event)
    assert {row["entrant"]: (row["games"], row["left"]) for row in done["standings"]} == {
        first.name: (1, True),
        second.name: (1, True),
    } | {one.name: (3, False) for one in others}
    assert others[0].send("DELETE", f"{event.path}/entrants/{others[0].name}").json()["code"] == "game-over"


def test_a_swiss_ends_when_fewer_than_two_are_left(line, services):
    event = Event(line, 2, format="swiss", rounds=5).start()
    withdraw(event, event.members[0])
    assert (settle(services, event)["status"], event.read()["games"]) == ("finished", [])


def test_a_game_that_was_dealt_as_someone_left_keeps_its_seats(line, services):
    event = Event(line, 3, players=3, format="swiss", rounds=1).start()
    rounds.advance(services, services.tournaments.load(event.id))
    overtaken = services.tournaments.load(event.id)
    withdraw(event, event.members[0])
    rounds.advance(services, overtaken)
    assert figures(play_out(services, event), "entrant", "points", "games")[0] == (
        event.members[0].name,
        1,
        1,
    )


@pytest.mark.parametrize(("rated", "status"), [(False, "finished"), (True, "playing")])
def test_stopping_keeps_the_standings_and_calls_off_all_but_rated_games(line, services, rated, status):
    event = Event(line, 3, rated=rated)
    assert event.organiser.send("POST", f"{event.path}/stop").json()["code"] == "not-started"
    started = event.organiser.ask("POST", f"{event.path}/start")
    assert (started["round"], started["total_rounds"]) == (1, 3)
    settle(services, event)
    event.let_the_first_entered_win()
    before = settle(services, event)
    assert event.members[0].send("POST", f"{event.path}/stop").json()["code"] == "forbidden"
    for _ in range(2):
        stopped = event.organiser.ask("POST", f"{event.path}/stop")
        assert advance_tournament(services, Job("tournament", event.id, 0, b"")) is None
    assert event.read() == stopped == before | {"status": "finished", "stopped": True}
    assert line.ask("GET", f"/v1/games/{stopped['games'][-1]}").json()["status"] == status


def test_a_private_one_is_unlisted_and_only_its_organiser_is_shown_the_invite(line):
    event, (ada, bob) = Event(line, 0, private=True), (Member(line), Member(line))
    shown, entrants = event.read(), f"{event.path}/entrants"
    invite = shown["invite"]
    assert shown["url"].endswith(f"{event.id}#invite={invite}")
    assert line.ask("GET", "/v1/tournaments").json()["tournaments"] == []
    for wrong in ({}, {"invite": "é"}, {"invite": Event(line, 0, private=True).read()["invite"]}):
        assert ada.send("POST", entrants, wrong).json()["code"] == "forbidden"
    replies = [
        ada.send("POST", entrants, {"invite": invite}),
        bob.send("POST", entrants, {}, headers={"Emerald-Invite": invite}),
        ada.send("POST", entrants, {}),
        ada.send("GET", event.path),
        line.send("GET", event.path),
    ]
    assert all(reply.ok and invite not in reply.text for reply in replies)
    assert event.organiser.ask("POST", entrants, {})["entrants"] == 3


@pytest.mark.parametrize("private", [True, False])
def test_the_games_of_a_private_one_are_found_only_through_it(line, services, private):
    event = Event(line, 2, private=private, rated=True).start()
    shown = play_out(services, event)
    (game,), name = shown["games"], shown["standings"][0]["entrant"]

    def listed(**query):
        return [one["id"] for one in line.ask("GET", "/v1/games", **query).json()["games"]]

    assert listed() == listed(account=name) == ([] if private else [game])
    assert listed(tournament=event.id) == [game]
    counting.count_game(services, open_game(services, game).meta)
    [entry] = line.ask("GET", f"/v1/accounts/{name}/history").json()["entries"]
    assert entry["game"] == (None if private else game)
    assert line.send("GET", f"/v1/games/{game}/record").ok


def test_it_goes_on_when_its_edition_is_no_longer_offered(line, services):
    event = Event(line, 2).start()
    del services.editions.offered["standard-v2"]
    assert len(settle(services, event)["games"]) == 1


def test_one_of_too_many_games_cannot_be_started(line):
    event = Event(line, 3, rounds=11)
    refusal = event.organiser.send("POST", f"{event.path}/start").json()
    assert "33 games, and the limit is 30" in refusal["detail"]
    assert Event(line, 3, rounds=11, format="swiss").start().read()["status"] == "playing"


def test_its_games_count_against_the_share_of_the_address_that_started_it(line, services):
    services.settings = replace(services.settings, max_live_games_per_address=1)
    event = Event(line, 4, format="swiss", rounds=1).start()
    assert len(settle(services, event)["games"]) == 1
    assert len(play_out(services, event)["games"]) == 2
    assert services.tournaments.load(event.id).address is None


def test_built_in_bots_are_seated_a_few_tables_at_a_time(line, services, monkeypatch):
    monkeypatch.setattr(rounds, "_BOT_TABLES_AT_ONCE", 1)
    event = Event(line, 0, format="swiss", rounds=1)
    for _ in range(4):
        event.organiser.ask("POST", f"{event.path}/entrants", {"bot": "search"})
    [game] = settle(services, event.start())["games"]
    services.games.delete(services.games.load(game).meta)
    assert len(settle(services, event)["games"]) == 2


def test_one_organisers_tournaments_of_search_do_not_hold_up_anothers(line, services):
    services.settings = replace(services.settings, max_search_backlog=2)
    greedy, modest = events = [Event(line, 0, format="swiss", rounds=1) for _ in range(2)]
    for event, bots in ((greedy, 6), (modest, 2)):
        for _ in range(bots):
            event.organiser.ask("POST", f"{event.path}/entrants", {"bot": "search"})
    assert [len(settle(services, event.start())["games"]) for event in events] == [2, 1]
    jobs = services.jobs.take("test", {"search-unattended": 2}, 60)
    assert [job.owner for job in jobs] == [greedy.organiser.id, modest.organiser.id]


@pytest.mark.parametrize("absent", [1, 2])
def test_only_the_first_game_that_an_entrant_never_turns_up_for_is_rated_for_them(
    line, services, run_out, absent
):
    event = Event(line, absent, players=absent + 1, format="swiss", rounds=3, rated=True)
    event.organiser.ask("POST", f"{event.path}/entrants", {"bot": "random"})
    assert time_out_all(services, event.start(), run_out)["standings"][0]["points"] == 3
    rows = line.ask("GET", "/v1/leaderboard", players=absent + 1).json()["rows"]
    assert [row["games"] for row in rows] == [1] * (absent + 1)


def test_the_others_at_a_table_are_rated_for_each_game_although_one_never_turns_up(line, services, run_out):
    event = Event(line, 3, players=3, format="swiss", rounds=2, rated=True).start()
    ada, bob, absent = event.members
    while (shown := settle(services, event))["status"] == "playing":
        game = shown["games"][-1]
        while not any(seat["resigned"] for seat in ada.view(game)["seats"]):
            awaited = next(one for one in event.members if one.view(game)["prompt"])
            run_out(game, 1) if awaited is absent else awaited.move(game)
        bob.resign(game)
        counting.count_game(services, open_game(services, game).meta)
    rows = line.ask("GET", "/v1/leaderboard", players=3).json()["rows"]
    assert {row["account"]: row["games"] for row in rows} == {ada.name: 2, bob.name: 2, absent.name: 1}


def test_each_request_can_be_sent_again(line):
    event, key = Event(line, 1), once()
    organiser, body = event.organiser, {"name": "Cup", "format": "swiss", "players": 2, "turn_seconds": 9}
    assert len({organiser.ask("POST", "/v1/tournaments", body, headers=key)["id"] for _ in range(2)}) == 1
    assert organiser.send("POST", "/v1/tournaments", body | {"players": 3}, headers=key).status_code == 422
    for headers in (key, key, once()):
        organiser.ask("POST", f"{event.path}/entrants", {"bot": "random"}, headers=headers)
    event.start().start()
    entered = event.members[0].ask("POST", f"{event.path}/entrants", {})
    assert [row["entrant"] for row in entered["standings"]] == [event.members[0].name, "Wiggins", "Pickman"]


def test_who_may_do_what(line, as_operator):
    event, stranger = Event(line, 7), Member(line)
    organiser, (ada, bob, *_) = event.organiser, event.members

    def code(member, method, path="", body=None):
        reply = member.send(method, event.path + path, body)
        return "ok" if reply.ok else reply.json()["code"]

    assert line.send("POST", f"{event.path}/entrants", {}).status_code == 401
    assert line.send("DELETE", event.path).status_code == 401
    assert code(stranger, "POST", "/entrants", {}) == "game-full"
    assert code(ada, "POST", "/entrants", {"bot": "random"}) == "forbidden"
    assert code(ada, "POST", "/start") == code(ada, "DELETE") == "forbidden"
    assert code(ada, "DELETE", f"/entrants/{bob.name}") == "forbidden"
    assert code(ada, "DELETE", f"/entrants/{ada.name.upper()}") == "ok"
    assert [code(organiser, "DELETE", f"/entrants/{bob.name}") for _ in range(2)] == ["ok", "not-found"]
    assert event.start().read()["entrants"] == 5
    assert code(stranger, "POST", "/entrants", {}) == code(organiser, "DELETE") == "already-started"
    as_operator("DELETE", event.path)
    assert code(stranger, "GET") == "not-found"

    event = Event(line, 1)
    assert code(event.organiser, "POST", "/start") == "invalid"
    assert code(event.organiser, "DELETE") == "ok"


def test_the_list_is_newest_first_in_pages_and_by_status(line):
    old, playing, deleted, new = Event(line, 0), Event(line, 2).start(), Event(line, 0), Event(line, 0)
    deleted.organiser.ask("DELETE", deleted.path)

    def listed(**query):
        page = line.ask("GET", "/v1/tournaments", **query).json()
        rest = listed(**query | {"cursor": page["next_cursor"]}) if page["next_cursor"] else []
        assert len(page["tournaments"]) <= query.get("limit", 20)
        return [one["id"] for one in page["tournaments"]] + rest

    assert listed() == listed(limit=1) == [new.id, playing.id, old.id]
    assert listed(status="open", limit=1) == [new.id, old.id]
