"""Nadar, People's Will, Diogenes Club and Freemasons."""

import pytest

from emerald_engine.model.moves import EndTurn, PlayCard
from tests.engine.positions import Position, Seat, edition_with


@pytest.mark.parametrize("agent", ["monday", "ravachol"])
def test_nadar_moves_one_of_your_agents_anywhere_without_gold(agent):
    game = Position(Seat(hand="nadar", agents={"ravachol": "cairo"}))
    assert len(game.listed(PlayCard)) == 2 * 11
    game.play(PlayCard("nadar", agent=agent, city="washington"))
    assert (game.agent(agent).city, game.view.turn.actions_left) == ("washington", 1)


@pytest.mark.parametrize(("agent", "city"), [("tuesday", "cairo"), ("monday", "rome")])
def test_nadar_moves_no_rival_and_goes_somewhere_else(agent, city):
    Position(Seat(hand="nadar")).refuses("3.10", PlayCard("nadar", agent=agent, city=city))


def test_peoples_will_takes_a_cube_from_the_pool_for_free_with_each_copy():
    game = Position(Seat(hand="peoples-will peoples-will", limbo=2))
    game.play(PlayCard("peoples-will"), PlayCard("peoples-will"))
    assert (game.me.stock, game.me.pool, game.me.limbo, game.view.turn.actions_left) == (8, 10, 2, 2)


def test_a_card_that_gains_several_cubes_takes_what_the_pool_has():
    game = Position(Seat(hand="peoples-will", stock=18), edition=edition_with("peoples-will", amount=3))
    game.play(PlayCard("peoples-will"))
    assert (game.me.stock, game.me.pool) == (20, 0)


def test_diogenes_club_draws_two_for_free_once_a_turn():
    game = Position(Seat(hand="diogenes-club", deck="diogenes-club purse bankers"))
    game.play(PlayCard("diogenes-club"))
    assert (game.hand(), game.view.turn.actions_left) == ("diogenes-club purse", 2)
    game.refuses("3.10", PlayCard("diogenes-club"))


def test_diogenes_club_is_in_play_and_cannot_draw_itself():
    game = Position(Seat(hand="diogenes-club", deck="", discard="purse"))
    game.play(PlayCard("diogenes-club"))
    assert (game.hand(), game.you().discard) == ("purse", ("diogenes-club",))


def test_a_hand_of_more_than_five_is_kept_at_the_end_of_the_turn():
    game = Position(Seat(hand="diogenes-club purse purse purse purse"))
    game.play(PlayCard("diogenes-club"), EndTurn())
    assert game.me.hand_size == 6


def test_no_card_draws_a_hand_past_ten():
    game = Position(Seat(hand="diogenes-club " * 5, deck="diogenes-club " * 30))
    sizes = []
    for _ in range(7):
        game.play(PlayCard("diogenes-club"))
        sizes.append(game.me.hand_size)
        game.next_round()
    assert sizes == [6, 7, 8, 9, 10, 10, 10]


def test_freemasons_make_the_chosen_rival_discard_two_at_random_and_redraw():
    hand = "bankers contacts dynamite nadar purse"
    game = Position(Seat(hand="freemasons"), Seat(hand=hand), Seat(hand=hand))
    game.play(PlayCard("freemasons", target_seat=2))
    you = game.you(2)
    assert (game.hand(1), you.hand.count("informant"), len(you.discard)) == (hand, 2, 2)
    assert sorted(you.hand + you.discard) == sorted([*hand.split(), "informant", "informant"])


def test_which_cards_freemasons_hit_is_up_to_chance():
    lost = set()
    for draws in range(100, 110):
        game = Position(Seat(hand="freemasons"), Seat(hand="bankers contacts nadar purse"), draws=draws)
        game.play(PlayCard("freemasons", target_seat=1))
        lost.update(game.you(1).discard)
    assert len(lost) == 4


def test_freemasons_against_one_card_replace_that_one():
    game = Position(Seat(hand="freemasons"), Seat(hand="purse"))
    game.play(PlayCard("freemasons", target_seat=1))
    assert game.hand(1) == "informant"


@pytest.mark.parametrize("seat", [0, 2, -1, None])
def test_freemasons_need_another_player(seat):
    game = Position(Seat(hand="freemasons purse"), Seat(hand="purse"))
    game.refuses("3.10", PlayCard("freemasons", target_seat=seat))
