"""One request for all of an account's games."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from emerald_service.store.models import SECOND
from tests.service.api.test_twins import Twins
from tests.service.match import Match, ok, refused
from tests.service.scripts import covering
from tests.support.accounts import Member
from tests.support.held_poll import metric
from tests.support.table import Line
from tests.support.waiting import wait_until


@pytest.fixture
def ada(line):
    return Member(line)


@pytest.fixture
def bob(line):
    return Member(line)


@pytest.fixture
def hold(house):
    """Return the future reply to a poll of the inbox, once the server is holding it."""
    with ThreadPoolExecutor(4) as threads:

        def start(member, **query):
            wait_until(lambda: not metric(house, "emerald_held_polls"), "earlier polls to end")
            reply = threads.submit(
                Line(house.url).send, "GET", "/v1/me/games", token=member.key, wait=30, **query
            )
            wait_until(lambda: metric(house, "emerald_held_polls"), "the poll to be held")
            return reply

        yield start


def walk(member, **query):
    found, page = [], {"next_cursor": None}
    while not found or page["next_cursor"]:
        page = member.inbox(cursor=page["next_cursor"], **query)
        found += [game["id"] for game in page["games"]]
    return found


def test_games_that_await_you_come_first_with_the_nearest_deadline_on_top(ada, bob):
    ada.resign(ended := ada.start(bob))
    theirs = bob.start(ada, turn_seconds=100)
    no_clock, late, soon = (ada.start(bob, turn_seconds=seconds) for seconds in (None, 9000, 900))
    invitation = bob.create(reserved=[ada.name], private=True)
    ada.join(lobby := bob.create())

    games = ada.inbox()["games"]

    assert [game["id"] for game in games] == [soon, late, no_clock, invitation, lobby, theirs, ended]
    assert [game["your_turn"] for game in games] == [True] * 3 + [False] * 4
    assert [game["id"] for game in games if game["invited"]] == [invitation]
    assert walk(ada, limit=2) == ada.games()
    assert (ada.games(status="open"), ada.games(status="finished")) == ([invitation, lobby], [ended])
    for game in games:
        summary, view = ada.ask("GET", f"/v1/games/{game['id']}"), ada.view(game["id"])
        told = {"deadline": view["deadline"], "version": view["version"], "your_turn": bool(view["prompt"])}
        sender = bob.name if game["id"] == invitation else None
        assert game == summary | told | {"unread": 0, "invited": bool(sender), "invited_by": sender}


def test_a_held_inbox_returns_when_any_game_awaits_you_even_one_joined_since(ada, bob, hold):
    other = bob.start(ada)
    poll = hold(ada, until="prompt")
    bob.ask("POST", f"/v1/games/{other}/messages", {"text": "Thinking"})
    game = bob.start(ada)
    bob.move(game)
    assert [(one["id"], one["your_turn"]) for one in ok(poll.result())["games"]] == [
        (game, True),
        (other, False),
    ]
    assert ada.inbox(wait=30, until="prompt")["games"][0]["your_turn"]


def test_a_poll_since_a_revision_returns_at_each_kind_of_change(ada, bob, hold):
    game = bob.create(reserved=[ada.name])
    changes = [
        lambda: bob.join(game),
        lambda: ada.join(game),
        lambda: bob.ask("POST", f"/v1/games/{game}/messages", {"text": "Hello"}),
        lambda: ada.view(game, events_after=0),
        lambda: bob.resign(game),
        lambda: ada.ask("DELETE", f"/v1/me/games/{game}"),
        lambda: bob.create(reserved=[ada.name]),
        lambda: bob.ask("DELETE", f"/v1/games/{ada.games()[0]}"),
    ]
    for change in changes:
        before = ada.inbox()
        poll = hold(ada, since=before["revision"])
        change()
        assert before != ok(poll.result()) == ada.inbox()
    assert ada.inbox(wait=30, since=before["revision"])["games"] == []


def test_anothers_standing_orders_change_nothing_in_it(ada, bob):
    game = bob.start(ada, interrupts="orders")
    before = ada.inbox()
    bob.ask("PUT", f"/v1/games/{game}/orders", {"interrupt_with": [], "against": "me"})
    assert ada.inbox(wait=0.2, since=before["revision"]) == before


def test_revoking_its_key_ends_a_held_inbox(ada, hold):
    poll = hold(ada, until="prompt")
    ada.ask("DELETE", f"/v1/me/keys/{ada.registered['key_id']}")
    refused(poll.result(), "unauthorized")


def test_unread_counts_others_talk_until_it_is_fetched(ada, bob):
    game = ada.start(bob)

    def unread():
        return [member.inbox()["games"][0]["unread"] for member in (ada, bob)]

    for member in (bob, ada, bob):
        member.ask("POST", f"/v1/games/{game}/messages", {"text": "Hello"})
    ada.view(game)
    assert unread() == [2, 1]
    ada.ask("GET", f"/v1/games/{game}/events")
    assert unread() == [0, 1]


def test_an_invitation_can_be_declined_and_only_a_finished_game_hidden(ada, bob, line):
    invitation, game = bob.create(reserved=[ada.name]), bob.start(ada)
    ada.ask("DELETE", f"/v1/me/games/{invitation}")
    assert bob.ask("GET", f"/v1/games/{invitation}")["reserved"] == []
    refused(ada.send("DELETE", f"/v1/me/games/{game}"), "not-finished")
    for id in (game, "nonsense"):
        refused(Member(line).send("DELETE", f"/v1/me/games/{id}"), "not-found")

    ada.resign(game)
    ada.ask("DELETE", f"/v1/me/games/{game}")
    bob.ask("POST", f"/v1/games/{game}/messages", {"text": "Come back"})

    assert (ada.games(), bob.games()) == ([], [game])


def test_it_costs_the_same_however_many_games_have_finished(ada, app_with, monkeypatch):
    app, costs, finished = app_with(), [], []
    games, read = app.extensions["emerald"].games, []
    monkeypatch.setattr(games, "metas", lambda ids, metas=games.metas: read.extend(ids) or metas(ids))
    for _ in range(2):
        for _ in range(7):
            ada.resign(game := ada.start(bots=["random"]))
            finished.insert(0, game)
        assert ada.games() == finished[:5]
        read.clear()
        app.test_client().get("/v1/me/games", headers={"Authorization": f"Bearer {ada.key}"})
        costs.append(len(read))
    assert costs == [6, 6]
    assert walk(ada) == walk(ada, limit=3, status="finished") == finished


def test_a_page_reads_only_its_own_games_however_many_are_in_play(ada, bob, app_with, monkeypatch):
    playing = [(bob if number % 2 else ada).start(ada if number % 2 else bob) for number in range(8)]
    ada.join(lobby := bob.create())
    assert sorted(walk(ada, limit=3)) == sorted([*playing, lobby])
    app, read = app_with(), []
    games = app.extensions["emerald"].games
    monkeypatch.setattr(games, "metas", lambda ids, metas=games.metas: read.extend(ids) or metas(ids))
    for query, cost in (("limit=2", 3), ("status=open", 1), ("limit=1&until=prompt&wait=9", 3)):
        read.clear()
        app.test_client().get(f"/v1/me/games?{query}", headers={"Authorization": f"Bearer {ada.key}"})
        assert len(read) == cost


def test_a_change_that_is_marked_but_has_not_landed_hides_nothing(ada, bob, services):
    """On a Cluster the mark and the commit are two steps, and a crash may come between them."""
    game = bob.start(ada)
    assert not ada.inbox()["games"][0]["your_turn"]
    bob.move(game)
    meta = services.games.load(game).meta
    services.redis.call_all(services.inbox.marks(meta.accounts, meta, services.redis.now()))
    before = ada.inbox(wait=30, until="prompt")
    assert [one["your_turn"] for one in before["games"]] == [True]
    ada.move(game)
    assert ada.inbox()["revision"] != before["revision"]


def test_no_finished_game_is_forgotten_and_a_hidden_one_is_still_the_accounts(ada, redis, services):
    finished = []
    for _ in range(3):
        ada.resign(game := ada.start(bots=["random"]))
        finished.insert(0, game)
        if len(finished) == 1:  # A thousand later games, which have since been deleted.
            later = {f"{number:016}aaaaaaaaaaaa": 0 for number in range(1000)}
            redis.zadd(f"emerald:{{account:{ada.id}}}:finished", later)
    assert walk(ada) == finished
    ada.ask("DELETE", f"/v1/me/games/{finished[1]}")
    assert walk(ada) == [finished[0], finished[2]]
    assert [meta.id for meta in services.inbox.all_finished(ada.id)] == finished


def test_an_entry_whose_commit_never_came_is_not_shown_and_is_dropped_in_time(ada, bob, redis, services):
    meta, account = services.games.load(bob.create()).meta, services.accounts.find(ada.name)
    for age, kept in ((0, 1), (3600 * SECOND, 0)):
        services.inbox.enter(account, meta, services.redis.now() - age)
        assert ada.games() == []
        assert redis.zcard(f"emerald:{{account:{ada.id}}}:games") == kept


def test_invitations_cannot_use_up_an_accounts_room_for_games(ada, bob, app_with):
    client = app_with(max_games_per_account=2).test_client()
    invitations = [client.post("/v1/games", json={"players": 2, "reserved": [ada.name]}) for _ in range(2)]
    assert [reply.status_code for reply in invitations] == [201, 429]

    def join(game):
        return client.post(f"/v1/games/{game}/seats", json={}, headers={"Authorization": f"Bearer {ada.key}"})

    first, second = (bob.create(bots=["random"]) for _ in range(2))
    assert [join(first).status_code, join(second).status_code] == [201, 429]
    ada.resign(first)
    assert join(second).status_code == 201


def test_twins_have_the_same_inbox_at_every_move(line, redis, app_with):
    script = covering()[0]
    match, game = Match(line, seated=0, **script.options), script.game()
    for seat in range(game.players):
        member = Member(line)
        member.join(match.id)
        match.tokens[seat] = member.key
    rules = list(app_with().url_map.iter_rules("inbox.get_inbox"))
    twins = Twins(match, redis, rules)
    twins.requests = {}  # So each viewer asks with the key of its own seat.
    for number, (_, seat, move) in enumerate(script.steps[:40]):
        twins.check(number % game.players, game, every_route=True)
        match.move(seat, move)
        game.apply(seat, move)
    assert ok(line.send("GET", "/v1/me/games", token=match.tokens[0]))["games"][0]["id"] == match.id
