from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from emerald_service.competition import counting, queue
from emerald_service.store.models import SECOND, AccountRef
from emerald_service.store.queue import Ticket, Wish
from emerald_service.worker.games import open_game
from tests.support.accounts import Member, once


def waiting(line, count, **wish):
    members = [Member(line) for _ in range(count)]
    for member in members:
        assert member.ask("POST", "/v1/queue", {"players": 2} | wish)["waiting"]
    return members


def test_those_who_wish_for_the_same_game_are_seated_in_a_rated_one(line, services):
    table, others = waiting(line, 3, players=3), waiting(line, 1) + waiting(line, 1, turn_seconds=5)
    queue.pair(services)
    [game] = table[0].inbox()["games"]
    assert (game["status"], game["rated"], game["edition"]) == ("playing", True, "standard-v2")
    assert {seat["account"] for seat in game["seats"]} == {member.name for member in table}
    assert {member.ask("GET", "/v1/queue")["game"] for member in table} == {game["id"]}
    assert [(one.games(), one.ask("GET", "/v1/queue")["waiting"]) for one in others] == [([], True)] * 2


@pytest.mark.parametrize(
    ("strengths", "seconds", "expected"),
    [
        ([25, 40, 26, 41], 0, [[25, 26], [40, 41]]),
        ([25, 27, 25.5], 0, [[25, 25.5]]),
        ([25, 35], 13, []),
        ([25, 35], 14, [[25, 35]]),
        ([45, 25, 26], 0, [[25, 26]]),
        ([45, 25, 26], 60, [[45, 26]]),
    ],
)
def test_near_ratings_are_paired_and_the_range_widens_with_waiting(strengths, seconds, expected):
    wish = Wish(2, "standard", 60)
    tickets = [Ticket(AccountRef(str(mu), "", "bot"), wish, mu, 0, None) for mu in strengths]
    tables = queue.tables(tickets, seconds * SECOND, lambda one, other: False)
    assert [[ticket.strength for ticket in table] for table in tables] == expected


def test_no_account_is_seated_twice_by_racing_workers_or_by_asking_again(line, services):
    ada, key = Member(line), once()
    for headers in (None, key):
        ada.ask("POST", "/v1/queue", {"players": 2}, headers=headers)
    queue.pair(services)
    assert ada.games() == []

    members = [ada, *waiting(line, 7)]
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(queue.pair, [services] * 4))
    assert ada.ask("POST", "/v1/queue", {"players": 2}, headers=key)["game"] == ada.games()[0]
    assert ada.send("POST", "/v1/queue", {"players": 3}, headers=key).status_code == 422
    waiting(line, 1)
    queue.pair(services)
    assert [len(member.games()) for member in members] == [1] * 8


@pytest.mark.parametrize("dying_at", ["matches", "settle"])
def test_a_table_is_seated_once_when_a_worker_dies_half_way(line, services, monkeypatch, dying_at):
    ada, bob = waiting(line, 2)
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(services.queue, dying_at, None)
        queue.pair(services)
    for member in (ada, bob):
        assert member.ask("POST", "/v1/queue", {"players": 2})["waiting"]
    queue.pair(services)
    assert ada.games() == bob.games() == [ada.ask("GET", "/v1/queue")["game"]]


def test_whoever_has_left_or_stopped_asking_is_not_seated(line, services):
    gone, silent, asking = waiting(line, 3)
    gone.ask("DELETE", "/v1/queue")
    for member, seconds_ago in ((silent, 61), (asking, 59)):
        ticket, asked = services.queue.ticket(member.id)
        services.queue.put(ticket, ticket, asked - seconds_ago * SECOND)
    assert [one.ask("GET", "/v1/queue")["waiting"] for one in (gone, silent, asking)] == [False, False, True]
    services.settings = replace(services.settings, keep_queue_seconds=55)
    [newcomer] = waiting(line, 1)
    queue.pair(services)
    assert [len(member.games()) for member in (gone, silent, asking, newcomer)] == [0, 0, 1, 1]


def test_a_game_that_someone_never_turns_up_for_is_aborted_and_not_rated(line, services, run_out):
    ada, _ = waiting(line, 2)
    queue.pair(services)
    game = ada.ask("GET", "/v1/queue")["game"]
    result = run_out(game, 1).result
    assert (result.reason, result.winners) == ("aborted", [])
    counting.count_game(services, open_game(services, game).meta)
    assert line.ask("GET", "/v1/leaderboard").json()["rows"] == []


def test_an_account_with_no_room_for_a_game_is_refused_and_holds_nobody_up(line, services):
    ada, bob = waiting(line, 2)
    for _ in range(3):
        ada.start(bots=["random"])
    queue.pair(services)
    assert bob.ask("GET", "/v1/queue")["waiting"] is False
    assert "limit is 3" in ada.send("POST", "/v1/queue", {"players": 2}).json()["detail"]


def test_whoever_sits_down_at_a_rated_game_or_sees_one_start_leaves_the_queue(line):
    def is_waiting():
        return ada.ask("GET", "/v1/queue")["waiting"]

    [ada], bob = waiting(line, 1), Member(line)
    ada.start(bots=["random"])
    assert is_waiting()
    game = ada.create(rated=True, turn_seconds=600, setup=None)
    ada.join(game)
    assert not is_waiting()
    assert ada.ask("POST", "/v1/queue", {"players": 2})["waiting"]
    bob.join(game)
    assert not is_waiting()
