"""A result says as data why it came out so, and `verdict` puts that into words."""

import msgspec
import pytest

from emerald_engine import Game, UnreadableData
from emerald_engine.model.moves import EndTurn, MoveMarkers, PlayedArrow
from emerald_engine.record import load_record, verify
from emerald_engine.text import verdict
from tests.engine.playing import EDITION, secrets
from tests.engine.positions import LOYALIST, Position, Seat, edition_with
from tests.engine.stored import FORMAT_1

NAMES = ["Ada", "Bo", "Cy"]


def ended(*seats, resigning=(), **options):
    game = Position(*seats, max_rounds=1, **options).game
    for seat in resigning:
        game.resign(seat)
    while game.result is None:
        game.apply(game.waiting_for[0], EndTurn())
    return game


@pytest.mark.parametrize(
    ("seats", "resigning", "elimination", "last", "words"),
    [
        (
            [Seat(cities="rome"), Seat()],
            [],
            "lowest-score",
            [1],
            ["Bo had the lowest score, 0, so the Loyalists are", "You win, with 3."],
        ),
        ([Seat(), Seat()], [], "tie-for-lowest", [0, 1], ["Ada and Bo had the lowest", "You win, with 0."]),
        (
            [Seat(LOYALIST), Seat(known=True)],
            [],
            "one-side",
            [0, 1],
            ["same side", "control discs", "Bo wins, with 0."],
        ),
        (
            [Seat(LOYALIST), Seat()],
            [],
            "one-side",
            [0, 1],
            ["same side", "Ada and Bo share the win, with 0."],
        ),
        (
            [Seat(cities="paris"), Seat(cities="rome"), Seat()],
            [0],
            "lowest-score",
            [2],
            ["Cy had", "Ada resigned", "best of the rest", "Bo wins"],
        ),
        ([Seat(cities="rome"), Seat()], [0], None, [1], ["Ada resigned", "Bo wins"]),
    ],
)
def test_the_result_says_who_is_out_and_why(seats, resigning, elimination, last, words):
    result = ended(*seats, resigning=resigning).result
    assert (result.elimination, result.last) == (elimination, last)
    opening, *sentences = verdict(result, NAMES, 0)
    assert opening.startswith("The game ended: ")
    assert all(part in sentence for part, sentence in zip(words, sentences, strict=True))


def test_it_says_who_ended_the_game():
    game = Position(Seat(hand="agitators"), revolution=len(EDITION.numbers.track_points) - 2)
    game.play(MoveMarkers((PlayedArrow("agitators", "revolution"),)))
    assert (game.result.reason, game.result.caused_by) == ("revolution", [0])
    assert ended().result.caused_by == []
    assert ended(resigning=[1]).result.caused_by == [1]


def test_a_part_is_called_after_its_card():
    seat = Seat(deck="necronomicon", cities="rome")
    result = ended(seat, edition=edition_with("necronomicon", name="Black Book")).result
    assert result.part_names == {"cities": "Cities", "necronomicon": "Black Book"}


def test_a_result_that_the_first_release_stored_is_filled_in():
    game = ended(Seat(cities="rome"))
    state = secrets(game)
    kept = state["result"] = {
        name: state["result"][name] for name in ("reason", "winners", "eliminated_side", "scores")
    }
    for score in kept["scores"]:
        del score["discs"], score["resigned"]
    restored = Game.restore(msgspec.json.encode(state), EDITION)
    assert restored.result == msgspec.structs.replace(game.result, caused_by=None)


def test_the_added_fields_are_verified_where_a_record_has_them():
    record = load_record((FORMAT_1 / "record.json").read_bytes())
    assert record.result.last is None
    record.result = verify(record).result
    verify(record)
    record.result.last.append(4)
    with pytest.raises(UnreadableData, match="altered"):
        verify(record)
