"""What a Python program may expect of the engine's objects."""

import copy
import enum
import multiprocessing
import pickle
import subprocess
import sys

import msgspec
import numpy
import pytest
from msgspec.structs import replace

from emerald_engine import (
    EditionError,
    EmeraldError,
    Game,
    IllegalMove,
    InvalidOption,
    MalformedMove,
    UnreadableData,
    load_edition,
)
from emerald_engine.bots import SeatedBot
from emerald_engine.model import errors
from emerald_engine.model.moves import LONGEST_LIST
from emerald_engine.moves import Pass, PlaceInfluence, RetrieveInfluence, Source
from emerald_engine.record import Recorder, load_record, verify
from tests.engine.playing import EDITION, decisions, play_out
from tests.engine.positions import RULES_2, Position, Seat, edition_with
from tests.engine.stored import saved_game

COPIES = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def test_every_error_has_the_one_base_and_keeps_its_old_one():
    inner = EmeraldError, errors.Refusal  # The second reaches users only as an IllegalMove.
    for error in vars(errors).values():
        if isinstance(error, type) and issubclass(error, Exception) and error not in inner:
            assert issubclass(error, EmeraldError) and issubclass(error, IllegalMove | ValueError)


@pytest.mark.parametrize("copied", COPIES)
def test_a_copied_game_is_independent_and_has_the_same_future(copied):
    game = saved_game("interrupt")
    before, other = game.to_json(), play_out(copied(game))
    assert game.to_json() == before
    assert play_out(game).to_json() == other.to_json()


@pytest.mark.parametrize("copied", COPIES)
def test_views_moves_editions_and_errors_can_be_copied(copied):
    game = Position(Seat(hand="contacts")).game
    for thing in (game.view(0, 0), game.moves(0), game.edition):
        assert copied(thing) == thing
    with pytest.raises(IllegalMove) as refusal:
        game.apply(0, PlaceInfluence("city:rome", 5))
    for error in (refusal.value, InvalidOption("seed", "No."), EditionError(["one", "two"])):
        assert (type(copied(error)), str(copied(error)), vars(copied(error))) == (
            type(error),
            str(error),
            vars(error),
        )


def test_a_game_goes_to_another_process_and_back():
    game = saved_game("turn")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(Game.copy, (game,)).to_json() == game.to_json()
        with pytest.raises(IllegalMove, match="It is your turn"):
            pool.apply(Game.apply, (game, game.waiting_for[0], {"action": "decline"}))


Amount = enum.IntEnum("Amount", "ONE")


@pytest.mark.parametrize("one", [numpy.int64(1), numpy.uint8(1), Amount.ONE])
@pytest.mark.parametrize("text", [str, numpy.str_])
def test_whatever_apply_accepts_is_stored_as_plain_values(one, text):
    def after(move):
        game = Position(Seat(hand="informant", limbo=1)).game
        recorder = Recorder(game)
        return (
            repr(recorder.apply(numpy.int64(0), move)),
            repr(game.log),
            msgspec.json.encode(recorder.moves),
            game.to_json(),
        )

    placed, rome, pay = after(PlaceInfluence("city:rome", 1)), text("city:rome"), [text("informant")]
    assert after(PlaceInfluence(rome, one, pay)) == placed
    assert after({"action": "place-influence", "target": rome, "cubes": one, "pay": pay}) == placed
    assert after(RetrieveInfluence([Source(text("limbo"), one)])) == after(
        RetrieveInfluence((Source("limbo", 1),))
    )


@pytest.mark.parametrize("cubes", [1.0, numpy.float64(1), object()])
def test_what_is_no_whole_number_is_refused(cubes):
    with pytest.raises(MalformedMove, match="whole numbers"):
        Position(Seat(hand="informant")).game.apply(0, PlaceInfluence("city:rome", cubes))


def test_a_long_list_is_refused_before_its_entries_are_read():
    with pytest.raises(MalformedMove, match=f"up to {LONGEST_LIST} entries"):
        Position().game.apply(0, {"action": "move-markers", "arrows": [None] * 40_000})


def test_a_key_with_thousands_of_dots_is_refused(tmp_path):
    for part in (".a", ' . "a"', ".'.'"):
        (tmp_path / "dots.toml").write_text(f"format = 1\na{part * 20_000} = 1")
        with pytest.raises(EditionError, match="line 2: This key has far too many dots"):
            load_edition(tmp_path / "dots.toml")


@pytest.mark.parametrize(("edition", "version"), [(EDITION, 1), (RULES_2, 2)])
def test_a_game_keeps_its_rules_when_it_is_saved_or_recorded(edition, version):
    recorder = Recorder(game := Game.new(2, 0, edition=edition, max_rounds=2))
    assert Game.from_json(game.to_json()).rules_version == version
    with pytest.raises(UnreadableData, match="other rules"):
        Game.restore(game.snapshot(), replace(edition, rules_version=3 - version))
    for seat, move in decisions(game, 0):
        recorder.apply(seat, move)
    record = load_record(msgspec.json.encode(recorder.record()))
    assert verify(record).rules_version == record.rules_version == version


def test_sample_refuses_another_edition_with_the_same_id_but_not_other_wording():
    view = Position().view
    for other in (edition_with("purse", gold=9), RULES_2):
        with pytest.raises(InvalidOption, match="another edition"):
            Game.sample(view, 0, other)
    assert Game.sample(view, 0, edition_with("purse", text="Jingles.")).view() == view
    assert Game.sample(replace(view, edition_hash=None), 0, EDITION).view() == view


def test_a_seated_bot_is_started_once_and_shown_each_event_once():
    class Listener:
        def __init__(self):
            self.starts, self.heard, self.answer = [], [], {"action": "pass"}

        def start(self, edition, seat, seed):
            self.starts.append((seat, seed))

        def decide(self, view):
            self.heard += [event.seq for event in view.events]
            return self.answer

    game, bot = Game.new(2, 0, edition=EDITION, setup={"first_seat": 0}), Listener()
    for seat in (0, 1):
        game.apply(seat, game.moves(seat)[0])
    seated = SeatedBot(bot, EDITION, 0, "seed")
    game.apply(0, seated.choose(game))
    assert seated.choose(game) == Pass()
    assert (bot.starts, bot.heard) == ([(0, "seed")], list(range(1, game.last_seq + 1)))
    bot.answer = Pass(prompt_id=0)
    with pytest.raises(MalformedMove, match="answers prompt 0"):
        seated.choose(game)


def test_reading_a_view_loads_none_of_the_rules():
    code = "import sys, emerald_engine.model.view, emerald_engine.words.narration; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"emerald_engine.rules", "emerald_engine.game", "tomllib"} & set(loaded)
