"""The review of a finished game."""

import pytest
from msgspec import json

from emerald_engine import Game, InvalidOption
from emerald_engine.coach import Decision, Review, review, reword
from emerald_engine.coach.reviews import mean_loss
from emerald_engine.match import Match
from emerald_engine.model import moves as mv
from emerald_engine.record import Recorder, replay


def started(seed="review", setup=None):
    setup = {"first_seat": 0, **(setup or {})}
    recorder = Recorder(Game.new(2, seed, setup=setup, max_rounds=1), setup, takebacks=True)
    recorder.apply(0, mv.PlaceMainAgent("rome"))
    recorder.apply(1, mv.PlaceMainAgent("paris"))
    return recorder


def bid(recorder, seat, target):
    return next(move for move in recorder.game.moves(seat) if getattr(move, "target", "") == target)


@pytest.fixture(scope="module")
def record():
    match = Match(Game.new(2, "reviewed", max_rounds=5), ["random", "expert"])
    match.play()
    return match.record(["Ada", "Bo"])


@pytest.fixture(scope="module")
def reviews(record):
    return [review(record, seat) for seat in (0, 1)]


def test_it_judges_each_decision_and_offers_a_legal_better_move(record, reviews):
    for judged in reviews:
        for one in judged.decisions:
            game, entry = replay(record, one.at), record.moves[one.at]
            assert (entry.seat, entry.move) == (judged.seat, mv.bare(one.move))
            assert 0 <= one.loss <= one.chance <= 1 and one.why and one.best.label
            assert (one.loss == 0) == (one.best == one.move)
            game.apply(judged.seat, one.best)


def test_the_weaker_player_loses_more_and_its_worst_moves_are_turning_points():
    match = Match(Game.new(2, "reviewed"), ["random", "expert"])  # `expert` misplays a close round limit.
    match.play()
    weak, strong = [review(match.record(), seat) for seat in (0, 1)]
    assert weak.mean_loss > 2 * strong.mean_loss
    marked = [one.loss for one in weak.decisions if one.at in weak.turning_points]
    assert 1 <= len(marked) <= 3 and min(marked) >= 0.03


def test_moves_in_a_game_that_is_already_decided_do_not_dilute_the_mean_loss():
    pairs = [(0.5, 0.1), (0.99, 0.3), (0.02, 0), (0.99, 0)]
    assert mean_loss([Decision(0, mv.Pass(), chance, mv.Pass(), loss, "") for chance, loss in pairs]) == 0.2


def test_a_stored_review_can_be_worded_again(record, reviews):
    stored = json.decode(json.encode(reviews[0]).replace(b'"why":"', b'"why":"Stale. '), type=Review)
    assert stored != reviews[0] == reword(record, stored)


def test_what_a_seat_could_not_know_changes_nothing():
    def judged(rival):
        recorder = started(setup={"identities": ["loyalist", rival]})
        recorder.apply(0, bid(recorder, 0, "city:rome"))
        recorder.game.abort()
        return review(recorder.record(), 0)

    assert judged("loyalist") == judged("restorationist")


def test_moves_that_were_taken_back_or_timed_out_are_left_out():
    recorder = started()
    recorder.apply(0, bid(recorder, 0, "city:rome"))
    recorder.take_back(0)
    recorder.apply(0, bid(recorder, 0, "city:paris"))
    recorder.apply(0, mv.EndTurn(), "timeout")
    recorder.resign(1)
    assert [one.at for one in review(recorder.record(), 0).decisions] == [0, 4]


def test_a_seat_that_never_moved_has_an_empty_review():
    recorder = Recorder(Game.new(2, "resigned"))
    recorder.resign(1)
    assert review(recorder.record(), 1) == Review(1, 0, [], [])


@pytest.mark.parametrize("seat", [-1, 2, "0"])
def test_a_seat_that_the_game_lacks_is_refused(record, seat):
    with pytest.raises(InvalidOption):
        review(record, seat)
