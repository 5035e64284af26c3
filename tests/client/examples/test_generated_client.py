"""A client that openapi-python-client makes from openapi/ plays a whole game, and reads all that is sent."""

import sys
from importlib import import_module
from typing import get_args

import msgspec
import pytest

from emerald_engine import Event, Move
from emerald_engine.model.events import Message, RematchOffered, TakenBack, TimedOut, TokenReplaced
from tests.client.examples.running import run
from tests.engine.playing import decisions, lively_game
from tests.support.environment import ROOT, user_environment


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Imports a module of the generated package."""
    folder = tmp_path_factory.mktemp("generated")
    # Its only hooks tidy the code, which takes longer than making it.
    # It does not know the type of an export, which is lines of text.
    overrides = "content_type_overrides: {application/x-ndjson: text/plain}"
    (folder / "config.yml").write_text(f"post_hooks: []\n{overrides}")
    options = ["--meta=none", "--output-path=emerald_api", "--config=config.yml", "--fail-on-warning"]
    spec = ROOT / "openapi" / "openapi.json"
    run(
        "openapi-python-client",
        "generate",
        "--path",
        spec,
        *options,
        cwd=folder,
        env=user_environment(folder),
    )
    sys.path.append(str(folder))
    yield lambda name: import_module(f"emerald_api.{name}")
    sys.path.remove(str(folder))


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def views_of_lively_games():
    for seed in range(200):
        game = lively_game(2 + seed % 4, seed, 30)
        game.note(Message(0, "Ada", text="Good luck"))
        for notice in (TimedOut, TakenBack, TokenReplaced, RematchOffered):
            game.note(notice(0))
        if game.players > 2:
            game.resign(1)
        seen = 0
        for seat, move in decisions(game, seed):
            yield game.view(seat, seen)
            seen = game.last_seq
            game.apply(seat, move)
        yield game.view(None, seen)


def test_it_decodes_every_kind_of_move_and_event(generated):
    wanted = {kind.__name__ for kind in (*get_args(Move), *get_args(Event))}
    for view in views_of_lively_games():
        kinds = [type(one).__name__ for one in (*view.events, *(view.prompt.moves if view.prompt else ()))]
        if wanted.isdisjoint(kinds):
            continue
        decoded = generated("models").View.from_dict(as_json(view))
        parts = (*decoded.events, *(decoded.prompt.moves if decoded.prompt else ()))
        assert [type(one).__name__ for one in parts] == kinds
        assert not any(one.additional_properties for one in (decoded, *parts))
        assert decoded.to_dict() == as_json(view)
        if not (wanted := wanted.difference(kinds)):
            break
    assert not wanted


def test_it_survives_what_a_later_release_may_add(generated):
    view = as_json(next(views_of_lively_games()))
    view["weather"] = "fog"
    view["prompt"] |= {"kind": "riddle", "moves": [{"action": "guess", "word": "green"}]}
    view["events"] = [{"type": "fog-fell", "seq": 1, "text": "Fog fell."}]
    assert generated("models").View.from_dict(view).to_dict() == view


def test_it_plays_a_whole_game(generated, server):
    models, clients = generated("models"), generated("client")

    def call(operation, *path, **arguments):
        return generated(f"api.{operation}").sync(*path, **arguments)

    with clients.Client(server.url) as anyone:
        options = models.NewGame.from_dict({"players": 2, "bots": ["heuristic"], "seed": 1})
        id = call("lobby.create_game", client=anyone, body=options).id
        token = call("lobby.join_game", id, client=anyone, body=models.NewPlayer(name="generated")).token
    with clients.AuthenticatedClient(server.url, token) as me:
        view = call("play.get_view", id, client=me)
        refusal = call("actions.claim", id, client=me, body=models.ClaimFields(target="city:paris"))
        assert (refusal.code, refusal.legal_actions) == ("illegal-move", ["place-main-agent"])
        while view.result is None:
            if view.prompt:
                view = call("play.make_move", id, client=me, body=view.prompt.moves[0])
            else:
                view = call("play.get_view", id, client=me, since=view.version, wait=30)
        record = call("records.get_record", id, client=me)
        events = call("play.get_events", id, client=me).events
    assert record.result == view.result and isinstance(view.result, models.Result)
    assert not [one for one in events if isinstance(one, models.UnknownEvent)]
    assert not [one for one in record.moves if isinstance(one.move, models.UnknownMove)]
