"""Take-backs, aborted games and standing orders: what a server does around the moves."""

from random import Random

import msgspec
import pytest

from emerald_engine import Game, GameOver, IllegalMove, InvalidOption, StalePrompt, UnreadableData
from emerald_engine.game import answer_by_orders
from emerald_engine.model.events import TakenBack
from emerald_engine.model.moves import AssassinateAgent, AssassinateRoyalty, Decline, Pass, RevealDoubleAgent
from emerald_engine.record import Recorder, load_record, positions, replay, verify
from emerald_engine.rules.take_back import secret_shown
from tests.engine.playing import EDITION, decisions, lively_game, lively_setup, secrets
from tests.engine.positions import Position, Seat

COUNTERS = dict.fromkeys(("version", "prompt_id", "earlier_events"))


def recorded(seed):
    return Recorder(lively_game(3, seed, 6), lively_setup(3, Random(seed)), takebacks=True)


def stored(recorder):
    return load_record(msgspec.json.encode(recorder.record()))


@pytest.mark.parametrize("seed", range(4))
def test_a_game_in_which_every_move_is_taken_back_and_made_again_ends_the_same_and_verifies(seed):
    recorder, plain = recorded(seed), recorded(seed)
    game, taken_back = recorder.game, 0
    for seat, move in decisions(plain.game, seed):
        plain.apply(seat, move)
        before = game.copy()
        recorder.apply(seat, move)
        after = game.copy()
        try:
            recorder.take_back(seat)
        except IllegalMove:
            assert game.to_json() == after.to_json()
            continue
        taken_back += 1
        assert secrets(game) | COUNTERS == secrets(before) | COUNTERS
        assert game.prompt_id > after.prompt_id and game.view().version > after.view().version
        assert list(game.log) == [*after.log, TakenBack(seat, len(after.log) - len(before.log))]
        with pytest.raises(StalePrompt):
            game.apply(seat, Pass(prompt_id=before.prompt_id))
        recorder.apply(seat, move)
    record = stored(recorder)
    assert taken_back and game.result == plain.game.result
    assert verify(record).to_json() == game.to_json()
    assert sum(1 for _ in positions(record)) == len(record.moves) + 1


@pytest.mark.parametrize("seed", range(4))
def test_a_move_that_can_be_taken_back_goes_the_same_way_whatever_is_hidden(seed):
    game = lively_game(3, seed, 6)
    for seat, move in decisions(game, seed):
        twin, seq = Game.sample(game.view(seat), "twin", EDITION), game.last_seq
        game.apply(seat, move)
        if secret_shown(game.log[seq:], seat) is None:
            twin.apply(seat, move)
            assert twin.view(seat, seq) == game.view(seat, seq)


def test_only_an_earlier_copy_of_the_same_game_can_be_returned_to():
    game = Game.new(3, 1, edition=EDITION)
    later, before = game.copy(), game.to_json()
    later.apply(seat := later.waiting_for[0], later.moves(seat)[0])
    for other in (later, Game.new(3, 2, edition=EDITION), Game.new(2, 1, edition=EDITION), Game.new(3, 1)):
        with pytest.raises(InvalidOption, match="earlier"):
            game.take_back(other)
    assert game.to_json() == before


@pytest.mark.parametrize("moves", [0, 7])
def test_an_aborted_game_has_no_winner_and_its_record_verifies(moves):
    recorder = recorded(1)
    game = recorder.game
    for _, (seat, move) in zip(range(moves), decisions(game, 1), strict=False):
        recorder.apply(seat, move)
    game.abort()
    assert (game.result.reason, game.result.winners, game.waiting_for) == ("aborted", [], [])
    view = game.view(events_after=0)
    assert view.verdict == ["The game ended: it was called off.", "Nobody wins."]
    assert view.events[-1].text == "The game ended: it was called off. Nobody won."
    with pytest.raises(GameOver):
        game.abort()
    record = stored(recorder)
    assert verify(record).to_json() == replay(record, moves).to_json() == game.to_json()
    record.result.winners.append(0)
    with pytest.raises(UnreadableData, match="altered"):
        verify(record)


def attempt(move):
    game = Position(
        Seat(hand="hired-assassin dynamite dynamite dynamite dynamite", agents={"ravachol": "rome"}),
        Seat(tokens="ravachol", agents={"irene-adler": "rome"}, known=True),
    )
    game.play(move)
    return game.game


@pytest.mark.parametrize(
    ("on_my_agent", "tokens", "against", "interrupts"),
    [
        (False, ["irene-adler", "ravachol"], "anyone", True),
        (False, ["irene-adler"], "anyone", False),
        (False, ["ravachol"], "me", False),
        (True, ["ravachol"], "me", True),
        (True, [], "anyone", False),
    ],
)
def test_standing_orders_answer_an_interrupt(on_my_agent, tokens, against, interrupts):
    card = "hired-assassin"
    game = attempt(AssassinateAgent(card, "irene-adler") if on_my_agent else AssassinateRoyalty(card, "rome"))
    answer = answer_by_orders(game, 1, tokens, against)
    assert answer == (RevealDoubleAgent("ravachol") if interrupts else Decline())
    game.apply(1, answer)
