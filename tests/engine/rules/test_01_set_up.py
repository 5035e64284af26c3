from collections import Counter

import pytest

from emerald_engine import Game, IllegalMove
from emerald_engine.model.moves import (
    AssassinateRoyalty,
    Claim,
    EndTurn,
    HideRoyalty,
    PlaceMainAgent,
    RevealDoubleAgent,
)
from emerald_engine.model.values import Kill
from emerald_engine.model.view import Tracks
from tests.engine.playing import EDITION, ids, secrets
from tests.engine.positions import RULES_2, Position, Seat


def deal(players, seed=0):
    return Game.new(players, seed, edition=EDITION)


def sides(game):
    return Counter(game.view(seat).you.identity for seat in range(game.players))


def test_1_1_identities_come_from_three_of_each_side():
    assert {sides(deal(5, seed))["loyalist"] for seed in range(30)} == {2, 3}


def test_1_1_three_players_may_all_be_on_one_side():
    assert {sides(deal(3, seed))["loyalist"] for seed in range(80)} == {0, 1, 2, 3}


def test_1_2_each_player_has_six_cubes_and_five_of_ten_cards():
    for seat in deal(3).view().seats:
        assert (seat.stock, seat.pool, seat.limbo) == (6, 14, 0)
        assert (seat.hand_size, seat.deck_size, seat.discard_size) == (5, 5, 0)
        assert set(seat.cards) == set(ids(EDITION, "starting"))


def test_1_2_each_deck_is_shuffled_by_itself():
    assert len({deal(5).view(seat).you.hand for seat in range(5)}) > 1


def test_1_2_control_discs_never_run_out():
    everywhere = " ".join(city.id for city in EDITION.cities)
    agents = dict.fromkeys(["ravachol", "evno-azef", "johann-most"], "rome")
    game = Position(Seat(hid=everywhere, agents=agents, cubes={"city:rome": 1}, revealed=True))
    game.play(Claim("city:rome"))
    assert game.city("rome").controller == 0


@pytest.mark.parametrize(("players", "depth"), [(2, 3), (3, 3), (4, 4), (5, 4)])
def test_1_3_each_city_gets_a_stack_with_its_top_card_face_up(players, depth):
    game = deal(players)
    state, cities = secrets(game), game.view().cities
    assert [city.stack_size for city in cities] == [depth] * 12
    assert [city.card.id for city in cities] == [city["stack"][0] for city in state["cities"].values()]
    dealt = [card for city in state["cities"].values() for card in city["stack"]]
    box = {card.id: card.copies for card in EDITION.cards if card.kind in ("agent", "game")}
    assert Counter(dealt + state["unseen"]) == box


def test_1_4_two_permanent_effects_are_face_up_and_no_city_is_held():
    view = deal(2).view()
    assert (len(view.effects), view.supplies.effects) == (2, 6)
    assert {city.controller for city in view.cities} == {None}


@pytest.mark.parametrize("pile", ["effect_supply", "sanity_supply", "token_supply", "unseen"])
def test_1_4_the_supplies_are_shuffled(pile):
    assert secrets(deal(2, seed=1))[pile] != secrets(deal(2, seed=2))[pile]


def test_1_4_the_sanity_supply_is_the_editions_mix():
    assert Counter(secrets(deal(2))["sanity_supply"]) == {"mad": 9, "sane": 9}


@pytest.mark.parametrize(("players", "each"), [(2, 4), (3, 3), (4, 2), (5, 2)])
def test_1_5_double_agent_tokens_are_dealt_by_player_count(players, each):
    game = deal(players)
    tokens = [game.view(seat).you.double_agents for seat in range(players)]
    assert [len(held) for held in tokens] == [each] * players
    assert len(set().union(*tokens)) == each * players == 20 - game.view().supplies.double_agents


def test_1_6_tracks_and_scores_start_at_nothing():
    view = deal(4).view()
    assert view.tracks == Tracks(war=0, revolution=0)
    assert [seat.score for seat in view.seats] == [0, 0, 0, 0]


def test_1_7_any_seat_may_be_drawn_to_go_first():
    assert {deal(4, seed).view().first_seat for seed in range(30)} == {0, 1, 2, 3}


def test_1_7_main_agents_are_placed_clockwise_and_may_share_a_city():
    game = Game.new(3, 0, edition=EDITION, setup={"first_seat": 1})
    for seat in (1, 2, 0):
        assert (game.waiting_for, game.view(seat).prompt.kind) == ([seat], "start-city")
        assert len(game.moves(seat)) == 12
        game.apply(seat, PlaceMainAgent("cairo"))
    view = game.view()
    assert [(one.id, one.seat, one.city, one.main) for one in view.agents] == [
        ("monday", 0, "cairo", True),
        ("tuesday", 1, "cairo", True),
        ("wednesday", 2, "cairo", True),
    ]
    assert (view.round, view.turn.seat, view.turn.actions_left) == (1, 1, 2)


@pytest.mark.parametrize("move", [PlaceMainAgent("atlantis"), EndTurn()])
def test_1_7_nothing_but_a_city_will_do(move):
    game = deal(2)
    with pytest.raises(IllegalMove, match=r"Start in London.*rule 1\.7"):
        game.apply(game.waiting_for[0], move)


def holding_discs(edition, killed=0):
    """Thirteen, less those on killed agents, with every move that takes one within reach."""
    named = [
        agent.id for agent in EDITION.agents if not agent.main and agent.id not in ("ravachol", "irene-adler")
    ]
    game = Position(
        Seat(
            hand="hired-assassin royal-escort dynamite dynamite",
            agents=dict.fromkeys(named[: 13 - killed], "rome"),
            cubes={"city:rome": 1, "stack:rome": 1, "stack:paris": 1},
            tokens="ravachol",
        ),
        Seat(agents={"ravachol": "cairo"}),
        stacks={"paris": "irene-adler"},
        edition=edition,
    )
    game.game._position.players[1].kills = (Kill(named[-1], 0),) * killed
    return game


@pytest.mark.parametrize("killed", [0, 1])
@pytest.mark.parametrize(
    "move",
    [
        Claim("city:rome"),
        Claim("stack:paris"),
        RevealDoubleAgent("ravachol"),
        AssassinateRoyalty("hired-assassin", "rome"),
    ],
)
def test_1_8_control_discs_run_out_in_version_2_only(move, killed):
    limited = holding_discs(RULES_2, killed)
    limited.refuses("1.8", move)
    assert limited.listed(Claim) == [Claim("stack:rome")] and limited.listed(HideRoyalty)
    holding_discs(EDITION, killed).game.apply(0, move)
