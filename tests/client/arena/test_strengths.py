"""Strengths and verdicts are as sure as they say, on made-up results."""

from random import Random

import pytest

from emerald_client.arena.intervals import interval
from emerald_client.arena.strengths import Result, strengths
from emerald_client.arena.verdict import SequentialTest
from scripts.simulate_contests import comparisons, coverage


def test_three_wins_for_one_is_191_points():
    one, other = strengths(2, 2, [Result(str(at), (0, 1), [int(at % 4 == 0)]) for at in range(4000)])
    assert (one.value, other.value) == (1595.4, 1404.6) and one.error == pytest.approx(3.2, abs=0.05)


def test_more_wins_at_one_table_rank_higher_in_any_order_of_the_games():
    winners = [0] * 27 + [1] * 34 + [2] * 27 + [3] * 32
    results = [Result(str(at), range(4), [winner]) for at, winner in enumerate(winners)]
    fit = strengths(4, 4, results)
    assert fit[0].value == fit[2].value < fit[3].value < fit[1].value
    assert all(one.low < 1500 < one.high for one in fit)
    assert strengths(4, 4, Random(1).sample(results, len(results))) == fit


@pytest.mark.parametrize(("entrants", "size", "luck"), [(6, 2, 0.5), (4, 4, 0.5)])
def test_the_intervals_hold_the_true_strengths(entrants, size, luck):
    assert 0.92 <= coverage(entrants, size, 150, luck, contests=150) <= 0.99


def test_equal_bots_are_seldom_called_different_and_a_better_one_is_found():
    equal = [verdict for verdict, _ in comparisons(0.5, 1000, margin=0.1)]
    better = [verdict for verdict, _ in comparisons(0.6, 200, margin=0.1)]
    assert equal.count("no-difference") >= 950 and better.count("better") >= 185 and "worse" not in better


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("heuristic random --margin 0.3", "better"),
        ("random heuristic --margin 0.3 --against random", "worse"),
        ("heuristic heuristic --margin 0.4 --max-rounds 1", "no-difference"),
        ("random random --games 4", "undecided"),
    ],
)
def test_compare_plays_until_it_can_say(offline, line, verdict):
    report = offline.json(f"compare --seed 1 --jobs 1 --max-rounds 4 {line}")
    assert report["verdict"] == verdict and report["ci95"][0] <= report["win_rate"] <= report["ci95"][1]


@pytest.mark.parametrize("rate", [0.5, 0.55, 0.6, 0.7])
def test_the_interval_of_a_comparison_holds_the_true_win_rate_though_it_stops_early(rate):
    draw, held = Random(1).random, 0
    for _ in range(400):
        test, deals = SequentialTest(0.2, 0.5), []
        while not deals or test.add(sum(deals[-1]) / 2 - 0.5) == "undecided":
            deals.append([draw() < rate, draw() < rate])
        low, high = interval(deals, stopped_early=True)
        held += low <= rate <= high
    assert held >= 0.95 * 400


def test_a_verdict_is_the_same_for_any_jobs_and_is_kept(offline, tmp_path):
    line = f"compare random random --seed 1 --max-rounds 1 --margin 0.3 --out {tmp_path}/out"
    report = offline.json(f"{line}2 --jobs 2")
    assert report == offline.json(f"{line} --jobs 1")
    assert len(list(tmp_path.glob("out2/records/*"))) >= report["games"] >= 20
