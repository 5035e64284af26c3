"""What `heuristic` does in set positions."""

import pytest
from msgspec.structs import replace

from emerald_engine.model.moves import (
    AssassinateAgent,
    AssassinateRoyalty,
    Choose,
    Claim,
    Decline,
    HideRoyalty,
    MoveAgents,
    MoveMarkers,
    PlaceInfluence,
    PlayedArrow,
    RetrieveInfluence,
    RevealDoubleAgent,
    RevealIdentity,
)
from tests.engine.bots.seated import move_in
from tests.engine.positions import LOYALIST, RESTORATIONIST, RULES_2, Position, Seat

BOMBS = "desperate-act infernal-machine revolver"
BIG_CITIES = "london paris st-petersburg berlin vienna"  # 28 points of the 32 that end the game


def test_it_claims_the_best_place_that_it_leads_on():
    game = Position(Seat(hand="contacts", cubes={"city:zurich": 1, "city:london": 1, "stack:cairo": 1}))
    assert move_in(game) == Claim("city:london")


def test_it_defends_its_city_rather_than_start_on_another():
    game = Position(
        Seat(hand="contacts contacts", cities="berlin london paris"), Seat(cubes={"city:berlin": 2})
    )
    move = move_in(game)
    assert isinstance(move, PlaceInfluence)
    assert move.target == "city:berlin"
    assert move.cubes >= 2


def test_with_an_empty_stock_it_brings_cubes_back():
    game = Position(Seat(hand="contacts contacts", stock=0, limbo=6))
    assert isinstance(move_in(game), RetrieveInfluence)
    assert game.me.stock == 4


@pytest.mark.parametrize(("side", "wanted"), [(RESTORATIONIST, "stack:paris"), (LOYALIST, "stack:cairo")])
def test_it_values_cards_for_its_side(side, wanted):
    me = Seat(side, discard="infernal-machine revolver", cubes={"stack:paris": 1, "stack:cairo": 1})
    game = Position(me, stacks={"paris": "hired-assassin bankers", "cairo": "royal-escort bankers"})
    assert move_in(game) == Claim(wanted)


@pytest.mark.parametrize(("side", "attempt"), [(RESTORATIONIST, AssassinateRoyalty), (LOYALIST, HideRoyalty)])
def test_it_treats_royalty_as_its_side_would(side, attempt):
    assert isinstance(move_in(Position(Seat(side, hand=BOMBS))), attempt)


def test_it_travels_to_royalty_that_its_bombs_can_reach_and_strikes():
    game = Position(Seat(main="vienna", hand=f"{BOMBS} informant"))
    assert isinstance(move_in(game), MoveAgents)
    assert isinstance(move_in(game), AssassinateRoyalty)
    assert game.city("zurich").royalty == "assassinated"


@pytest.mark.parametrize(
    ("side", "arrow"),
    [(RESTORATIONIST, PlayedArrow("agitators", "revolution")), (LOYALIST, PlayedArrow("warmongers", "war"))],
)
def test_it_moves_its_own_marker_up(side, arrow):
    game = Position(Seat(side, hand="agitators warmongers", stock=0))
    assert move_in(game) == MoveMarkers((arrow,))


def test_it_reveals_itself_to_win():
    game = Position(Seat(cities=BIG_CITIES), revolution=6)
    assert move_in(game) == RevealIdentity()
    assert game.result.winners == [0]


def test_it_does_not_end_a_game_that_a_weak_ally_would_lose_for_it():
    ally, enemy = (
        Seat(RESTORATIONIST, revealed=True),
        Seat(LOYALIST, revealed=True, cities="washington cairo"),
    )
    game = Position(Seat(cities="london paris st-petersburg berlin"), ally, enemy, revolution=6)
    assert RevealIdentity() in game.listed()
    move_in(game)
    assert game.result is None


@pytest.mark.parametrize(("theirs", "ends"), [("", True), ("london paris berlin", False)])
def test_it_takes_its_marker_to_the_top_only_when_ahead(theirs, ends):
    game = Position(Seat(hand="agitators", stock=0), Seat(cities=theirs), revolution=9)
    move_in(game)
    assert (game.result is not None) == ends


def test_it_kills_a_restorationists_main_agent_when_ahead():
    game = Position(
        Seat(LOYALIST, hand=BOMBS, cities="london"), Seat(RESTORATIONIST, main="rome", assassinated="madrid")
    )
    assert isinstance(move_in(game), AssassinateAgent)
    assert (game.result.reason, game.result.winners) == ("main-agent-killed", [0])


@pytest.mark.parametrize(("mad", "strikes"), [(0, True), (2, False)])
def test_a_restorationist_who_is_behind_does_not_risk_a_third_mad(mad, strikes):
    game = Position(Seat(hand=BOMBS, mad=mad), Seat(cities="london paris"))
    assert isinstance(move_in(game), AssassinateRoyalty) == strikes


def attempt_by(agent, card, *others):
    game = Position(Seat(hand=f"{card} dynamite", agents={agent: "rome"}), *others)
    game.play(AssassinateRoyalty(card, "rome"))
    return game


def test_it_interrupts_an_enemys_attempt():
    game = attempt_by("ravachol", "ravachol", Seat(tokens="ravachol"))
    assert move_in(game) == RevealDoubleAgent("ravachol")


def test_it_lets_its_weakest_ally_score_rather_than_take_a_minor_agent():
    enough = {"ravachol": "cairo", "johann-most": "cairo"}
    ally = Seat(RESTORATIONIST, tokens="william-melville", cities="london paris", agents=enough)
    game = Position(
        Seat(
            hand="hired-assassin dynamite dynamite",
            main="berlin",
            agents={"william-melville": "berlin"},
            revealed=True,
        ),
        ally,
        Seat(cities="vienna"),
    )
    game.play(AssassinateRoyalty("hired-assassin", "berlin"))
    assert move_in(game) == Decline()


def test_it_reveals_itself_to_keep_an_agent():
    game = attempt_by("sherlock-holmes", "sherlock-holmes", Seat(tokens="sherlock-holmes"))
    game.play(RevealDoubleAgent("sherlock-holmes"))
    assert move_in(game) == RevealIdentity()


def test_a_revealed_loyalist_lets_a_lesser_agent_die_in_place_of_the_assassin():
    agents = {"wilhelm-stieber": "rome", "william-morris": "paris"}
    game = Position(
        Seat(LOYALIST, hand="wilhelm-stieber dynamite", agents=agents, revealed=True), sanity="mad"
    )
    game.play(HideRoyalty("wilhelm-stieber", "rome"))
    assert move_in(game) == Choose("william-morris")


def test_it_travels_to_kill_an_enemys_agent():
    me = Seat(LOYALIST, hand="sebastian-moran dynamite purse", agents={"sebastian-moran": "rome"}, stock=0)
    game = Position(me, Seat(RESTORATIONIST, agents={"ravachol": "zurich"}, assassinated="madrid"))
    assert isinstance(move_in(game), MoveAgents)
    assert move_in(game).victim == "ravachol"


def test_it_pays_with_other_cards_than_the_arrows_that_it_wants():
    game = Position(
        Seat(hand="agitators informant", cities="berlin", stock=1),
        Seat(cubes={"city:berlin": 1}),
        revolution=3,
    )
    assert all("agitators" not in (getattr(move_in(game), "pay", None) or ()) for _ in range(2))
    assert game.view.tracks.revolution == 5


def test_with_no_control_disc_left_it_tries_nothing_that_needs_one():
    cities = " ".join(city.id for city in RULES_2.cities)
    me = Seat(
        assassinated=cities,
        agents={"ravachol": "rome"},
        tokens="irene-adler",
        cubes={"city:paris": 2, "stack:rome": 1},
    )
    edition = replace(
        RULES_2, player_counts=tuple(replace(row, threshold=99) for row in RULES_2.player_counts)
    )
    game = Position(
        me, Seat(agents={"irene-adler": "cairo"}), stacks={"rome": "vera-figner bankers"}, edition=edition
    )
    assert not isinstance(move_in(game), Claim | RevealDoubleAgent)
