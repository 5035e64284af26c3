"""`emerald arena --table-size`: a round robin, with ratings, head-to-head results and forfeits."""

import json
from collections import Counter
from itertools import combinations

import pytest

from emerald_client.arena.plan import Schedule
from tests.client.bot_runner.running import python


@pytest.mark.parametrize(("bots", "size"), [(3, 2), (6, 2), (7, 3), (6, 5), (20, 4)])
def test_by_default_all_bots_meet_and_have_every_seat_equally_often(bots, size):
    schedule = Schedule(("random",) * bots, size)
    seatings = list(map(schedule.seating, range(schedule.usual_games)))
    seats = Counter(place for seating in seatings for place in enumerate(seating))
    assert len(seatings) >= 120 and len(seats) == bots * size and len(set(seats.values())) == 1
    assert len({pair for one in seatings for pair in combinations(sorted(one), 2)}) == bots * (bots - 1) // 2


def test_ratings_follow_strength_and_forfeits_are_kept_apart_from_wins(offline):
    line = "arena random exec:true heuristic --table-size 2 --games 12 --seed 1 --jobs 1"
    standings = json.loads(offline(f"{line} --json").out)
    rows = [
        [bot[key] for key in ("games", "wins", "wins_by_forfeit", "forfeits")] for bot in standings["bots"]
    ]
    assert rows == [[8, 4, 4, 0], [8, 0, 0, 8], [8, 8, 4, 0]]
    weak, broken, strong = (bot["strength"] for bot in standings["bots"])
    assert broken < weak < strong
    meetings = [[tuple(one.values()) for one in row] for row in standings["head_to_head"]]
    assert (meetings[2][0], meetings[0][2]) == ((4, 0, 0, 0), (0, 0, 4, 0))
    assert (meetings[1][2], meetings[2][1]) == ((0, 0, 0, 4), (0, 0, 0, 0))
    assert "Ahead-behind" not in offline(line).out
    page = " ".join(offline(f"{line} --statistics").out.split())
    assert f"1 heuristic 8 8 100.0% {strong:.0f} " in page
    assert "1 heuristic 4-0 0-0" in page and "3 exec:true 4 4" in page


def test_nobody_wins_when_every_bot_fails(offline):
    bots = json.loads(offline("arena exec:true exec:false --games 2 --jobs 1 --json").out)["bots"]
    assert [(bot["wins"], bot["forfeits"], bot["strength"]) for bot in bots] == [(0, 2, 1500)] * 2


def test_a_wide_table_goes_on_below_and_holds_bots_that_have_not_played(offline):
    page = offline(
        [
            "arena",
            python("First"),
            *["random"] * 15,
            "--table-size=2",
            "--games=1",
            "--max-rounds=1",
            "--statistics",
        ]
    )
    assert max(map(len, page.out.splitlines())) <= 80
    assert page.out.count("Ahead-behind") == 2 and "#16" in page.out


@pytest.mark.parametrize(("games", "warned"), [(4, True), (6, False)])
def test_namesakes_are_numbered_and_a_broken_off_round_robin_is_pointed_out(offline, games, warned):
    page = offline(f"arena random random random --table-size 2 --games {games} --max-rounds 1 --jobs 1")
    assert ("make --games a multiple of 6" in page.err) == warned
    assert page.out.count("random (2)") == page.out.count("random (3)") == 1
