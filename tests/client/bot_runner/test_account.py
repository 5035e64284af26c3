"""`emerald bot` with a bot's account: its inbox, the queue and tournaments."""

import json
import secrets
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
import requests

from emerald_client import Client
from tests.client.bot_runner.running import finish, in_background, python, told
from tests.support.waiting import PATIENCE, wait_until


def new_account(server, kind="bot"):
    client = Client(server.url)
    client.register(f"a{secrets.token_hex(6)}", kind)
    return client


@pytest.fixture
def account(shell, server, monkeypatch):
    """The bot's account, whose key the shell has."""
    client = new_account(server)
    monkeypatch.setenv("EMERALD_KEY", client.key)
    return client


def seated(account, **options):
    return account.join(account.create(2, max_rounds=2, **options).id)


def ids(outcome):
    return [game["id"] for game in outcome["results"]]


def running(folder, account, *words):
    (folder := folder / secrets.token_hex(4)).mkdir()
    return in_background(folder, "bot", *words, EMERALD_KEY=account.key, EMERALD_SERVER=account.server)


def test_it_plays_all_the_games_in_its_inbox_at_once(shell, server, account):
    slow, quick = seated(account), [seated(account, bots=["random"]) for _ in range(3)]
    person = Client(server.url).join(slow.id, "Ada")

    def finish_last():
        watcher = Client(server.url)
        wait_until(lambda: all(watcher.game(one.id).view().result for one in quick), "the other games to end")
        finish(person)

    with ThreadPoolExecutor() as threads:
        threads.submit(finish_last)
        outcome = json.loads(shell("bot random --games 4 --json").out)
    assert sorted(ids(outcome)) == sorted(one.id for one in (slow, *quick)) and outcome["faults"] == 0


def test_a_killed_runner_resumes_from_another_machine_with_every_event(server, account, log, tmp_path):
    game = seated(account)
    person = Client(server.url).join(game.id, "Ada")
    with running(tmp_path, account, "random"):
        for _ in range(2):
            person.act(person.wait(PATIENCE).prompt.moves[-1])
    with running(tmp_path, account, python("Spy"), "--games=1") as bot:
        finish(person)
        assert ids(bot.outcome()) == [game.id]
    first = next(one["view"] for one in told(log, "decide") if one["view"]["id"])
    assert first["events"][0]["seq"] == 1 and first["round"] >= 1


def test_it_accepts_a_fair_invitation_and_declines_a_rigged_one(shell, server, account):
    host, options = Client(server.url), {"bots": ["random"], "reserved": [account.me().name], "max_rounds": 2}
    rigged, fair = host.create(2, seed=1, **options), host.create(2, private=True, **options)
    done = shell("bot random --games 1 --json")
    assert ids(json.loads(done.out)) == [fair.id] and f"Declining game {rigged.id}" in done.err
    assert [game.id for game in account.inbox().games] == [fair.id]


def test_a_decision_is_one_request(shell, server, account, monkeypatch):
    game, send, sent = seated(account), requests.Session.send, []
    person = Client(server.url).join(game.id, "Ada")

    def watched(session, request, **options):
        reply = send(session, request, **options)
        if game.token in request.headers.get("Authorization", ""):
            sent.append((urlsplit(request.url).path.split("/")[-1], reply.headers.get("Content-Encoding")))
        return reply

    monkeypatch.setattr(requests.Session, "send", watched)
    with ThreadPoolExecutor() as threads:
        threads.submit(finish, person)
        shell(f"bot random --game {game.id} --token {game.token}")
    routes, codings = zip(*sent[[route for route, _ in sent].index("actions") :], strict=True)
    assert (set(routes), set(codings[2:])) == ({"actions"}, {"gzip"})


def test_a_persons_account_is_left_alone(shell, server, monkeypatch):
    person = new_account(server, "person")
    own = seated(person, bots=["random"])
    for option in ("--queue", "--tournament=any"):
        assert shell.json(f"bot random {option}", 2)["code"] == "no-account"
    monkeypatch.setenv("EMERALD_KEY", person.key)
    assert "is a person's" in shell.json("bot random --queue", 2)["detail"]
    current = shell.json("new --players 2 --bots random --max-rounds 1")
    assert ids(json.loads(shell("bot random --json").out)) == [current["id"]]
    assert own.view().prompt.kind == "start-city"


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("--players 3", 2, "with --queue"),
        ("--auto-join --name Other", 2, "Leave out --name"),
        ("--tournament ''", 2, "id or link"),
        ("--tournament nothing", 1, "tournament"),
        ("--queue --edition nothing", 1, "edition"),
    ],
)
def test_what_cannot_work_is_refused(shell, account, line, code, said):
    assert said in shell.json(f"bot random {line}", code)["detail"].replace("Edition", "edition")


def test_two_bots_meet_in_the_queue_again_and_again_and_are_rated(server, account, tmp_path):
    rival, options = new_account(server), ["--queue", "--games=2", "--edition=standard", "--turn-seconds=77"]
    with (
        running(tmp_path, account, "heuristic", *options) as one,
        running(tmp_path, rival, "heuristic", *options) as other,
    ):
        assert ids(one.outcome()) == ids(other.outcome())
    name = account.me().name
    wait_until(
        lambda: [pool.games for pool in account.account(name).ratings] == [2], "both games to be rated"
    )
    assert not account.queue().waiting


def test_a_stopped_bot_leaves_the_queue(account, tmp_path):
    with running(tmp_path, account, "random", "--queue", "--players=5") as bot:
        bot.wait_for("Waiting in the queue")
        assert account.queue().players == 5
        bot.process.send_signal(signal.SIGINT)
        bot.outcome(130)
    assert not account.queue().waiting


def test_an_entrant_that_is_killed_goes_on_where_it_was(server, account, log, tmp_path):
    organiser = new_account(server, "person")
    id = organiser.create_tournament("Cup", "round-robin", players=2, turn_seconds=120).id
    with running(tmp_path, account, python("StuckOnline"), f"--tournament={id}") as bot:
        bot.wait_for("is entered in Cup")
        for _ in range(2):
            organiser.enter_tournament(id, bot="heuristic")
        organiser.start_tournament(id)
        bot.wait_for("Playing")
    with running(tmp_path, account, "heuristic", f"--tournament={id}") as bot:
        assert bot.outcome()["games"] == 2 and "Cup is over" in bot.news
    assert [(row.games, row.forfeits) for row in organiser.tournament(id).standings] == [(2, 0)] * 3


def test_it_accepts_no_more_invitations_than_it_can_play_and_leaves_them_when_stopped(
    server, account, tmp_path
):
    inviter, name = new_account(server, "person"), account.me().name

    def invite():
        return inviter.game(inviter.create(2, reserved=[name], rated=True, turn_seconds=60).id)

    def seats_taken():
        return sum(seat.account == name for game in games for seat in game.summary().seats)

    games = [invite() for _ in range(3)]
    with running(tmp_path, account, "random", "--parallel", "1") as bot:
        wait_until(seats_taken, "the bot to sit down")
        # Once it has declined this one, it has looked at the others again.
        inviter.create(2, reserved=[name], seed=1)
        bot.wait_for("Declining")
        assert seats_taken() == 1
        bot.process.send_signal(signal.SIGINT)
        bot.process.wait(PATIENCE)
    assert seats_taken() == 0
