"""The 95% interval of a win rate counts deals, since the games of one deal are not independent."""

from random import Random

import pytest

from emerald_client.arena.intervals import interval


def test_independent_games_get_about_wilsons_interval():
    assert interval([[1]] * 500 + [[0]] * 500) == pytest.approx((0.4691, 0.5309), abs=0.0002)
    assert interval([[1]] * 10) == (0.7225, 1)
    assert interval([[0]]) == (0, 0.7935)


def test_games_that_only_repeat_their_deal_add_nothing():
    once = [[1]] * 30 + [[0]] * 20
    assert interval([deal * 4 for deal in once]) == interval(once)


def test_deals_that_are_all_split_still_leave_doubt():
    assert interval([[1, 0]] * 50) == (0.4038, 0.5962)


@pytest.mark.parametrize("luck", [(0.7, 0.7), (0.45, 0.95), (0.9, 1.0), (0.02, 0.98)])
def test_it_holds_the_true_rate_95_times_in_100(luck):
    """Each deal gives the bot one of two chances, in all four of its games."""
    chance, truth, held = Random(1), sum(luck) / 2, 0
    for _ in range(1000):
        deals = [[chance.random() < odds for _ in range(4)] for odds in chance.choices(luck, k=30)]
        low, high = interval(deals)
        held += low <= truth <= high
    assert 930 <= held <= 985
