"""A leaderboard's rules let honest players rise, and nobody else."""

from itertools import pairwise

import pytest

from emerald_engine.bots import BUILT_IN
from emerald_protocol.ladder import ANCHORS, Contender, after_game, anchor
from emerald_protocol.ranking import Ranking
from emerald_protocol.ratings import Rating
from scripts.simulate_ratings import BOTS, FIRST_WINS, farmed, in_order


def established(id, value):
    return Contender(id, Rating(value + 9, 3), results=10)


def test_every_built_in_bot_has_an_anchor_above_the_last_which_no_game_moves():
    assert set(BUILT_IN) <= set(ANCHORS)
    assert all(weaker < stronger for weaker, stronger in pairwise(ANCHORS.values()))
    bot = anchor("bot", "random")
    assert after_game([bot, Contender("a")], FIRST_WINS)[0] == bot
    assert (bot.rating.value, bot.is_provisional) == (ANCHORS["random"], False)


@pytest.mark.parametrize(("accounts", "most"), [(1, 5), (3, 15), (100, 15)])
def test_new_accounts_lift_a_newcomer_no_higher_than_the_ceiling(accounts, most):
    cheat = farmed(Contender("cheat"), [Contender(str(one)) for one in range(accounts)], 100)
    assert 0 < cheat.rating.value <= most and cheat.is_provisional


def test_all_new_accounts_together_give_an_established_player_no_more_than_one_account_can():
    for victims in ([Contender(str(one)) for one in range(200)], [established("friend", 25)]):
        assert 22 < farmed(established("cheat", 20), victims, 200).rating.value <= 25


def test_two_who_take_turns_to_win_do_not_climb_on_their_shrinking_doubt():
    pair = [Contender("a"), Contender("b")]
    for _ in range(200):
        pair = after_game(pair, FIRST_WINS)[::-1]
    assert max(one.rating.value for one in pair) <= 5


def test_a_seat_that_did_not_play_loses_but_gives_nothing_and_the_others_are_rated_as_usual():
    a, b, gone = established("a", 20), Contender("b"), established("gone", 20)
    with_three = after_game([a, b, gone], Ranking((0, 1, 2), (0,), (2,)), unplayed=[2])
    assert [(one.rating, one.results) for one in with_three[:2]] == [
        (one.rating, one.results) for one in after_game([a, b], FIRST_WINS)
    ]
    assert with_three[2].rating.value < 20


def test_it_takes_ten_results_against_at_least_three_established_opponents():
    player = farmed(Contender("a"), [anchor(bot, bot) for bot in BOTS[:2]] + [Contender("b")], 60)
    assert (player.results, player.is_provisional) == (8, True)
    assert farmed(player, [established("c", 20)], 1).is_provisional
    assert not farmed(player, [established("c", 20)], 2).is_provisional


@pytest.mark.parametrize("bots", [BOTS, ()])
def test_honest_players_come_out_in_order(bots):
    [share] = in_order(2, bots, games=[40], leagues=4)
    assert share >= 0.95
