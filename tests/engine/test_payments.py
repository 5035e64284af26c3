"""What a move means when it leaves out `pay` or `assassin`."""

from itertools import combinations
from random import Random

import pytest

from emerald_engine.model.moves import AssassinateRoyalty, BuyInfluence, PlaceInfluence
from tests.engine.playing import EDITION, ids
from tests.engine.positions import Position, Seat


@pytest.mark.parametrize(
    ("hand", "cubes", "pay"),
    [
        ("informant purse okhrana", 2, "okhrana"),
        ("desperate-act obstruction contacts", 1, "contacts"),
        ("contacts revolver", 1, "revolver"),
        ("revolver purse informant", 2, "informant purse"),
    ],
    ids=["fewest cards", "then fewest actions", "then fewest spare symbols", "then by id"],
)
def test_the_default_payment(hand, cubes, pay):
    assert Position(Seat(hand=hand)).play(PlaceInfluence("city:rome", cubes)).pay == tuple(pay.split())


@pytest.mark.parametrize("seed", range(40))
def test_it_is_the_best_of_all_the_subsets_of_any_hand(seed):
    cards = {card.id: card for card in EDITION.cards}
    with_action = {id for id, card in cards.items() if card.attempts or card.effect} - {"the-black-hand"}
    hand = sorted(Random(seed).choices(ids(EDITION, "starting", "game"), k=7))
    subsets = [pay for size in range(1, 8) for pay in combinations(hand, size)]
    game = Position(Seat(hand=" ".join(hand), stock=12, effects="patron"))
    for kind, symbol, most in ((PlaceInfluence, "cubes", 12), (BuyInfluence, "gold", 8)):
        totals = {pay: sum(getattr(cards[id], symbol) for id in pay) for pay in subsets}
        ranked = sorted(
            subsets, key=lambda pay: (len(pay), sum(id in with_action for id in pay), totals[pay], pay)
        )
        amounts = range(1, min(most, max(totals.values())) + 1)
        best = {(cubes, next(pay for pay in ranked if totals[pay] >= cubes)) for cubes in amounts}
        assert {(move.cubes, move.pay) for move in game.listed(kind)} == best


def test_any_other_legal_payment_is_taken_as_given():
    game = Position(Seat(hand="contacts informant purse"))
    assert game.play(PlaceInfluence("city:rome", 2, ("purse", "informant"))).pay == ("purse", "informant")
    assert game.hand() == "contacts"


@pytest.mark.parametrize(
    ("agents", "vampires", "assassin"),
    [
        ("ravachol evno-azef", "", "evno-azef"),
        ("evno-azef sherlock-holmes", "", "sherlock-holmes"),
        ("sherlock-holmes professor-moriarty evno-azef", "", "professor-moriarty"),
        ("ravachol evno-azef", "ravachol", "ravachol"),
    ],
)
def test_the_default_assassin_is_one_who_is_safe_from_mad_then_by_id(agents, vampires, assassin):
    me = Seat(hand="hired-assassin dynamite", agents=dict.fromkeys(agents.split(), "rome"))
    assert (
        Position(me, vampires=vampires).play(AssassinateRoyalty("hired-assassin", "rome")).assassin
        == assassin
    )
