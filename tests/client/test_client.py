"""`Client` against a real server, directly and through a proxy that loses replies."""

import copy
import json
import pickle
import uuid
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from emerald_client import Client, Problem, Unavailable
from emerald_client.failures import usage
from emerald_client.replies import read
from emerald_engine import Game, View, load_edition
from emerald_engine.bots import BUILT_IN, SeatedBot
from emerald_engine.edition import built_in_edition
from emerald_engine.model.moves import Pass
from emerald_engine.record import load_record, replay
from tests.client.flaky import DROP
from tests.support.traffic import reply_sizes
from tests.support.waiting import free_port, wait_until


def seated(client, **options):
    """Ada and Bob, both deployed, on Ada's turn."""
    made = client.create(2, setup={"first_seat": 0}, **options)
    seats = [client.join(made.id, name, invite=made.invite) for name in ("Ada", "Bob")]
    for seat in seats:
        seat.act({"action": "place-main-agent", "city": "london"})
    return seats


def count(game, kind):
    return sum(event.type == kind for event in game.events())


def test_a_whole_game_in_a_few_lines(server):
    client = Client(server.url)
    game = client.join(client.create(3, bots=["random", "heuristic"], max_rounds=3).id, "Ada")
    view = game.wait()
    while view.result is None:
        view = game.act(view.prompt.moves[0]) if view.prompt else game.wait()
    assert replay(load_record(game.record())).result == view.result
    assert game.edition() == client.edition("standard-v2") == load_edition("standard-v2")
    assert "standard" in client.editions()
    assert [event.seq for event in game.events()] == list(range(1, view.last_seq + 1))


def test_wait_returns_at_the_prompt_or_the_timeout(server):
    ada, bob = seated(Client(server.url), private=True)
    assert bob.wait(0).prompt is None
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(Client(server.url).game(bob.id, bob.token).wait)
        ada.act({"action": "end-turn"})
        assert waiting.result().prompt.kind == "turn"


def test_the_lobby_is_read_across_pages(server):
    client = Client(server.url)
    made = [client.create(2).id for _ in range(25)]
    assert [game.id for game in client.games("open") if game.id in made] == made[::-1]


def test_a_refusal_carries_the_whole_problem(server):
    ada, bob = seated(Client(server.url))
    with pytest.raises(Problem) as refused:
        ada.act({"action": "claim", "target": "city:paris"})
    assert (refused.value.code, refused.value.body["rule"]) == ("illegal-move", "4.2")
    with pytest.raises(Problem) as refused:
        bob.act(Pass())
    assert refused.value.code == "not-your-turn" and "Ada" in refused.value.detail


def test_a_move_answers_the_prompt_that_was_seen_and_no_later_one(server):
    ada, _ = seated(Client(server.url))
    ada.view()
    Client(server.url).game(ada.id, ada.token).act(Pass())
    with pytest.raises(Problem) as refused:
        ada.act({"action": "end-turn"})
    assert refused.value.code == "stale-prompt"


def test_a_move_whose_reply_is_lost_is_made_once(proxy):
    ada, _ = seated(Client(proxy.url))
    proxy.faults, proxy.writes = [DROP, DROP], []
    assert ada.act(Pass()).turn.actions_left == 1
    assert count(ada, "passed") == 1
    assert len(proxy.writes) == 3 and len({body for _, _, body in proxy.writes}) == 1


def test_lobby_requests_whose_replies_are_lost_are_applied_once(proxy):
    client, title = Client(proxy.url), uuid.uuid4().hex
    proxy.faults = [DROP, None] * 9
    made = client.create(4, name=title)
    assert [game.id for game in client.games("open") if game.name == title] == [made.id]
    host, ada, bob = (
        client.game(made.id, made.host_token),
        client.join(made.id, "Ada"),
        client.join(made.id, "Bob"),
    )
    host.add_bot("random")
    bob.remove(bob.seat)
    assert [bool(seat.name) for seat in host.summary().seats] == [True, False, True, False]
    client.join(made.id, "Cy")
    client.join(made.id, "Di")
    ada.say("Hello")
    ada.resign()
    assert (count(ada, "message"), count(ada, "resigned"), proxy.faults) == (1, 1, [])


def test_a_deletion_whose_reply_is_lost_is_a_success_but_a_second_one_is_not(proxy):
    made = Client(proxy.url).create(2)
    host = Client(proxy.url).game(made.id, made.host_token)
    proxy.faults = [DROP]
    host.delete()
    with pytest.raises(Problem, match=r"(?i)no .*game"):
        host.delete()


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_obeyed(proxy, status):
    proxy.faults = [(status, {"Retry-After": 1})]
    Client(proxy.url).create(2)
    (first, headers, _), (second, again, _) = proxy.writes
    assert second - first >= 1 and headers["Idempotency-Key"] == again["Idempotency-Key"]


def test_a_retry_after_beyond_the_clients_patience_is_reported_at_once(proxy):
    proxy.faults = [(429, {"Retry-After": 3600})]
    with pytest.raises(Unavailable) as busy:
        Client(proxy.url).create(2)
    assert busy.value.body["retry_after"] == 3600 and len(proxy.writes) == 1


def test_retries_are_bounded(proxy):
    proxy.faults = [(502, {})] * 5
    with pytest.raises(Unavailable):
        Client(proxy.url, attempts=3).create(2)
    assert len(proxy.writes) == 3
    with pytest.raises(Unavailable, match="emerald serve"):
        Client(f"http://127.0.0.1:{free_port()}", attempts=1).editions()


def test_a_redirect_is_not_followed(proxy):
    proxy.faults = [(307, {"Location": f"{proxy.url}/v1/games"})]
    with pytest.raises(Problem, match="redirects"):
        Client(proxy.url).create(2)
    assert len(proxy.writes) == 1


def test_a_later_servers_new_fields_events_and_moves_are_passed_over():
    game = Game.new(2, 1)
    view = game.view(game.waiting_for[0], events_after=0)
    later = msgspec.to_builtins(view) | {"weather": "fog"}
    later["events"].append({"type": "eclipse", "seq": 99, "text": "The sun went out."})
    later["prompt"]["moves"].append({"action": "teleport"})
    assert read(json.dumps(later).encode(), View) == view
    with pytest.raises(Problem, match="cannot be read"):
        read(b"<html>", View)


@pytest.mark.parametrize(
    "error", [Problem.of("game-over", "Over."), Unavailable({"code": "x"}), usage("No.", matches=["a"])]
)
def test_errors_survive_pickle_and_copy(error):
    for twin in (pickle.loads(pickle.dumps(error)), copy.copy(error)):
        assert (type(twin), vars(twin), str(twin)) == (type(error), vars(error), str(error))


def test_an_entrant_withdraws_and_the_organiser_deletes_the_tournament(server, unique):
    client = Client(server.url)
    name = client.register(unique("Ada")).name
    id = client.create_tournament("Club night", "swiss", 2, 60).id
    assert [row.entrant for row in client.enter_tournament(id).standings] == [name]
    client.withdraw(id, name)
    assert client.tournament(id).standings == []
    client.delete_tournament(id)
    with pytest.raises(Problem, match="no such tournament"):
        client.tournament(id)


@pytest.mark.parametrize("edition", ["standard", "standard-v2"])
def test_a_decision_is_one_small_request(server, edition):
    made = Client(server.url).create(2, seed="wire", edition=edition)

    def play(client, game):
        sizes, decisions = reply_sizes(client), 0
        bot = SeatedBot(BUILT_IN["heuristic"](), built_in_edition(edition), game.seat, "bot")
        view = game.wait(events_after=0)
        while view.result is None:
            assert view.prompt.moves
            view = game.act(bot.decide(view), events_after=view.last_seq, wait=25)
            decisions += 1
        return decisions, sizes

    clients = [Client(server.url), Client(server.url)]
    games = [client.join(made.id, name) for client, name in zip(clients, ("Ada", "Bob"), strict=True)]
    with ThreadPoolExecutor() as pool:
        for decisions, sizes in pool.map(play, clients, games):
            assert decisions > 20 and len(sizes) == decisions + 1
            assert sum(sizes) < 4000 * len(sizes)


def test_a_move_is_built_from_choices_with_no_list_of_moves(server):
    ada, _ = seated(Client(server.url))
    assert ada.view(moves=False).prompt.moves == [] and "London" in ada.text()
    picks = []
    while (step := ada.choices(picks)).move is None:
        picks.append(step.options[0].pick)
    assert ada.preview(step.move).ends_game == "no"
    view = ada.act(step.move, moves=False)
    assert (view.turn.actions_left, view.prompt.moves) == (1, [])


def test_the_list_of_games_takes_filters(server, unique):
    client = Client(server.url)
    client.register(unique("Ada"))
    game = client.join(client.create(4).id)
    assert client.account(unique("ADA")).name == unique("Ada")
    assert [one.id for one in client.games(account=unique("Ada"), players=4, rated=False)] == [game.id]
    assert list(client.games(account=unique("Ada"), rated=True)) == []


def test_a_new_token_whose_reply_is_lost_does_not_lose_the_seat(proxy):
    ada, _ = seated(Client(proxy.url))
    old, proxy.faults = ada.token, [DROP]
    assert ada.new_token() == ada.token != old and ada.view().you.seat == 0


def test_a_host_invites_by_name_and_a_tournament_shows_its_rounds(server, unique):
    client = Client(server.url)
    name = client.register(unique("Ada")).name
    game = client.game(client.create(2).id)
    game.invite(name)
    assert game.summary().reserved == [name]

    id = client.create_tournament("Cup", "round-robin", 2, 600).id
    client.enter_tournament(id), client.enter_tournament(id, bot="random")
    client.start_tournament(id)
    assert len(wait_until(lambda: client.tournament_rounds(id).rounds, "the first round")) == 1
    client.stop_tournament(id)
