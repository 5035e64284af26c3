import pytest

from emerald_engine.model.moves import (
    AssassinateAgent,
    AssassinateRoyalty,
    BuyInfluence,
    Claim,
    EndTurn,
    HideRoyalty,
    MoveAgents,
    PlaceInfluence,
    PlayCard,
    RetrieveInfluence,
    Route,
    Source,
)
from tests.engine.positions import Position, Seat

BISMARCK = "effect:otto-von-bismarck"


def from_limbo(cubes, *pay):
    return RetrieveInfluence((Source("limbo", cubes),), pay or None)


def test_bismarck_seals_the_city_of_your_main_agent_for_good():
    me = Seat(main="berlin", hand="purse", agents={"ravachol": "rome"}, cubes={BISMARCK: 1})
    game = Position(me, Seat(cities="berlin"), effects="otto-von-bismarck")
    game.play(Claim(BISMARCK), MoveAgents((Route("monday", "vienna"),)))
    assert {city.id: city.sealed_by for city in game.view.cities if city.sealed_by is not None} == {
        "berlin": 0
    }
    assert game.city("berlin").controller == 1
    game.refuses("4.2", Claim("city:vienna"))


def test_a_seal_keeps_rivals_from_cubes_claims_and_attempts_there():
    me = Seat(hand="desperate-act dynamite contacts", cubes={"city:rome": 1})
    game = Position(me, Seat(sealed="rome", known=True, main="rome"))
    assert "sealed" in game.refuses("3.1", PlaceInfluence("city:rome", 1))
    assert "sealed" in game.refuses("4.2", Claim("city:rome"))
    assert "sealed" in game.refuses("6.1", HideRoyalty("desperate-act", "rome"))
    assert "sealed" in game.refuses("6.1", AssassinateAgent("desperate-act", "tuesday"))


def test_a_seal_holds_from_the_moment_of_the_claim():
    game = Position(Seat(cubes={BISMARCK: 1}), Seat(hand="contacts"), effects="otto-von-bismarck")
    game.play(Claim(BISMARCK), EndTurn())
    game.refuses("3.1", PlaceInfluence("city:rome", 1))


@pytest.mark.parametrize(
    ("sealer", "move"),
    [
        (1, Claim("stack:rome")),
        (1, PlaceInfluence("stack:rome", 2, ("contacts",))),
        (1, RetrieveInfluence((Source("city:rome", 1),), ("contacts",))),
        (0, Claim("city:rome")),
        (0, PlaceInfluence("city:rome", 2, ("contacts",))),
        (0, HideRoyalty("desperate-act", "rome", "monday", ("dynamite",))),
    ],
)
def test_a_seal_leaves_the_card_retrieval_and_its_owner_free(sealer, move):
    seats = [Seat(hand="desperate-act dynamite contacts", cubes={"city:rome": 1, "stack:rome": 1}), Seat()]
    seats[sealer].sealed = "rome"
    game = Position(*seats)
    assert move in game.listed()
    assert game.play(move) == move


def test_a_rivals_cubes_under_a_seal_still_count():
    game = Position(Seat(sealed="cairo", cubes={"city:cairo": 1}), Seat(cubes={"city:cairo": 2}))
    game.refuses("4.2", Claim("city:cairo"))


def test_a_destroyed_city_is_not_sealed():
    game = Position(Seat(hand="cthulhu", cubes={BISMARCK: 1}), effects="otto-von-bismarck")
    game.play(PlayCard("cthulhu", city="rome"))
    game.next_round()
    game.play(Claim(BISMARCK))
    assert game.city("rome").sealed_by is None


def test_mi_go_protects_the_main_agent_and_no_other():
    me = Seat(hand="desperate-act dynamite shoggoth")
    game = Position(me, Seat(known=True, main="rome", effects="mi-go"))
    game.refuses("6.4", AssassinateAgent("desperate-act", "tuesday"))
    game.refuses("2.7", PlayCard("shoggoth", agent="tuesday"))
    game = Position(me, Seat(known=True, agents={"ravachol": "rome"}, effects="mi-go"))
    assert [move.victim for move in game.listed(AssassinateAgent)] == ["ravachol"]


def test_secret_press_refills_your_hand_to_six_from_the_turn_of_the_claim():
    game = Position(Seat(cubes={"effect:secret-press": 1}), effects="secret-press")
    game.play(Claim("effect:secret-press"), EndTurn(), EndTurn())
    assert (game.me.hand_size, game.rival.hand_size) == (6, 5)


@pytest.mark.parametrize(
    ("attempt", "aim"), [(AssassinateRoyalty, "rome"), (HideRoyalty, "rome"), (AssassinateAgent, "ravachol")]
)
def test_arsenal_adds_a_bomb_to_every_attempt(attempt, aim):
    me = Seat(hand="desperate-act infernal-machine", effects="arsenal")
    game = Position(me, Seat(known=True, agents={"ravachol": "rome"}))
    assert game.listed(attempt) == [game.play(attempt("desperate-act", aim))]


def test_railway_pass_can_make_a_journey_cost_nothing():
    game = Position(Seat(main="rome", hand="contacts", effects="railway-pass"))
    assert game.listed(MoveAgents) == [MoveAgents((Route("monday", "zurich"),), ())]
    game.refuses("2.6", MoveAgents((Route("monday", "zurich"),), ("contacts",)))
    game.play(MoveAgents((Route("monday", "zurich"),)))
    assert (game.hand(), game.view.turn.actions_left) == ("contacts", 1)


def test_railway_pass_takes_one_gold_off_the_whole_action():
    game = Position(Seat(hand="informant " * 5, agents={"ravachol": "rome"}, effects="railway-pass"))
    made = game.play(MoveAgents((Route("monday", "cairo"), Route("ravachol", "madrid"))))
    assert len(made.pay) == 2 + 2 - 1


def test_patron_halves_the_price_of_cubes():
    game = Position(Seat(hand="bankers", effects="patron"))
    assert [move.cubes for move in game.listed(BuyInfluence)] == [1, 2, 3, 4]
    game.play(BuyInfluence(4))
    assert game.me.stock == 10


def test_cult_following_spares_a_cube_on_later_claims_only():
    cubes = {"effect:cult-following": 2, "city:rome": 3}
    game = Position(Seat(cubes=cubes), effects="cult-following")
    game.play(Claim("effect:cult-following"))
    assert (game.me.stock, game.me.limbo, game.view.seen.sane) == (6, 2, 1)
    game.next_round()
    game.play(Claim("city:rome"))
    assert (game.me.stock, game.me.limbo) == (7, 4)


def test_safe_houses_bring_back_one_more_cube_but_still_take_a_card():
    game = Position(Seat(hand="informant purse", limbo=5, effects="safe-houses"))
    assert game.listed(RetrieveInfluence) == [
        from_limbo(1, "informant"),
        from_limbo(2, "informant"),
        from_limbo(3, "informant", "purse"),
    ]
    game.refuses("3.3", from_limbo(4))
    game.refuses("3.3", RetrieveInfluence((Source("limbo", 1),), ()))
    assert game.play(from_limbo(2)).pay == ("informant",)


def test_safe_houses_do_nothing_without_a_cube_symbol():
    Position(Seat(hand="bankers", limbo=5, effects="safe-houses")).refuses("3.3", from_limbo(1))


def test_with_safe_houses_you_may_still_pay_for_every_cube_but_no_more():
    game = Position(Seat(hand="informant purse revolver", limbo=5, effects="safe-houses"))
    game.refuses("2.6", from_limbo(2, "informant", "purse", "revolver"))
    game.play(from_limbo(2, "informant", "purse"))
    assert (game.me.limbo, game.hand()) == (3, "revolver")


def test_safe_houses_let_no_card_without_a_cube_symbol_into_the_payment():
    game = Position(Seat(hand="bankers purse", limbo=5, effects="safe-houses"))
    assert "Bankers is not needed" in game.refuses("2.6", from_limbo(2, "purse", "bankers"))


def test_effects_work_together_and_only_for_their_holder():
    game = Position(Seat(hand="purse", effects="patron railway-pass"), Seat(hand="purse", main="rome"))
    assert (len(game.listed(BuyInfluence)), len(game.listed(MoveAgents))) == (2, 9)
    game.play(EndTurn())
    assert (len(game.listed(BuyInfluence)), len(game.listed(MoveAgents))) == (1, 6)
