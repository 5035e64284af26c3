from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace
from openskill.models import BradleyTerryFull

from emerald_engine.record import load_record, verify
from emerald_protocol.ladder import ANCHORS
from emerald_service.competition import counting
from emerald_service.store.accounts import account_id
from emerald_service.store.models import AccountRef
from emerald_service.store.ratings import Pool, StoredRating, Update
from emerald_service.worker.games import open_game
from tests.support import release_1_1
from tests.support.accounts import Member
from tests.support.waiting import wait_until

RATED = {"rated": True, "turn_seconds": 600, "setup": None, "edition": "standard-v2"}


def count(services, game):
    counting.count_game(services, open_game(services, game).meta)


def board(line, **query):
    rows = line.ask("GET", "/v1/leaderboard", **query).json()["rows"]
    return [(row["account"], row["games"], row["wins"]) for row in rows]


def play_until(round, game, *members):
    """Until that round has begun, and everyone has a city."""
    while not (view := members[0].view(game))["result"]:
        awaited = next(one for one in members if one.name == view["seats"][view["waiting_for"][0]]["account"])
        if view["round"] >= round and awaited.view(game)["prompt"]["kind"] != "start-city":
            break
        awaited.move(game)
    return game


def beat(winner, loser, round=1, **options):
    """The loser resigns as that round begins. In round 1 both have only chosen their cities."""
    game = play_until(round, winner.start(loser, **RATED | options), winner, loser)
    loser.resign(game)
    return game


def rating_of(line, member):
    [pool] = line.ask("GET", f"/v1/accounts/{member.name}").json()["ratings"]
    return pool


def store(services, player, value, results=0):
    stored = StoredRating(player, value, value + 9, 3, 20, 10, results)
    assert services.ratings.count(Pool("standard-v2", 2), "", [Update(None, stored)])


def test_a_win_moves_both_ratings_as_openskill_does(line, services):
    ada, bob = Member(line), Member(line, kind="bot")
    count(services, beat(ada, bob, round=4))
    model = BradleyTerryFull()
    expected = [team[0] for team in model.rate([[model.rating()], [model.rating()]], ranks=[0, 1])]

    rows = line.ask("GET", "/v1/leaderboard").json()["rows"]
    assert [(row["account"], row["kind"]) for row in rows] == [(ada.name, "person"), (bob.name, "bot")]
    for row, rating in zip(rows, expected, strict=True):
        figures = (rating.mu, rating.sigma, rating.ordinal())
        assert (row["mu"], row["sigma"], row["rating"]) == pytest.approx(figures, abs=0.001)
    [pool] = line.ask("GET", f"/v1/accounts/{ada.name}").json()["ratings"]
    assert (pool["edition"], pool["players"], pool["mu"]) == ("standard-v2", 2, rows[0]["mu"])
    assert board(line, kind="bot") == [(bob.name, 1, 0)]
    assert board(line, edition="standard") == board(line, players=3) == []


def test_each_game_counts_once_however_many_workers_count_it_at_once(line, services):
    ada, bob = Member(line), Member(line)
    games = [beat(ada, bob) for _ in range(6)]
    with ThreadPoolExecutor(6) as workers:
        list(workers.map(lambda game: count(services, game), games * 4))
    assert board(line) == [(ada.name, 6, 6), (bob.name, 6, 0)]


def test_ratings_outlive_their_game(line, services, as_operator):
    ada, bob = Member(line), Member(line)
    game = beat(ada, bob)
    meta = open_game(services, game).meta
    counting.count_game(services, meta)
    as_operator("DELETE", f"/v1/games/{game}")
    counting.count_game(services, meta)
    assert board(line) == [(ada.name, 1, 1), (bob.name, 1, 0)]


def test_a_seat_that_resigned_ranks_below_the_weakest_bot_whatever_its_stand_in_did(line, services):
    ada = Member(line)
    game = ada.start(bots=["random", "heuristic"], max_rounds=8, **RATED)
    ada.resign(play_until(1, game, ada))
    wait_until(lambda: ada.view(game)["result"], "the bots to finish")
    count(services, game)
    rows = line.ask("GET", "/v1/leaderboard", players=3).json()["rows"]
    assert [(row["built_in"], row["games"]) for row in rows] == [(True, 1), (True, 1), (False, 1)]
    assert [row["rating"] for row in rows[:2]] == [ANCHORS["heuristic"], ANCHORS["random"]]
    assert rows[2]["rating"] < 0


def test_resigning_to_a_built_in_bot_again_and_again_does_not_lift_it(line, services):
    ada = Member(line)
    for _ in range(3):
        game = play_until(1, ada.start(bots=["random"], **RATED), ada)
        ada.resign(game)
        count(services, game)
    bot = line.ask("GET", "/v1/leaderboard").json()["rows"][0]
    assert (bot["account"], bot["rating"], bot["wins"]) == ("random", ANCHORS["random"], 3)


def test_an_unrated_or_unfinished_game_does_not_count(line, services):
    ada, bob = Member(line), Member(line)
    for game, is_pending in ((beat(ada, bob, rated=False), False), (ada.start(bob, **RATED), True)):
        count(services, game)
        assert line.ask("GET", f"/v1/games/{game}/ratings").json() == {"pending": is_pending, "changes": []}
    assert board(line) == []


@pytest.mark.parametrize("players", [2, 3])
def test_a_game_that_everyone_deserts_has_no_winner_in_its_result_or_its_ratings(
    line, services, run_out, players
):
    ada, *others = members = [Member(line) for _ in range(players)]
    game = play_until(1, ada.start(*others, **RATED), *members)
    assert run_out(game).result.winners == []
    count(services, game)
    assert board(line, players=players) == []


def test_resigning_is_a_loss_although_one_opponent_lost_on_time_and_the_other_has_missed_two(line, services):
    ada, bob, cy = members = [Member(line) for _ in range(3)]
    game = play_until(1, ada.start(bob, cy, **RATED), *members)
    for member in (bob, cy):
        member.resign(game)
    meta = open_game(services, game).meta
    meta.seat(0).timeouts, meta.seat(1).timeouts = 2, 3
    counting.count_game(services, meta)
    assert meta.result.winners == [0] and board(line, players=3)[0] == (ada.name, 1, 1)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("leaving_by", ["resignation", "timeout"])
def test_a_rated_game_is_called_off_if_someone_never_makes_a_first_move(
    line, services, run_out, players, leaving_by
):
    ada, *others = members = [Member(line) for _ in range(players)]
    game = ada.start(*others, **RATED)
    members[ada.view(game)["waiting_for"][0]].move(game)
    for _ in range(2):
        run_out(game, 1) if leaving_by == "timeout" else ada.resign(game)
    count(services, game)
    assert ada.view(game)["result"]["reason"] == "aborted" and board(line, players=players) == []


def test_an_empty_game_costs_the_loser_and_earns_the_winner_nothing(line, services):
    ada, bob = Member(line), Member(line)
    count(services, beat(ada, bob))
    assert rating_of(line, ada)["rating"] == 0 > rating_of(line, bob)["rating"]


def test_what_one_account_has_given_is_remembered_from_game_to_game(line, services):
    ada, bob = Member(line), Member(line)
    meta = open_game(services, beat(ada, bob, round=4)).meta
    for meta.created_at in range(30):  # Each counts as a new game.
        counting.count_game(services, meta)
    shown = rating_of(line, ada)
    assert (shown["games"], shown["provisional"]) == (30, True) and 4.5 < shown["rating"] <= 5


def test_a_rating_is_established_against_established_players(line, services):
    ada, bob = Member(line), Member(line)
    store(services, AccountRef(ada.id, ada.name, "person"), 12, results=9)
    store(services, AccountRef(bob.id, bob.name, "person"), 20, results=10)
    assert [row[0] for row in board(line)] == [bob.name, ada.name]
    count(services, beat(ada, bob, round=4))
    assert rating_of(line, ada)["provisional"] is False and len(board(line)) == 2


def test_provisional_rows_come_last_and_a_stored_bot_stands_at_its_anchor_on_any_page(line, services):
    for name, value, results in (("new", 46, 0), ("strong", 30, 10), ("weak", 2, 10), ("expert", 1, 0)):
        store(services, AccountRef(account_id(name), name, "person"), value, results)
    for bot in ("random", "heuristic"):
        store(services, AccountRef(account_id(bot), bot, "bot"), 50)
    rows, query = [], {"limit": 1}
    while query.get("cursor", "first"):
        page = line.ask("GET", "/v1/leaderboard", **query).json()
        rows, query["cursor"] = rows + page["rows"], page["next_cursor"]
    assert [(row["account"], row["rating"], row["provisional"], row["built_in"]) for row in rows] == [
        ("strong", 30, False, False),
        ("heuristic", ANCHORS["heuristic"], False, True),
        ("weak", 2, False, False),
        ("random", ANCHORS["random"], False, True),
        ("new", 46, True, False),
        ("expert", 1, True, False),  # An account from before there was a bot of that name.
    ]


def test_the_history_and_each_game_show_how_a_rating_changed(line, services):
    ada, bob = Member(line), Member(line)
    games, shown = [beat(ada, bob, round=4), beat(bob, ada), beat(ada, bob)], [0]
    assert line.ask("GET", f"/v1/games/{games[0]}/ratings").json()["pending"]
    for game, seat in zip(games, (0, 1, 0), strict=True):
        count(services, game)
        shown.append(rating_of(line, ada)["rating"])
        reply = line.ask("GET", f"/v1/games/{game}/ratings").json()
        assert not reply["pending"] and len(reply["changes"]) == 2
        assert reply["changes"][seat] == {
            "seat": seat,
            "before": shown[-2],
            "after": shown[-1],
            "provisional": True,
        }
    path = f"/v1/accounts/{ada.name}/history"
    first = line.ask("GET", path, limit=2).json()
    last = line.ask("GET", path, limit=2, cursor=first["next_cursor"]).json()
    entries = [(one["game"], one["rating"]) for one in first["entries"] + last["entries"]]
    assert (entries[::-1], last["next_cursor"]) == (list(zip(games, shown[1:], strict=True)), None)
    assert line.ask("GET", path, players=3).json() == {"entries": [], "next_cursor": None}
    assert line.send("GET", "/v1/accounts/nobody/history").status_code == 404


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/games", {"rated": True}),
        ("/v1/queue", {}),
        ("/v1/tournaments", {"rated": True, "name": "Cup", "format": "swiss"}),
    ],
)
def test_a_rated_clock_is_at_least_five_seconds(line, path, body):
    ada = Member(line)
    assert (
        ada.send("POST", path, body | {"players": 2, "turn_seconds": 4.9}).json()["field"] == "turn_seconds"
    )
    assert ada.send("POST", path, body | {"players": 2, "turn_seconds": 5}).ok


def test_a_game_cut_short_earns_nothing(line, services):
    ada = Member(line)
    game = ada.start(bots=["heuristic"], max_rounds=1, **RATED)
    while not ada.view(game)["result"]:
        ada.move(game)
    meta = open_game(services, game).meta
    meta.result = replace(meta.result, winners=(0,))
    counting.count_game(services, meta)
    rows = line.ask("GET", "/v1/leaderboard").json()["rows"]
    assert [(row["games"], row["rating"]) for row in rows] == [(1, ANCHORS["heuristic"]), (1, 0)]


def test_a_leaderboard_of_an_unknown_edition_is_refused(line):
    assert line.send("GET", "/v1/leaderboard", edition="mine").json()["field"] == "edition"


def test_a_closed_account_leaves_the_leaderboard_and_a_late_game_does_not_bring_it_back(
    line, services, idle_house
):
    ada, bob = Member(line), Member(line)
    first, second = beat(ada, bob), beat(ada, bob)
    count(services, first)
    bob.ask("DELETE", "/v1/me")
    services.ratings.forget(bob.id)
    assert board(line) == [(ada.name, 1, 1)]
    count(services, second)
    assert board(line) == board(line, kind="person") == [(ada.name, 2, 2)]
    assert idle_house[0].client.keys(f"emerald:{{ratings*{bob.id}") == []


def test_the_ratings_of_1_1_0_keep_their_figures_and_order_as_provisional_ones(line, idle_house):
    release_1_1.load(idle_house[0].client)
    for known in release_1_1.KNOWN["leaderboards"]:
        rows = line.ask("GET", "/v1/leaderboard", players=known["players"]).json()["rows"]
        accounts = [row | {"provisional": True} for row in known["rows"] if not row["built_in"]]
        assert [row for row in rows if not row["built_in"]] == accounts != []
        assert {row["account"]: (row["rating"], row["games"]) for row in rows if row["built_in"]} == {
            row["account"]: (ANCHORS[row["account"]], row["games"])
            for row in known["rows"]
            if row["built_in"]
        }


def test_a_loss_on_time_is_called_that_in_the_view_the_log_and_the_record(line, run_out):
    ada = Member(line)
    game = play_until(1, ada.start(bots=["random"], **RATED), ada)
    run_out(game)
    view = ada.view(game, events_after=0)
    assert [one["out_of_time"] for one in view["seats"] + view["result"]["scores"]] == [True, False] * 2
    told = " ".join(event["text"] for event in view["events"])
    assert f"{ada.name} lost on time." in told and "resign" not in told
    record = load_record(line.ask("GET", f"/v1/games/{game}/record").content)
    assert verify(record).result.scores[0].out_of_time
