"""Ranking one game, and adding games up as ratings and standings."""

import subprocess
import sys
from itertools import permutations, product
from random import Random

import msgspec
import pytest

from emerald_engine import Game
from emerald_engine.model.values import Result, Score
from emerald_protocol.ranking import Ranking, rank
from emerald_protocol.ratings import Rating, rate
from emerald_protocol.standings import standings


def ranked(totals, winners, resigned=(), timeouts=None, reason="points"):
    scores = [Score(seat, "loyalist", total, {}) for seat, total in enumerate(totals)]
    result = Result(reason=reason, winners=winners, eliminated_side=None, scores=scores)
    return rank(result, [seat in resigned for seat in range(len(totals))], timeouts or [0] * len(totals))


FIRST_WINS, SECOND_FORFEITS = ranked([9, 1], [0]), ranked([0, 0], [0], {1}, reason="resignation")


def test_winners_rank_first_and_forfeits_last_whatever_their_scores():
    ranking = ranked([20, 9, 30, 9, 5], [4], resigned={2})
    assert ranking == Ranking((1, 2, 4, 2, 0), (4,), (2,)) and not ranking.won_by_forfeit
    assert msgspec.json.decode(msgspec.json.encode(ranking), type=Ranking) == ranking


def test_a_win_shared_by_three_counts_a_third():
    ranking = ranked([7, 7, 1, 7], [0, 1, 3])
    assert [3 * ranking.points(seat) for seat in range(4)] == [1, 1, 0, 1]


@pytest.mark.parametrize("players", range(2, 6))
def test_nobody_wins_a_game_for_which_nobody_turned_up(players):
    game, missed = Game.new(players, 1), [0] * players
    while game.result is None:
        seat = game.waiting_for[0]
        game.apply(seat, game.timeout_move(seat))
        missed[seat] += 1
        if missed[seat] == 3:
            game.resign(seat)
    ranking = rank(game.result, map(game.resigned, range(players)), missed)
    assert game.result.winners and ranking == Ranking((0,) * players, (), tuple(range(players)))
    assert set(rate({}, range(players), ranking).values()) == {Rating()}


def test_a_missed_prompt_does_not_cost_a_win():
    assert ranked([0, 0], [0], {1}, [1, 3], "resignation").won_by_forfeit
    assert ranked([30, 0], [0], timeouts=[2, 0]).winners == (0,)


def test_a_sole_winner_gains_and_the_sole_last_loses_in_any_seating():
    chance = Random(1)
    for _ in range(200):
        players = chance.randint(2, 5)
        before = {one: Rating(chance.uniform(10, 40), chance.uniform(1, 8)) for one in range(players)}
        seating = chance.sample(range(players), players)
        after = rate(before, seating, ranked([-one for one in seating], [seating.index(0)]))
        assert after[0].mu > before[0].mu and after[players - 1].mu < before[players - 1].mu
        in_order = rate(before, range(players), ranked([-one for one in before], [0]))
        assert [after[one].value for one in before] == pytest.approx([in_order[one].value for one in before])


def test_a_first_game_gives_openskills_own_figures():
    after = rate({}, "ab", FIRST_WINS)
    assert Rating().value == 0
    assert (after["a"].mu, after["b"].mu, after["a"].sigma) == pytest.approx(
        (27.635, 22.365, 8.066), abs=1e-3
    )


def test_a_bot_in_several_seats_is_rated_once():
    apart, together = (rate({}, players, ranked([9, 5, 1], [0])) for players in ("abc", "abb"))
    assert together["a"] == apart["a"] and together["b"].mu == pytest.approx(
        (apart["b"].mu + apart["c"].mu) / 2
    )
    assert rate({}, "aa", FIRST_WINS) == {"a": Rating()}


def finishing_orders(players):
    """Every way in which the seats can finish, up to their numbering: ties, shared wins and forfeits too."""
    for drops in product((0, 1), repeat=players - 1):
        totals = [-sum(drops[:seat]) for seat in range(players)]
        winners = [seat for seat in range(players) if totals[seat] == 0]
        yield ranked(totals, winners)
        if totals[-1]:
            yield ranked(totals, winners, {seat for seat in range(players) if totals[seat] == totals[-1]})


@pytest.mark.parametrize("players", range(2, 6))
def test_of_equal_players_the_better_placed_earns_more_and_those_who_tie_earn_the_same(players):
    for before, ranking in product((Rating(), Rating(31, 2)), finishing_orders(players)):
        after = rate(dict.fromkeys(range(players), before), range(players), ranking)
        for seat, other in permutations(range(players), 2):
            if ranking.ranks[seat] < ranking.ranks[other]:
                assert after[seat].value > after[other].value, ranking
            elif ranking.ranks[seat] == ranking.ranks[other]:
                assert after[seat].value == pytest.approx(after[other].value), ranking


@pytest.mark.parametrize("players", range(2, 6))
def test_at_any_odds_no_winner_falls_and_nobody_rises_for_last_place(players):
    chance = Random(players)
    for ranking, _ in product(finishing_orders(players), range(10)):
        before = {one: Rating(chance.uniform(-15, 55), chance.uniform(0.5, 8.4)) for one in range(players)}
        for seat, after in rate(before, range(players), ranking).items():
            if seat in ranking.winners:
                assert after.value >= before[seat].value
            elif ranking.ranks[seat] == max(ranking.ranks):
                assert after.value <= before[seat].value


def test_points_add_up_to_the_games_won_and_a_bye_is_an_even_share():
    games = [((0, 1, 2), ranked([5, 5, 1], [0, 1])), ((3, 2, 1), ranked([9, 5, 1], [0]))]
    rows = standings(5, 3, games, byes=[3, 4])
    assert [(row.entrant, row.points, row.games, row.byes) for row in rows] == [
        (3, 1.3333, 1, 1),
        (0, 0.5, 1, 0),
        (1, 0.5, 2, 0),
        (4, 0.3333, 0, 1),
        (2, 0, 2, 0),
    ]


def test_a_tie_goes_to_fewer_forfeits_then_to_stronger_victims_then_to_the_earlier_entry():
    def order(*games):
        return [row.entrant for row in standings(4, 2, games)]

    assert order() == [0, 1, 2, 3]
    assert order(((3, 0), SECOND_FORFEITS), ((2, 1), FIRST_WINS)) == [2, 3, 1, 0]
    assert order(((3, 2), FIRST_WINS), ((2, 1), FIRST_WINS), ((1, 0), FIRST_WINS)) == [2, 3, 1, 0]


def test_a_walkover_is_a_point_but_not_a_game():
    [first, second] = standings(
        2, 2, [], undealt=[((1,), Ranking((0,), (0,), ())), ((0,), Ranking((0,), (), (0,)))]
    )
    assert (first.entrant, first.points, first.games, first.walkovers) == (1, 1, 0, 1)
    assert (second.points, second.games, second.forfeits) == (0, 0, 1)


def test_the_command_line_starts_without_the_libraries_that_rate_and_pair():
    check = (
        "import sys, emerald_client.cli as cli, emerald_protocol.pairing; cli.run(['--help']); "
        "assert not {'openskill', 'rustworkx'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True, capture_output=True)
