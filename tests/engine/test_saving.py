"""Saved games, copies, and what happens to an absent player, at every kind of prompt."""

import msgspec
import pytest

from emerald_engine import Game, NewerFormat, NotYourTurn, UnreadableData
from emerald_engine.model.vocabulary import PROMPT_KINDS
from tests.engine.invariants import check_position, components
from tests.engine.playing import EDITION, play_out, secrets, views
from tests.engine.stored import FORMAT_1, saved_game

at_every_prompt = pytest.mark.parametrize("kind", PROMPT_KINDS)
WHOLE_GAME = (FORMAT_1 / "game.json").read_bytes()


@at_every_prompt
def test_a_first_release_snapshot_loads_and_plays_out(kind):
    game = saved_game(kind)
    assert game.view(game.waiting_for[0]).prompt.kind == kind
    check_position(game)
    box = components(game)
    assert components(play_out(game)) == box
    check_position(game)


@at_every_prompt
def test_nothing_in_it_is_lost_on_loading(kind):
    stored = msgspec.json.decode((FORMAT_1 / f"{kind}.snapshot.json").read_bytes())
    assert secrets(saved_game(kind)) == stored | {"format": 2}


@pytest.mark.parametrize("text", [WHOLE_GAME, WHOLE_GAME.decode(), b"\xef\xbb\xbf" + WHOLE_GAME], ids=type)
def test_a_first_release_game_brings_its_edition_and_its_log(text):
    game = Game.from_json(text)
    assert (game.edition.id, len(game.view(0, events_after=0).events)) == ("frozen", game.last_seq)
    assert play_out(game).result


@at_every_prompt
def test_a_copy_and_a_reloaded_game_are_independent_and_have_the_same_future(kind):
    game = saved_game(kind)
    before, shown = game.to_json(), views(game)
    copy, reloaded = play_out(game.copy()), play_out(Game.from_json(before))
    assert (game.to_json(), views(game)) == (before, shown)
    assert copy.to_json() == reloaded.to_json() == play_out(game).to_json()


def test_a_restored_game_goes_on_numbering_its_events():
    game = saved_game("turn")
    seq = game.last_seq
    game.apply(game.waiting_for[0], {"action": "pass"})
    assert seq > 0 and [(event.seq, event.type) for event in game.view(0, 0).events][:1] == [
        (seq + 1, "passed")
    ]


@at_every_prompt
def test_a_timeout_declines_or_else_ends_the_turn_or_else_plays_the_first_move(kind):
    game = saved_game(kind)
    seat = game.waiting_for[0]
    move = game.timeout_move(seat)
    if kind in ("start-city", "keep-token"):
        assert move == game.moves(seat)[0]
    else:
        assert move.action == ("end-turn" if kind == "turn" else "decline")
    with pytest.raises(NotYourTurn):
        game.timeout_move(next(other for other in range(game.players) if other not in game.waiting_for))
    while game.result is None:
        game.apply(game.waiting_for[0], game.timeout_move(game.waiting_for[0]))


@at_every_prompt
def test_resignations_end_the_game_cleanly(kind):
    game = saved_game(kind)
    box, version = components(game), game.view().version
    for seat in range(1, game.players):
        game.resign(seat)
    assert (game.result.winners, components(game)) == ([0], box)
    assert game.view().version == version + game.players - 1
    for viewer, view in enumerate(views(game)[1:]):
        assert (view.attempt, view.follow_up, view.prompt) == (None, None, None)
        assert Game.sample(view, 0, EDITION).view(viewer) == view


def test_a_newer_format_is_refused_whatever_else_it_holds():
    for load in (Game.from_json, lambda data: Game.restore(data, EDITION)):
        with pytest.raises(NewerFormat, match=r"format 4.*Upgrade"):
            load(b'{"format": 4, "board": "hexagonal"}')


@pytest.mark.parametrize(
    "text",
    [b"", b"[]", b"\xff", WHOLE_GAME[:5000], b'{"format": 1}', WHOLE_GAME.replace(b'"fly"', b'"swim"')],
    ids=["empty", "a list", "not text", "cut short", "hollow", "unknown effect"],
)
def test_a_damaged_game_is_refused(text):
    with pytest.raises(UnreadableData, match="damaged"):
        Game.from_json(text)


@pytest.mark.parametrize(
    "damage",
    [{"blocked": ["city:atlantis"]}, {"prompt_kind": "riddle"}, {"waiting_for": [9]}, {"hand": ["wand"]}],
)
def test_a_saved_position_that_does_not_fit_its_edition_is_refused(damage):
    saved = msgspec.json.decode(saved_game("turn").to_json())
    for part in (saved["state"], *saved["state"]["players"]):
        part.update(damage)
    with pytest.raises(UnreadableData, match="does not fit"):
        Game.from_json(msgspec.json.encode(saved))
