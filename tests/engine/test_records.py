import os
import subprocess
import sys
from hashlib import sha256

import msgspec
import pytest
from msgspec.structs import replace

from emerald_engine import Game, NewerFormat, UnreadableData
from emerald_engine.edition import built_in_edition
from emerald_engine.record import Recorder, load_record, replay, verify
from tests.engine.playing import EDITION, decisions
from tests.engine.stored import FORMAT_1

RECORD = FORMAT_1 / "record.json"


@pytest.fixture(scope="module")
def played():
    """A fair game with a timeout and a resignation: its record, and what seat 1 saw after each entry."""
    game = Game.new(3, "drawn fairly", edition=EDITION, max_rounds=6, rigged=False)
    recorder, seen = Recorder(game), [game.view(1, 0)]
    for number, (seat, move) in enumerate(decisions(game, 0)):
        if number == 9:
            recorder.resign(2)
            seen.append(game.view(1, 0))
        if number == 5:
            recorder.apply(seat, game.timeout_move(seat), "timeout")
        else:
            fields = msgspec.to_builtins(move) | {"prompt_id": game.prompt_id, "label": "mine"}
            recorder.apply(seat, {name: value for name, value in fields.items() if name != "pay"})
        seen.append(game.view(1, 0))
    return msgspec.json.encode(recorder.record()), seen


def test_a_record_replays_to_exactly_what_a_seat_saw_at_every_move(played):
    data, seen = played
    record = load_record(data)
    assert [replay(record, at).view(1, 0) for at in range(len(seen))] == seen
    assert verify(record).result == seen[-1].result


def test_it_holds_resolved_moves_with_who_made_them(played):
    record = msgspec.json.decode(played[0])
    moves = [entry["move"] for entry in record["moves"]]
    assert list(record) == ["format", "rules_version", "options", "edition", "seed", "moves", "result"]
    assert record["moves"][5]["by"] == "timeout"
    assert record["moves"][9] == {"seat": 2, "by": "player", "move": {"action": "resign"}}
    assert {"pay" in move for move in moves if move["action"] == "place-influence"} == {True}
    assert not any("label" in move or "prompt_id" in move for move in moves)


ALTERATIONS = {
    "seed": (lambda record: record.update(seed="another"), "seed hash"),
    "seed hash": (lambda record: record["options"].update(seed_hash="0" * 64), "seed hash"),
    "a secret setup": (lambda record: record["options"].update(setup={}), "setup"),
    "a move": (
        lambda record: record["moves"][4].update(move={"action": "reveal-identity"}),
        "move 5 is illegal",
    ),
    "a seat": (lambda record: record["moves"][9].update(seat=7), "move 10 is illegal"),
    "the last move dropped": (lambda record: record["moves"].pop(), "do not lead to its result"),
    "a move after the end": (lambda record: record["moves"].append(record["moves"][-1]), "is illegal"),
    "the winner": (lambda record: record["result"].update(winners=[2]), "do not lead to its result"),
    "a score": (lambda record: record["result"]["scores"][0].update(total=99), "do not lead to its result"),
    "the round limit": (lambda record: record["options"].update(max_rounds=0), "max_rounds"),
    "a name dropped": (lambda record: record["options"]["names"].pop(), "one name for each"),
    "the edition": (lambda record: record["edition"]["links"].clear(), "edition in this game record"),
    "no moves": (lambda record: record.pop("moves"), "damaged"),
}


@pytest.mark.parametrize("what", ALTERATIONS)
def test_an_altered_record_is_refused(played, what):
    alter, words = ALTERATIONS[what]
    alter(record := msgspec.json.decode(played[0]))
    with pytest.raises(UnreadableData, match=words):
        verify(load_record(msgspec.json.encode(record)))


@pytest.mark.parametrize("field", ["format", "rules_version"])
def test_a_newer_record_is_refused(played, field):
    with pytest.raises(NewerFormat, match="Upgrade"):
        load_record(msgspec.json.encode(msgspec.json.decode(played[0]) | {field: 99}))


def test_a_built_in_edition_is_named_and_any_other_is_held_whole():
    standard = built_in_edition("standard-v2")
    for edition, is_named in ((standard, True), (replace(standard, name="Mine"), False)):
        (game := Game.new(2, 1, edition=edition)).abort()
        data = msgspec.json.encode(Recorder(game).record())
        assert (b'"edition":"standard-v2"' in data, len(data) < 2000) == (is_named, is_named)
        assert verify(load_record(data)).edition == edition


def test_an_unfinished_game_has_no_record():
    with pytest.raises(ValueError, match="only once it is finished"):
        Recorder(Game.new(2, edition=EDITION)).record()


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_first_release_record_verifies_in_another_process_with_the_same_move_lists(hash_seed):
    script = (
        "import sys\nfrom hashlib import sha256\n"
        "from emerald_engine.record import load_record, replay, verify\n"
        "record = load_record(sys.stdin.buffer.read())\n"
        "print(sha256(repr([replay(record, 40).view(seat, 0) for seat in range(4)]).encode()).hexdigest())\n"
        "print(sha256(verify(record).snapshot()).hexdigest())"
    )
    data, env = RECORD.read_bytes(), os.environ | {"PYTHONHASHSEED": hash_seed}
    done = subprocess.run(
        [sys.executable, "-c", script], input=data, env=env, capture_output=True, check=True
    )
    record = load_record(data)
    here = [repr([replay(record, 40).view(seat, 0) for seat in range(4)]).encode(), verify(record).snapshot()]
    assert done.stdout.decode().split() == [sha256(one).hexdigest() for one in here]
