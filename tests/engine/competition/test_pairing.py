"""Round robins and Swiss rounds are fair to any number of entrants at any size of table."""

from collections import Counter
from itertools import combinations, groupby
from random import Random

import pytest

from emerald_engine import InvalidOption
from emerald_protocol.pairing import round_robin, swiss, swiss_rounds

SIZES = range(2, 6)
FIELDS = [*range(2, 24), 37, 64]


def tables_of(rounds):
    return [table for one in rounds for table in one.tables]


def meetings(rounds):
    return Counter(frozenset(pair) for table in tables_of(rounds) for pair in combinations(table, 2))


def spread(counts):
    counts = list(counts)
    return max(counts) - min(counts)


def seat_spread(rounds, entrants):
    """The most by which anyone has had one seat more often than another."""
    tables = tables_of(rounds)
    had = Counter(place for table in tables for place in enumerate(table))
    return max(spread(had[seat, one] for seat in range(len(tables[0]))) for one in range(entrants))


@pytest.mark.parametrize("size", SIZES)
def test_in_a_round_robin_all_meet_and_play_equally_often_in_every_seat(size):
    for entrants in FIELDS:
        for cycle in (0, 1):
            rounds, seats = round_robin(entrants, size, cycle), min(size, entrants)
            for one in rounds:
                playing = [entrant for table in one.tables for entrant in table]
                assert len(set(playing)) == len(playing) == seats * len(one.tables) and not one.byes
            games = Counter(entrant for table in tables_of(rounds) for entrant in table)
            assert sorted(games) == list(range(entrants)) and spread(games.values()) == 0
            met = meetings(rounds)
            assert len(met) == entrants * (entrants - 1) // 2
            assert spread(met.values()) <= 2 and seat_spread(rounds, entrants) <= (seats == 2)


@pytest.mark.parametrize("entrants", [2, 3, 8, 9])
def test_pairs_meet_once_in_the_fewest_rounds_and_swap_seats_in_the_next_cycle(entrants):
    first, second = round_robin(entrants, 2), round_robin(entrants, 2, 1)
    assert set(meetings(first).values()) == {1} and len(first) == entrants - 1 + entrants % 2
    assert seat_spread(first + second, entrants) == 0


def test_later_cycles_even_out_the_meetings_at_larger_tables():
    met = meetings([one for cycle in range(100) for one in round_robin(8, 5, cycle)])
    assert max(met.values()) < 1.2 * min(met.values())


def play_swiss(entrants, size, rounds, seed=0):
    chance, points, played = Random(entrants + seed), Counter(), []
    for _ in range(rounds):
        played.append(swiss(sorted(range(entrants), key=lambda one: -points[one]), size, played))
        points.update(map(chance.choice, played[-1].tables))
        points.update(dict.fromkeys(played[-1].byes, 1 / size))
    return played


@pytest.mark.parametrize("size", SIZES)
def test_a_swiss_seats_everyone_it_can_and_shares_out_byes_and_seats(size):
    for entrants in FIELDS:
        rounds, seats = play_swiss(entrants, size, swiss_rounds(entrants)), min(size, entrants)
        for one in rounds:
            assert sorted([*one.byes, *(e for table in one.tables for e in table)]) == list(range(entrants))
            assert len(one.byes) < seats and {len(table) for table in one.tables} == {seats}
        byes = Counter(entrant for one in rounds for entrant in one.byes)
        assert spread(byes[entrant] for entrant in range(entrants)) <= 1
        assert seat_spread(rounds, entrants) <= 2


def test_no_pair_of_a_swiss_meets_twice_in_the_first_half():
    for entrants in FIELDS:
        assert set(meetings(play_swiss(entrants, 2, entrants // 2)).values()) == {1}


def test_a_swiss_of_seven_repeats_no_pair_in_four_rounds():
    for seed in range(200):
        assert set(meetings(play_swiss(7, 2, 4, seed)).values()) == {1}


@pytest.mark.parametrize("size", [2, 3, 4])
def test_nobody_in_a_swiss_of_sixteen_has_one_seat_three_times_running(size):
    for seed in range(20):
        tables = tables_of(play_swiss(16, size, swiss_rounds(16), seed))
        for entrant in range(16):
            seats = [table.index(entrant) for table in tables if entrant in table]
            assert max(len(list(run)) for _, run in groupby(seats)) <= 2


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_large_swiss_finds_new_opponents_at_larger_tables(size):
    assert set(meetings(play_swiss(64, size, 4)).values()) == {1}


def test_a_swiss_pairs_neighbours_in_the_standings_and_rests_the_last():
    first = swiss([4, 2, 0, 1, 3], 2, [])
    assert (first.tables, first.byes) == (((4, 2), (0, 1)), (3,))
    second = swiss([4, 0, 2, 1, 3], 2, [first])
    assert (list(map(set, second.tables)), second.byes) == ([{4, 0}, {2, 3}], (1,))


@pytest.mark.parametrize(("entrants", "size"), [(1, 2), (0, 2), (8, 1), (8, 6)])
def test_a_table_that_cannot_exist_is_refused(entrants, size):
    with pytest.raises(InvalidOption):
        round_robin(entrants, size)
    with pytest.raises(InvalidOption):
        swiss(range(entrants), size, [])
