"""`Match` plays bots offline, beside seats that have none."""

from emerald_engine import Game
from emerald_engine.match import Match
from emerald_engine.record import verify


def test_steps_show_each_move_before_it_is_made_and_the_record_replays():
    match = Match(Game.new(3, "s", max_rounds=2), ["heuristic", "random", "random"])
    seats = [seat for seat, move in match.steps() if seat in match.game.waiting_for]
    assert seats == [entry.seat for entry in match.moves]
    assert verify(match.record()).result == match.game.result


def test_it_stops_for_a_seat_with_no_bot_and_stands_in_once_that_has_resigned():
    match = Match(Game.new(3, "s", max_rounds=2), ["random", None, "random"])
    assert match.play().waiting_for == [1]
    match.resign(1)
    assert match.play().result.reason == "round-limit"
    assert {entry.by for entry in match.moves if entry.seat == 1} == {"player", "bot"}
