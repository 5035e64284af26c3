"""The parts of `scripts/training` that need no PyTorch."""

import math

import pytest

from emerald_engine.bots.network.layers import trained
from emerald_engine.coach import review
from scripts.training import check_coach, self_play, strategy
from scripts.training.games import kept_games


def test_self_play_gives_each_seat_its_decisions_and_its_result():
    stories = self_play.play(trained(), range(2))
    assert [sum(story.end[0] for story in table) for table in (stories[:2], stories[2:])] == [1, 1]
    drawn = [math.exp(decision.log_chance) for story in stories for decision in story.decisions]
    assert 0 < min(drawn) < 0.2 and 0.9 < max(drawn) <= 1


def test_tenths_compare_the_chances_given_with_the_wins():
    pairs = [(0.02, 0), (0.08, 0), (0.55, 1), (0.55, 0), (1.0, 1)]
    assert check_coach.tenths(pairs) == [(0.05, 0, 2), (0.55, 0.5, 2), (1, 1, 1)]


def test_the_measurements_share_kept_games(tmp_path):
    (record,) = kept_games(tmp_path, ["beginner"] * 2, 1)
    assert kept_games(tmp_path, ["beginner"] * 2, 1) == [record]
    assert len(list(check_coach.chances([record]))) == check_coach.MOMENTS
    judged = review(record, 0)
    assert len(list(check_coach.advice(record, judged, playouts=1))) == len(judged.turning_points) > 0
    points = [sum(n for key, n in one.items() if key.startswith("points")) for one in strategy.habits(record)]
    assert points == [score.total for score in record.result.scores]
    assert sum(
        sum(one) for name, one in strategy.findings([record]).items() if "ends by" in name
    ) == pytest.approx(1)
