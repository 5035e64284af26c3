import pytest

from emerald_engine.model.moves import Claim, PlaceInfluence, RetrieveInfluence, Source
from tests.engine.positions import Position, Seat


@pytest.mark.parametrize("place", ["city:rome", "stack:rome"])
def test_4_1_agents_count_for_their_city_and_for_its_card(place):
    game = Position(Seat(main="rome", agents={"ravachol": "rome"}, cubes={place: 1}), Seat(cubes={place: 3}))
    assert game.listed(Claim) == [Claim(place)]


def test_4_1_agents_elsewhere_do_not_count():
    game = Position(Seat(main="rome", cubes={"city:cairo": 2}), Seat(cubes={"city:cairo": 2}))
    game.refuses("4.2", Claim("city:cairo"))


def test_4_1_only_cubes_count_on_a_permanent_effect():
    cubes = {"effect:patron": 2, "effect:arsenal": 2}
    game = Position(Seat(agents={"ravachol": "rome"}, cubes=cubes), Seat(cubes=cubes | {"effect:arsenal": 1}))
    game.refuses("4.2", Claim("effect:patron"))
    assert game.listed(Claim) == [Claim("effect:arsenal")]


def test_4_2_agents_alone_cannot_claim():
    assert "no cube" in Position(Seat(main="rome")).refuses("4.2", Claim("city:rome"))


def test_4_2_nor_can_a_player_who_took_their_last_cube_back():
    game = Position(Seat(main="rome", hand="purse", cubes={"city:rome": 1}))
    game.play(RetrieveInfluence((Source("city:rome", 1),)))
    game.next_round()
    game.refuses("4.2", Claim("city:rome"))


def test_4_2_a_rival_with_only_agents_is_in_the_way():
    game = Position(Seat(cubes={"city:cairo": 1}), Seat(main="cairo"))
    game.refuses("4.2", Claim("city:cairo"))


def test_4_2_more_influence_beats_more_agents():
    game = Position(Seat(cubes={"city:cairo": 3}), Seat(main="cairo", agents={"ravachol": "cairo"}))
    game.play(Claim("city:cairo"))
    assert game.city("cairo").controller == 0


def test_4_2_on_equal_influence_more_agents_win():
    game = Position(Seat(main="rome", cubes={"city:rome": 1}), Seat(cubes={"city:rome": 2}))
    game.play(Claim("city:rome"))
    assert game.city("rome").controller == 0


def test_4_2_with_equal_agents_too_nobody_can_claim():
    game = Position(Seat(main="rome", cubes={"city:rome": 2}), Seat(main="rome", cubes={"city:rome": 2}))
    game.refuses("4.2", Claim("city:rome"))


def test_4_2_each_rival_is_measured_alone():
    cubes = [{"city:cairo": 3, "city:paris": 3}, {"city:cairo": 2}, {"city:cairo": 2, "city:paris": 4}]
    game = Position(*(Seat(cubes=placed) for placed in cubes))
    game.refuses("4.2", Claim("city:paris"))
    assert game.listed(Claim) == [Claim("city:cairo")]


@pytest.mark.parametrize("place", ["city:cairo", "stack:cairo", "effect:patron"])
def test_4_3_your_cubes_go_to_limbo_and_the_others_to_stock(place):
    game = Position(Seat(cubes={place: 3, "city:rome": 1}), Seat(cubes={place: 2}))
    game.play(Claim(place))
    assert [(seat.stock, seat.limbo) for seat in game.view.seats] == [(6, 3), (8, 0)]
    assert game.city("rome").cubes == [1, 0]


def test_4_4_a_game_card_is_discarded_and_the_next_is_turned_up():
    game = Position(Seat(cubes={"stack:cairo": 1}), stacks={"cairo": "dynamite nadar fenians"})
    game.play(Claim("stack:cairo"))
    assert (game.me.discard_top, game.city("cairo").card.id) == ("dynamite", "nadar")
    assert (game.city("cairo").stack_size, game.view.tracks.war) == (2, 0)


def test_4_4_an_agent_enters_the_city_of_its_card():
    game = Position(Seat(main="rome", cubes={"stack:cairo": 1}), stacks={"cairo": "ravachol nadar"})
    game.play(Claim("stack:cairo"))
    assert (game.agent("ravachol").seat, game.agent("ravachol").city) == (0, "cairo")
    assert game.me.discard_top == "ravachol"


def test_4_4_a_stack_that_runs_out_raises_war_and_turns_up_an_effect():
    game = Position(Seat(cubes={"stack:cairo": 1}), stacks={"cairo": "nadar"}, effects="patron arsenal mi-go")
    game.play(Claim("stack:cairo"))
    assert (game.city("cairo").card, game.view.tracks.war) == (None, 2)
    assert [effect.id for effect in game.view.effects] == ["patron", "arsenal", "mi-go"]


def test_4_4_war_still_rises_when_no_effect_is_left():
    rest = "otto-von-bismarck mi-go secret-press railway-pass cult-following safe-houses"
    game = Position(Seat(cubes={"stack:cairo": 1}), Seat(effects=rest), stacks={"cairo": "nadar"})
    game.play(Claim("stack:cairo"))
    assert (len(game.view.effects), game.view.tracks.war) == (2, 2)


def test_4_5_a_permanent_effect_stays_in_front_of_you_and_is_not_replaced():
    game = Position(Seat(cubes={"effect:patron": 1}))
    game.play(Claim("effect:patron"))
    assert (game.me.effects, game.me.discard_size) == (("patron",), 0)
    assert [effect.id for effect in game.view.effects] == ["arsenal"]


def test_4_6_a_city_gives_its_card_and_its_points():
    game = Position(Seat(cubes={"city:berlin": 1}))
    game.play(Claim("city:berlin"))
    assert (game.city("berlin").controller, game.me.discard_top, game.scores) == (0, "berlin", [5, 0])


@pytest.mark.parametrize("pile", ["hand", "deck", "discard"])
def test_4_6_its_former_controller_loses_both(pile):
    game = Position(Seat(cubes={"city:berlin": 1}), Seat(cities="berlin cairo", **{pile: "berlin"}))
    game.play(Claim("city:berlin"))
    assert (game.me.discard_top, game.scores) == ("berlin", [5, 3])
    assert "berlin" not in game.rival.cards


def test_4_6_your_own_city_takes_cubes_but_no_claim():
    game = Position(Seat(hand="purse", cities="rome", cubes={"city:rome": 1, "stack:rome": 1}))
    game.refuses("4.6", Claim("city:rome"))
    assert game.listed(Claim) == [Claim("stack:rome")]
    game.play(PlaceInfluence("city:rome", 1))
    assert game.city("rome").cubes == [2, 0]


@pytest.mark.parametrize(
    ("place", "mad"), [("stack:rome", 1), ("effect:mi-go", 1), ("stack:cairo", 0), ("effect:patron", 0)]
)
def test_4_7_the_sanity_symbol_draws_a_token(place, mad):
    stacks = {"rome": "necronomicon nadar", "cairo": "nadar necronomicon"}
    game = Position(Seat(cubes={place: 1}), stacks=stacks, effects="mi-go patron", sanity="mad")
    game.play(Claim(place))
    assert game.me.mad_count == mad


@pytest.mark.parametrize("place", ["city:rome", "stack:rome", "effect:patron"])
def test_4_8_a_blocked_place_takes_no_claim_and_no_cubes_but_gives_cubes_back(place):
    game = Position(Seat(hand="contacts", cubes={place: 2}), blocked=place)
    game.refuses("4.8", Claim(place))
    game.refuses("4.8", PlaceInfluence(place, 1))
    assert RetrieveInfluence((Source(place, 2),), ("contacts",)) in game.listed()
    game.play(RetrieveInfluence((Source(place, 2),)))
    assert game.me.stock == 8


def test_4_8_a_disc_on_a_city_leaves_its_card_open():
    game = Position(Seat(cubes={"city:rome": 1, "stack:rome": 1}), blocked="city:rome")
    assert game.listed(Claim) == [Claim("stack:rome")]
