"""Hints, and the reasons that come with them."""

from itertools import islice

import pytest

from emerald_engine import Game, IllegalMove, load_edition
from emerald_engine.coach import hint
from emerald_engine.coach.facts import explain
from emerald_engine.model import moves as mv
from tests.engine.bots.seated import wild_moves
from tests.engine.playing import EDITION, lively_game
from tests.engine.positions import Position, Seat


@pytest.mark.parametrize("players", [2, 5])
def test_twin_games_get_the_same_hints_and_each_can_be_played(players):
    game = lively_game(players, "hints", 6)
    for seat, _ in islice(wild_moves(game, "hints"), 0, None, 2 * players):
        hints = hint(game.view(seat, events_after=0), EDITION)
        assert hint(Game.sample(game.view(seat), "twin", EDITION).view(seat), EDITION) == hints
        chances = [one.chance for one in hints]
        assert chances[0] <= 1 and chances == sorted(chances, reverse=True) and chances[-1] >= 0
        for one in hints:
            assert one.move.label and one.move.prompt_id == game.prompt_id
            game.copy().apply(seat, one.move)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_move_of_a_wild_game_gets_a_reason(players):
    game = lively_game(players, "reasons", 12, load_edition("standard-v2"))
    for seat, move in wild_moves(game, "reasons"):
        assert explain(game.view(seat), game.edition, move)[1].endswith(".")


def test_a_sure_win_comes_first_and_is_called_sure():
    table = Position(Seat(hand="contacts", cities="london paris st-petersburg berlin vienna"), revolution=6)
    best = hint(table.game.view(0), EDITION)[0]
    assert (mv.bare(best.move), best.chance) == (mv.RevealIdentity(), 1)
    assert "This ends the game" in best.why


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (mv.Claim("city:paris"), "It takes Paris and its 6 points from Seat 1."),
        (mv.PlaceInfluence("city:london", 1), "It stops Seat 1 from claiming London."),
        (
            mv.PlaceInfluence("city:london", 2),
            "from claiming London. It puts you ahead on London, worth 6 points.",
        ),
        (mv.PlaceInfluence("city:paris", 1), "It makes you harder to outbid on Paris."),
        (mv.BuyInfluence(1), "It gives you 7 cubes in stock"),
        (
            mv.AssassinateRoyalty("hired-assassin", "rome"),
            "nobody can take from you. You draw a sanity token.",
        ),
    ],
)
def test_a_reason_says_what_a_move_wins_stops_and_risks(move, why):
    me = Seat(hand="contacts purse hired-assassin dynamite", cubes={"city:paris": 1})
    table = Position(me, Seat(cities="paris", cubes={"city:london": 1}))
    assert why in explain(table.game.view(0), EDITION, move)[1]


@pytest.mark.parametrize("seat", [1, None])
def test_there_is_no_hint_without_a_prompt(seat):
    with pytest.raises(IllegalMove):
        hint(Position().game.view(seat), EDITION)


def test_a_hint_pauses_often_so_that_others_can_run():
    pauses = []
    hint(Position(Seat(hand="contacts purse")).game.view(0), EDITION, lambda: pauses.append(1))
    assert len(pauses) > 20
