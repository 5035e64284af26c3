import pytest

from emerald_engine import GameOver
from emerald_engine.model.moves import (
    AssassinateRoyalty,
    Choose,
    Claim,
    Decline,
    EndTurn,
    MoveMarkers,
    Pass,
    PlayCard,
    PlayedArrow,
    RevealDoubleAgent,
    RevealIdentity,
)
from tests.engine.playing import EDITION
from tests.engine.positions import LOYALIST, RESTORATIONIST, RULES_2, Position, Seat

R, L = RESTORATIONIST, LOYALIST
TWENTY_EIGHT = "london paris st-petersburg berlin vienna"
ALL_ZOMBIES = "cairo " * 8


def outcome(*seats, resigned=(), **table):
    """The winners and the eliminated side, when the last round ends with nobody having moved."""
    game = Position(*seats, max_rounds=1, **table)
    for seat in resigned:
        game.game.resign(seat)
    game.play(*[EndTurn()] * len(seats))
    return game.result.winners, game.result.eliminated_side


@pytest.mark.parametrize(("players", "threshold"), [(2, 32), (3, 28), (4, 24), (5, 20)])
def test_10_1_the_threshold_depends_on_the_player_count(players, threshold):
    assert Position(*[Seat()] * players).view.threshold == threshold


@pytest.mark.parametrize(("city", "reason"), [("constantinople", "points"), ("rome", None)])
def test_10_1_a_score_at_the_threshold_ends_the_game_in_mid_turn(city, reason):
    game = Position(Seat(cities=TWENTY_EIGHT, cubes={f"city:{city}": 1}))
    game.play(Claim(f"city:{city}"))
    assert (game.result and game.result.reason) == reason


def test_10_1_even_if_the_final_count_is_lower():
    game = Position(Seat(L, assassinated=TWENTY_EIGHT, cubes={"city:london": 1}))
    game.play(Claim("city:london"))
    assert (game.result.reason, game.scores) == ("points", [6, 0])


def test_10_1_your_action_can_take_a_rival_to_the_threshold():
    game = Position(Seat(hand="warmongers"), Seat(L, revealed=True, cities=TWENTY_EIGHT), war=3)
    game.play(MoveMarkers((PlayedArrow("warmongers", "war"),)))
    assert (game.result.reason, game.scores) == ("points", [0, 32])


def test_10_1_a_secret_score_at_the_threshold_ends_nothing_until_it_is_revealed():
    rival = Seat(R, cities=TWENTY_EIGHT, agents={"sherlock-holmes": "cairo"})
    game = Position(Seat(tokens="sherlock-holmes"), rival, revolution=3)
    game.play(Pass(), RevealDoubleAgent("sherlock-holmes"))
    assert game.result is None
    game.play(RevealIdentity())
    assert game.result.reason == "points"


def test_10_1_a_stack_that_runs_out_can_take_war_to_the_top():
    game = Position(Seat(cubes={"stack:rome": 1}), stacks={"rome": "nadar"}, war=9)
    game.play(Claim("stack:rome"))
    assert (game.result.reason, game.view.tracks.war, game.scores) == ("war", 10, [0, 10])


def test_10_1_follow_ups_are_answered_first():
    me = Seat(L, revealed=True, agents={"ravachol": "rome"}, cubes={"stack:rome": 1})
    game = Position(me, stacks={"rome": "cthulhu"}, war=8, sanity="mad")
    game.play(Claim("stack:rome"))
    assert game.asked == ("madness", 0)
    game.play(Decline())
    assert game.result.reason == "war"


def test_10_1_a_killed_main_agent_comes_before_zombies():
    game = Position(Seat(hand="zombies"), Seat(R, main="cairo", known=True), zombies=ALL_ZOMBIES)
    game.play(PlayCard("zombies"), Choose("tuesday"))
    assert game.result.reason == "main-agent-killed"


def test_10_1_madness_comes_before_war():
    game = Position(Seat(R, cubes={"stack:rome": 1}), stacks={"rome": "cthulhu"}, war=8, sanity="")
    game.play(Claim("stack:rome"))
    assert (game.result.reason, game.view.tracks.war) == ("madness", 10)


def test_10_1_madness_comes_before_points():
    game = Position(
        Seat(R, cities=f"{TWENTY_EIGHT} rome", hand="desperate-act dynamite", mad=2), sanity="mad"
    )
    game.play(AssassinateRoyalty("desperate-act", "rome"))
    assert (game.result.reason, game.me.score) == ("madness", 34)


@pytest.mark.parametrize(("war", "reason"), [(8, "war"), (7, "revolution")])
def test_10_1_war_comes_before_revolution_and_that_before_points(war, reason):
    me = Seat(R, revealed=True, hand="agitators warmongers", cities="london paris berlin vienna")
    game = Position(me, war=war, revolution=8)
    game.play(MoveMarkers((PlayedArrow("agitators", "revolution"), PlayedArrow("warmongers", "war"))))
    assert (game.result.reason, game.me.score) == (reason, 32)


@pytest.mark.parametrize("side", [R, L])
@pytest.mark.parametrize(
    ("before", "reason"), [([], "zombies"), ([PlayCard("peoples-will")], "zombies"), ([Pass()], None)]
)
def test_10_1_zombies_ends_the_game_only_as_the_first_of_the_two_actions(side, before, reason):
    game = Position(Seat(side, hand="zombies peoples-will"), zombies=ALL_ZOMBIES)
    game.play(*before, PlayCard("zombies"))
    assert (game.result and game.result.reason) == reason


def test_10_1_and_only_if_all_eight_were_already_out():
    game = Position(Seat(hand="zombies"), zombies="cairo " * 7)
    game.play(PlayCard("zombies"), Choose("rome"))
    assert (game.view.supplies.zombies, game.result) == (0, None)


def test_10_1_the_last_round_is_played_to_its_end():
    game = Position(max_rounds=2)
    game.play(EndTurn(), EndTurn(), EndTurn(), Pass())
    assert game.result is None
    game.play(Pass())
    assert (game.result.reason, game.view.round) == ("round-limit", 2)


def test_10_1_nothing_follows_the_end():
    game = Position(max_rounds=1)
    game.play(EndTurn(), EndTurn())
    view = game.game.view(0)
    assert (view.status, view.turn, view.prompt, view.waiting_for) == ("finished", None, None, [])
    game.refuses("10.1", Pass(), seat=0)
    with pytest.raises(GameOver):
        game.game.resign(0)


def test_10_2_everyone_is_revealed_and_counts_alone():
    seats = Seat(R, hid="rome", cities="paris"), Seat(L, hid="madrid"), Seat(R, assassinated="cairo")
    game = Position(*seats, max_rounds=1, war=4, revolution=2)
    game.play(EndTurn(), EndTurn(), EndTurn())
    assert [(seat.identity, seat.score) for seat in game.view.seats] == [(R, 7), (L, 5), (R, 5)]
    assert [(score.identity, score.total) for score in game.result.scores] == [(R, 7), (L, 5), (R, 5)]


@pytest.mark.parametrize("side", [R, L])
def test_10_3_on_one_side_the_highest_score_wins(side):
    assert outcome(Seat(side, cities="rome"), Seat(side, cities="paris"), Seat(side)) == ([1], None)


@pytest.mark.parametrize(("losing", "winning"), [(R, L), (L, R)])
def test_10_3_the_lowest_score_takes_its_whole_side_down(losing, winning):
    seats = Seat(losing, cities="london paris"), Seat(winning, cities="rome"), Seat(winning, cities="berlin")
    assert outcome(*seats, Seat(losing)) == ([2], losing)


def test_10_3_if_both_sides_are_lowest_the_loyalists_go():
    assert outcome(Seat(L, cities="london"), Seat(R), Seat(L)) == ([1], L)


def test_10_3_the_final_count_decides_and_not_the_provisional_one():
    assert outcome(Seat(R, hid="london"), Seat(L, cities="rome")) == ([1], R)


@pytest.mark.parametrize(
    "more_discs",
    [
        Seat(R, cities="rome cairo"),
        Seat(R, cities="paris", hid="rome"),
        Seat(R, cities="paris", agents={"ravachol": "rome"}),
    ],
    ids=["cities", "royalty", "named agents"],
)
def test_10_4_a_tie_goes_to_more_control_discs(more_discs):
    assert outcome(Seat(R, cities="london"), more_discs) == ([1], None)


def test_10_4_the_known_box_holds_a_disc():
    assert outcome(Seat(R), Seat(R, known=True)) == ([1], None)


def test_10_4_discs_never_beat_points():
    assert outcome(Seat(R, cities="london"), Seat(R, cities="rome", hid="paris cairo")) == ([0], None)


def test_10_4_with_equal_discs_the_win_is_shared():
    assert outcome(Seat(R, cities="london"), Seat(R), Seat(R, cities="paris")) == ([0, 2], None)


def test_10_5_a_resigned_seat_still_gets_its_turns():
    game = Position(Seat(), Seat(), Seat())
    game.game.resign(1)
    game.play(EndTurn())
    assert (game.asked, game.rival.resigned) == (("turn", 1), True)


def test_10_5_but_cannot_win():
    assert outcome(Seat(R, cities="london"), Seat(R, cities="rome"), Seat(L), resigned=[0]) == ([1], L)


def test_10_5_its_low_score_still_eliminates_its_side():
    assert outcome(Seat(R, cities="london"), Seat(L, cities="rome"), Seat(R), resigned=[2]) == ([1], R)


def test_10_5_if_the_surviving_side_has_resigned_the_best_of_the_rest_wins():
    assert outcome(Seat(R, cities="london"), Seat(L), Seat(L, cities="rome"), resigned=[0]) == ([2], L)


def test_10_5_the_last_player_standing_wins_whatever_the_scores():
    game = Position(Seat(R), Seat(L, cities="london"), Seat(R, cities="rome"))
    for seat in (1, 1, 2):
        assert game.result is None
        game.game.resign(seat)
    assert (game.result.reason, game.result.winners, game.result.eliminated_side) == (
        "resignation",
        [0],
        None,
    )


@pytest.mark.parametrize(("edition", "winners"), [(EDITION, [0]), (RULES_2, [0, 1])])
def test_10_4_hidden_royalty_has_a_disc_in_version_1_only(edition, winners):
    game = Position(
        Seat(RESTORATIONIST, hid="rome"), Seat(RESTORATIONIST, known=True), edition=edition, max_rounds=1
    )
    game.play(EndTurn(), EndTurn())
    assert (game.result.tied, game.result.winners) == ([0, 1], winners)


def test_10_6_an_aborted_game_has_no_winner():
    game = Position(Seat(cities="paris"))
    game.game.abort()
    assert (game.result.reason, game.result.winners, game.result.eliminated_side) == ("aborted", [], None)
