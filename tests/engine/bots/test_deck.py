"""`heuristic` values a card by what it adds to the deck that it would join."""

import pytest

from emerald_engine.bots.heuristic.deck import STAGES, Worths
from emerald_engine.model.moves import Claim
from emerald_engine.rules.referee import ruleset_of
from tests.engine.bots.seated import move_in
from tests.engine.playing import EDITION
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat

RULESET = ruleset_of(EDITION)


def worth(card, owning="", side=RESTORATIONIST, stage=0, **rivals):
    return Worths(RULESET, side, (*RULESET.box("starting"), *owning.split()), stage, 0, **rivals)[card]


def test_bombs_are_worth_more_with_an_attempt_to_spend_them_on():
    assert worth("dynamite", "vera-figner") > worth("dynamite", "louise-michel")


def test_an_attempt_is_worth_more_with_the_bombs_for_it():
    assert worth("hired-assassin", "dynamite dynamite") > worth("hired-assassin", "bankers bankers")


def test_a_fourth_assassin_is_worth_less_than_the_first():
    assert worth("ravachol", "vera-figner evno-azef sergei-nechayev") < worth("ravachol") / 2


def test_a_card_that_would_thin_a_strong_deck_is_worth_less_than_nothing():
    assert worth("bankers", "ravachol vera-figner prince-kropotkin agitators okhrana") < 0


def test_a_card_is_worth_less_as_the_end_nears_but_its_points_are_not():
    assert worth("agitators", stage=STAGES) < worth("agitators") / 3
    assert worth("necronomicon", stage=STAGES) > 1


@pytest.mark.parametrize(
    ("side", "ours", "theirs"),
    [(RESTORATIONIST, "agitators", "warmongers"), (LOYALIST, "warmongers", "agitators")],
)
def test_arrows_are_worth_most_to_their_own_side(side, ours, theirs):
    assert worth(ours, side=side) > worth(theirs, side=side)


def test_arrows_are_worth_little_among_allies_who_all_score_the_same_track():
    assert worth("agitators", enmity=0) < worth("agitators", enmity=1) / 3


@pytest.mark.parametrize(
    ("owning", "wanted"), [("agitators " * 4, "stack:cairo"), ("hired-assassin " * 4, "stack:paris")]
)
def test_it_claims_what_its_deck_lacks(owning, wanted):
    me = Seat(
        deck=f"contacts contacts dynamite revolver {owning}", cubes={"stack:paris": 1, "stack:cairo": 1}
    )
    game = Position(me, stacks={"paris": "agitators bankers", "cairo": "hired-assassin bankers"})
    assert move_in(game) == Claim(wanted)
