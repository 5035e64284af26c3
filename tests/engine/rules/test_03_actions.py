import pytest

from emerald_engine.model.moves import (
    BuyInfluence,
    Claim,
    Discard,
    MoveAgents,
    MoveMarkers,
    Pass,
    PlaceInfluence,
    PlayCard,
    PlayedArrow,
    RetrieveInfluence,
    RevealDoubleAgent,
    RevealIdentity,
    Route,
    Source,
)
from emerald_engine.model.view import Tracks
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat


def retrieve(*sources):
    return RetrieveInfluence(tuple(Source(*source) for source in sources))


def move(*routes):
    return MoveAgents(tuple(Route(*route) for route in routes))


def arrows(*played):
    return MoveMarkers(tuple(PlayedArrow(*arrow) for arrow in played))


def test_3_1_a_city_and_its_card_are_different_places_and_need_no_agent():
    game = Position(Seat(hand="contacts purse"))
    game.play(PlaceInfluence("city:cairo", 2), PlaceInfluence("stack:cairo", 1))
    assert (game.city("cairo").cubes, game.city("cairo").card.cubes, game.me.stock) == ([2, 0], [1, 0], 3)


def test_3_1_a_face_up_permanent_effect_takes_cubes_without_limit():
    game = Position(Seat(hand="contacts", cubes={"effect:patron": 12}))
    game.play(PlaceInfluence("effect:patron", 2))
    assert game.view.effects[0].cubes == [14, 0]


def test_3_1_cubes_need_both_symbols_and_stock():
    Position(Seat(hand="contacts bankers")).refuses("3.1", PlaceInfluence("city:rome", 3))
    Position(Seat(hand="contacts", stock=1, limbo=5)).refuses("3.1", PlaceInfluence("city:rome", 2))
    Position(Seat(hand="contacts purse")).refuses("3.1", PlaceInfluence("city:rome", 2, ("purse",)))


@pytest.mark.parametrize("target", ["rome", "limbo", "city:atlantis", "stack:cairo", "effect:mi-go"])
def test_3_1_only_a_place_on_the_board_takes_cubes(target):
    Position(Seat(hand="contacts"), stacks={"cairo": ""}).refuses("3.1", PlaceInfluence(target, 1))


@pytest.mark.parametrize("first", [Pass(), Claim("stack:rome")])
def test_3_2_a_claim_is_only_the_first_thing_in_a_turn(first):
    game = Position(Seat(cubes={"city:rome": 1, "stack:rome": 1}))
    game.play(first)
    game.refuses("3.2", Claim("city:rome"))
    game.next_round()
    assert Claim("city:rome") in game.listed()


def test_3_3_one_action_retrieves_from_limbo_cards_and_cities():
    cubes = {"city:rome": 2, "stack:cairo": 1, "effect:patron": 1}
    game = Position(Seat(hand="contacts contacts purse", stock=0, limbo=3, cubes=cubes))
    game.play(retrieve(("limbo", 2), ("city:rome", 1), ("stack:cairo", 1), ("effect:patron", 1)))
    assert (game.me.stock, game.me.limbo, game.hand()) == (5, 1, "")
    assert (game.city("rome").cubes, game.city("cairo").card.cubes) == ([1, 0], [0, 0])


@pytest.mark.parametrize(
    "sources",
    [
        [("pool", 1)],
        [("city:rome", 1)],
        [("limbo", 3)],
        [("limbo", 2), ("limbo", 1)],
        [("limbo", 2), ("city:cairo", 3)],
        [("limbo", 2), ("city:cairo", -1)],
        [],
    ],
    ids=["pool", "a rival's", "too many", "the same twice", "too few symbols", "negative", "none"],
)
def test_3_3_only_your_own_cubes_on_the_board_come_back(sources):
    game = Position(
        Seat(hand="contacts contacts", limbo=2, cubes={"city:cairo": 3}), Seat(cubes={"city:rome": 1})
    )
    game.refuses("3.3", retrieve(*sources))


def test_3_4_every_two_gold_buy_a_cube():
    game = Position(Seat(hand="bankers informant"))
    game.refuses("3.4", BuyInfluence(3))
    game.play(BuyInfluence(2))
    assert (game.me.stock, game.me.pool, game.hand()) == (8, 12, "informant")


def test_3_4_the_pool_limits_a_purchase():
    game = Position(Seat(hand="bankers", stock=19))
    game.refuses("3.4", BuyInfluence(2))
    assert game.listed(BuyInfluence) == [BuyInfluence(1, ("bankers",))]


@pytest.mark.parametrize(("city", "fare"), [("zurich", 1), ("madrid", 2), ("london", 3), ("washington", 5)])
def test_3_5_an_agent_pays_for_the_cheapest_route(city, fare):
    game = Position(Seat(main="rome", hand="informant " * 5))
    assert len(game.play(move(("monday", city))).pay) == fare
    assert game.agent("monday").city == city


def test_3_5_several_agents_move_for_the_sum_of_their_fares():
    game = Position(Seat(main="rome", hand="bankers", agents={"ravachol": "paris"}))
    game.refuses("3.5", move(("monday", "london"), ("ravachol", "madrid")))
    game.play(move(("monday", "london"), ("ravachol", "zurich")))
    assert (game.agent("monday").city, game.agent("ravachol").city, game.hand()) == ("london", "zurich", "")


@pytest.mark.parametrize(
    "routes",
    [
        [("tuesday", "london")],
        [("ravachol", "london")],
        [("nobody", "london")],
        [("monday", "rome")],
        [("monday", "atlantis")],
        [("monday", "zurich"), ("monday", "paris")],
        [],
    ],
    ids=["a rival's", "not in play", "unknown", "staying put", "nowhere", "twice", "none"],
)
def test_3_5_each_route_takes_one_of_your_agents_to_another_city(routes):
    Position(Seat(hand="bankers")).refuses("3.5", move(*routes))


def test_3_6_one_action_moves_both_markers_with_one_arrow_from_each_card():
    game = Position(Seat(hand="agitators warmongers"), war=1, revolution=1)
    game.play(arrows(("agitators", "revolution"), ("warmongers", "war")))
    assert (game.view.tracks, game.hand()) == (Tracks(war=3, revolution=3), "")


def test_3_6_arrows_apply_in_order_and_each_must_move_its_marker():
    game = Position(Seat(hand="agitators warmongers"), war=0)
    game.refuses("3.6", arrows(("agitators", "war"), ("warmongers", "war")))
    game.play(arrows(("warmongers", "war"), ("agitators", "war")))
    assert game.view.tracks.war == 1


def test_3_6_a_marker_stops_at_the_top_and_may_leave_it_in_the_same_action():
    game = Position(Seat(hand="agitators warmongers warmongers"), war=9)
    game.refuses("3.6", arrows(("warmongers", "war"), ("warmongers", "war")))
    game.play(arrows(("warmongers", "war"), ("agitators", "war")))
    assert (game.view.tracks.war, game.result) == (9, None)


@pytest.mark.parametrize("played", [[("fenians", "war")], [("purse", "war")], [("warmongers", "war")], []])
def test_3_6_an_arrow_must_be_on_a_card_in_hand(played):
    Position(Seat(hand="fenians purse")).refuses("3.6", arrows(*played))


def test_3_7_discards_are_not_replaced_until_the_turn_ends():
    game = Position(Seat(hand="bankers contacts purse"))
    game.play(Discard(("purse", "bankers")))
    assert (game.hand(), game.me.discard_top) == ("contacts", "bankers")
    game.play(Pass())
    assert game.me.hand_size == 5


@pytest.mark.parametrize("cards", [(), ("bankers",), ("purse", "purse")])
def test_3_7_a_discard_is_of_cards_in_hand(cards):
    Position(Seat(hand="purse")).refuses("3.7", Discard(cards))


def test_3_8_you_may_reveal_when_your_sides_count_reaches_the_threshold():
    game = Position(Seat(RESTORATIONIST, cities="london paris berlin vienna rome"), revolution=8)
    assert (game.me.score, game.you().side_score, game.view.threshold) == (25, 32, 32)
    assert RevealIdentity() in game.listed()
    game.play(RevealIdentity())
    assert (game.result.reason, game.result.winners) == ("points", [0])


@pytest.mark.parametrize(("side", "revolution"), [(RESTORATIONIST, 7), (LOYALIST, 8)])
def test_3_8_and_not_short_of_it(side, revolution):
    game = Position(Seat(side, cities="london paris berlin vienna rome"), revolution=revolution)
    game.refuses("3.8", RevealIdentity())


def test_3_8_nobody_reveals_twice():
    assert "already" in Position(Seat(revealed=True)).refuses("3.8", RevealIdentity())


def test_3_9_a_double_agent_costs_an_action_on_your_own_turn():
    game = Position(Seat(tokens="ravachol"), Seat(agents={"ravachol": "cairo"}))
    game.play(RevealDoubleAgent("ravachol"))
    assert game.view.turn.actions_left == 1


def test_3_10_a_cards_effect_costs_an_action_and_the_card():
    game = Position(Seat(hand="obstruction"))
    game.play(PlayCard("obstruction", target="city:rome"))
    assert (game.view.turn.actions_left, game.me.discard_top) == (1, "obstruction")


@pytest.mark.parametrize(
    "play",
    [
        PlayCard("purse"),
        PlayCard("desperate-act"),
        PlayCard("nadar", agent="monday", city="cairo"),
        PlayCard("obstruction"),
        PlayCard("obstruction", target="city:rome", city="rome"),
    ],
    ids=["no effect", "an attempt", "not in hand", "a field missing", "a field too many"],
)
def test_3_10_the_card_must_be_in_hand_and_get_just_what_its_effect_needs(play):
    Position(Seat(hand="purse desperate-act obstruction")).refuses("3.10", play)


def test_3_11_passing_gives_up_one_action_and_nothing_else():
    game = Position(Seat(hand="purse"))
    before = game.view.seats
    game.play(Pass())
    assert (game.view.turn.actions_left, game.view.seats) == (1, before)
