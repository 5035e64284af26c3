"""Snapshots, saves and records that release 1.1.0 wrote under the second version of the rules."""

import json
from hashlib import sha256

import msgspec
import pytest

from emerald_engine import Game
from emerald_engine.edition import built_in_edition, built_in_editions
from emerald_engine.record import TakeBack, load_record, verify
from tests.engine.invariants import check_position, components
from tests.engine.playing import play_out
from tests.support.release_1_1 import FOLDER

FILES = FOLDER / "engine"
PROMPTS = [
    "change-side", "interrupt", "keep-agent", "keep-token", "madness", "start-city", "turn", "zombie-kill",
    "zombie-place",
]  # fmt: skip


@pytest.mark.parametrize("kind", PROMPTS)
def test_a_snapshot_loses_nothing_and_plays_out(kind):
    stored = (FILES / f"{kind}.snapshot.json").read_bytes()
    game = Game.restore(stored, built_in_edition("standard-v2"))
    assert (game.prompt_kind, game.rules_version) == (kind, 2)
    assert json.loads(game.snapshot()) == json.loads(stored)
    box = components(game)
    assert components(play_out(game)) == box
    check_position(game)


def test_the_built_in_editions_are_to_the_byte_those_that_records_name():
    """A record holds only the id. To change an edition, add another, and pin it here."""
    assert {one.id: sha256(msgspec.json.encode(one)).hexdigest()[:32] for one in built_in_editions()} == {
        "standard": "ea203249ed9a1ab5f537b7926531372b",
        "standard-v2": "5768b30d621f3bc30cf2039efa3f4c77",
    }


def test_a_save_brings_its_edition_and_its_log():
    game = Game.from_json((FILES / "game.json").read_bytes())
    assert game.edition == built_in_edition("standard-v2")
    assert len(game.view(0, events_after=0).events) == game.last_seq > 50
    assert play_out(game).result


def test_a_take_back_in_a_solo_save_is_read_as_its_own_event():
    save = json.loads((FOLDER / "home/solo/d98f272955aee4d4.json").read_bytes())["game"]
    types = [event.type for event in Game.from_json(json.dumps(save)).log]
    assert types == ["taken-back" if "notice" in one else one["type"] for one in save["log"]]
    assert types.count("taken-back") == 1


def test_a_record_with_a_take_back_verifies():
    record = load_record((FILES / "taken-back.record.json").read_bytes())
    assert sum(isinstance(one.move, TakeBack) for one in record.moves) == 1
    assert verify(record).result.winners == record.result.winners != []


def test_the_record_of_an_aborted_game_verifies():
    result = verify(load_record((FILES / "aborted.record.json").read_bytes())).result
    assert (result.reason, result.winners) == ("aborted", [])
