"""SIGKILL loses no acknowledged move and doubles none, under load and in the middle of an interrupt."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.areas import hooks
from tests.support.accounts import Member, once
from tests.support.server import Server
from tests.support.table import Line, Table
from tests.support.tournaments import Event
from tests.support.waiting import wait_until

PLAYERS_AT_ONCE = 6
ADMIN_KEY = "for the crash test"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), env={"EMERALD_ADMIN_KEY": ADMIN_KEY}) as running:
        yield running


def kill_a_worker(server):
    victim = server.web_processes()[0]
    victim.kill()
    wait_until(lambda: len(set(server.web_processes()) - {victim}) == 2, "a new web process")


def kill_redis(server):
    victim = server.own_redis()
    victim.kill()
    wait_until(lambda: server.own_redis() not in (victim, None), "a new Redis")


def kill_the_job_worker(server):
    victim = wait_until(server.job_worker, "the worker")
    victim.kill()
    wait_until(lambda: server.job_worker() not in (victim, None), "a new worker for jobs")


def kill_everything(server):
    server.kill()
    server.start()


KILLS = (kill_a_worker, kill_redis, kill_everything)


def operator_round(line):
    admin, member = {"Emerald-Admin-Key": ADMIN_KEY}, Member(line)
    account = f"/v1/accounts/{member.name}"
    member.key = line.ask("POST", f"{account}/keys", {}, headers=admin | once()).json()["key"]
    assert len(member.ask("GET", "/v1/me/keys")["keys"]) == 2
    for path in (f"/v1/games/{member.create()}", Event(line, 2).path, account):
        line.ask("DELETE", path, headers=admin, once_done=404)
        assert line.answer("GET", path).status_code == 404


def test_games_under_load_finish_with_every_acknowledged_move(server):
    tables, enough = [], threading.Event()

    def play_game_after_game(players):
        while not enough.is_set():
            tables.append(table := Table([Line(server.url)], players, max_rounds=8))
            table.finish()

    def repeat(crash_round):
        line = Line(server.url)
        while not enough.is_set():
            crash_round(line)

    def moves_made():
        return sum(len(table.acknowledged) for table in tables)

    def wait_for_more_moves():
        goal = moves_made() + 60
        wait_until(lambda: moves_made() >= goal or any(player.done() for player in players), "more moves")

    other_work = [*hooks("crash_round"), operator_round]
    with ThreadPoolExecutor(PLAYERS_AT_ONCE + len(other_work)) as threads:
        players = [threads.submit(play_game_after_game, 2 + n % 4) for n in range(PLAYERS_AT_ONCE)]
        players += [threads.submit(repeat, crash_round) for crash_round in other_work]
        try:
            for kill in (kill_the_job_worker, *KILLS):
                wait_for_more_moves()
                kill(server)
            wait_for_more_moves()
        finally:
            enough.set()
    for player in players:
        player.result()
    assert any(table.lines[0].resent for table in tables), "No request met a crash."


def test_a_half_answered_interrupt_outlasts_each_crash(server):
    table, asked = table_at_an_interrupt(server, answers=len(KILLS) + 1)

    for kill, seat in zip(KILLS, asked, strict=False):
        answer = table.choice(table.view(seat))
        table.move(seat, answer)
        before = [table.view(each) for each in range(5)]

        kill(server)

        table.ask(seat, "POST", "/actions", answer)  # As if the first reply had been lost.
        assert [table.view(each) for each in range(5)] == before
    assert table.view(0).waiting_for == asked[-1:]
    table.finish()


def table_at_an_interrupt(server, answers):
    for seed in range(20):
        table = Table([Line(server.url)], 5, seed=seed)
        view = table.play(until=lambda view: len(view.waiting_for) == answers)
        if view.attempt:
            return table, view.waiting_for
    raise AssertionError("No game reached an interrupt.")
