"""Vampires, Shoggoth, Yog-Sothoth and Cthulhu."""

import pytest

from emerald_engine.model.moves import (
    AssassinateAgent,
    AssassinateRoyalty,
    Choose,
    Claim,
    Decline,
    MoveAgents,
    PlaceInfluence,
    PlayCard,
    RevealDoubleAgent,
    Route,
)
from emerald_engine.model.values import Kill
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat

HOLMES = "sherlock-holmes"
CTHULHU = PlayCard("cthulhu", city="rome")


@pytest.mark.parametrize("agent", ["monday", "ravachol"])
def test_vampires_turn_one_of_your_agents_once(agent):
    game = Position(Seat(hand="vampires vampires", agents={"ravachol": "cairo"}))
    game.play(PlayCard("vampires", agent=agent))
    assert [one.id for one in game.view.agents if one.vampire] == [agent]
    game.refuses("3.10", PlayCard("vampires", agent=agent))


def test_a_vampire_turns_and_takes_a_rivals_agent_even_a_restorationists_holmes():
    rival = Seat(RESTORATIONIST, revealed=True, hand=HOLMES, agents={HOLMES: "rome"})
    game = Position(Seat(RESTORATIONIST, hand="vampires"), rival, vampires="monday")
    game.play(PlayCard("vampires", agent=HOLMES))
    assert (game.agent(HOLMES).seat, game.agent(HOLMES).vampire, game.asked) == (0, True, ("turn", 0))
    assert (game.you().discard, game.hand(1)) == ((HOLMES, "vampires"), "informant")
    assert (game.you().side_score, game.rival.score) == (0, 0)


@pytest.mark.parametrize(
    "agent",
    ["evno-azef", "irene-adler", "wednesday", "johann-most"],
    ids=["beside a mortal of yours", "a vampire already", "a main agent", "an unknown player's"],
)
def test_whom_a_vampire_cannot_take(agent):
    game = Position(
        Seat(hand="vampires", agents={"ravachol": "cairo"}),
        Seat(known=True, agents={"evno-azef": "cairo", "irene-adler": "rome"}),
        Seat(known=True, main="rome"),
        Seat(agents={"johann-most": "rome"}),
        vampires="monday irene-adler",
    )
    game.refuses("3.10", PlayCard("vampires", agent=agent))


def test_a_vampire_keeps_its_bombs():
    game = Position(Seat(hand="ravachol revolver", agents={"ravachol": "rome"}), vampires="ravachol monday")
    assert game.play(AssassinateRoyalty("ravachol", "rome")).pay == ("revolver",)


def test_a_token_takes_a_vampire_who_stays_one():
    game = Position(Seat(LOYALIST, tokens=HOLMES), Seat(agents={HOLMES: "cairo"}), vampires=HOLMES)
    game.play(RevealDoubleAgent(HOLMES), Decline())
    assert (game.agent(HOLMES).vampire, game.you(0).side_score, game.you(1).side_score) == (True, 1, 0)


def test_a_vampire_holmes_can_still_be_kept_from_a_token():
    rival = Seat(RESTORATIONIST, revealed=True, agents={HOLMES: "cairo"})
    game = Position(Seat(tokens=HOLMES), rival, vampires=HOLMES)
    game.play(RevealDoubleAgent(HOLMES))
    assert game.agent(HOLMES).seat == 1


def test_a_vampire_main_agent_cannot_be_targeted():
    game = Position(Seat(hand="desperate-act dynamite shoggoth"), Seat(main="rome"), vampires="tuesday")
    game.refuses("6.4", AssassinateAgent("desperate-act", "tuesday"))
    game.refuses("2.7", PlayCard("shoggoth", agent="tuesday"))


def test_shoggoth_kills_once_and_no_token_or_seal_stops_it():
    rival = Seat(known=True, agents={"ravachol": "cairo"}, sealed="cairo", tokens="evno-azef")
    game = Position(Seat(hand="shoggoth", agents={"evno-azef": "cairo"}), rival)
    game.play(PlayCard("shoggoth", agent="ravachol"))
    assert (game.me.kills, game.view.seen.cards) == ((Kill("ravachol", 1),), ("ravachol", "shoggoth"))
    assert (game.asked, game.view.supplies.sanity) == (("turn", 0), 3)


def test_shoggoth_needs_a_target_beside_one_of_your_agents():
    rival = Seat(known=True, main="rome", agents={"ravachol": "cairo", "evno-azef": "rome"})
    game = Position(Seat(hand="shoggoth", agents={"irene-adler": "rome"}), rival, Seat(main="rome"))
    assert game.listed(PlayCard) == [PlayCard("shoggoth", agent="evno-azef")]


@pytest.mark.parametrize(("side", "reason"), [(RESTORATIONIST, "main-agent-killed"), (LOYALIST, None)])
def test_shoggoth_against_a_main_agent(side, reason):
    game = Position(Seat(hand="shoggoth"), Seat(side, known=True, main="rome"))
    game.play(PlayCard("shoggoth", agent="tuesday"))
    assert (game.rival.identity, game.result and game.result.reason) == (side, reason)


def test_yog_sothoth_takes_an_agent_and_its_card_which_is_replaced_in_hand():
    game = Position(Seat(hand="yog-sothoth ravachol", agents={"ravachol": "cairo"}))
    game.play(PlayCard("yog-sothoth", agent="ravachol"))
    assert (game.agent("ravachol"), game.me.sacrificed, game.me.kills) == (None, ("ravachol",), ())
    assert (game.hand(), game.view.seen.cards, game.me.discard_top) == (
        "informant",
        ("ravachol",),
        "yog-sothoth",
    )


def test_a_sacrificed_vampire_scores_as_a_sacrifice_alone():
    game = Position(Seat(LOYALIST, hand="yog-sothoth", agents={"ravachol": "cairo"}), vampires="ravachol")
    game.play(PlayCard("yog-sothoth", agent="ravachol"))
    assert game.you().side_score == 2


@pytest.mark.parametrize("agent", ["monday", "evno-azef"])
def test_only_your_own_named_agents_can_be_sacrificed(agent):
    me, rival = Seat(hand="yog-sothoth", agents={"ravachol": "rome"}), Seat(agents={"evno-azef": "rome"})
    Position(me, rival).refuses("3.10", PlayCard("yog-sothoth", agent=agent))


def test_cthulhu_needs_a_standing_city_where_you_have_an_agent():
    game = Position(Seat(hand="cthulhu cthulhu", agents={"ravachol": "cairo"}))
    assert {move.city for move in game.listed(PlayCard)} == {"rome", "cairo"}
    game.play(CTHULHU)
    game.refuses("3.10", CTHULHU)


def test_cthulhu_kills_every_named_agent_there_to_nobodys_credit():
    me = Seat(hand="cthulhu", agents={"ravachol": "rome", "johann-most": "cairo"})
    rivals = Seat(RESTORATIONIST, main="rome", agents={"evno-azef": "rome"}), Seat(agents={HOLMES: "rome"})
    game = Position(me, *rivals, vampires=HOLMES)
    game.play(CTHULHU)
    assert {agent.id for agent in game.view.agents} == {"monday", "tuesday", "wednesday", "johann-most"}
    assert (game.me.kills, game.me.sacrificed, game.me.known, game.rival.identity) == ((), (), False, None)


def test_cthulhu_clears_the_cubes_the_stack_and_the_controller_and_war_does_not_rise():
    me = Seat(hand="cthulhu", cubes={"city:rome": 1, "stack:rome": 2})
    rival = Seat(hand="rome", cities="rome paris", cubes={"stack:rome": 4, "city:paris": 1})
    game = Position(me, rival, stacks={"rome": "nadar dynamite"})
    game.play(CTHULHU)
    rome = game.city("rome")
    assert (rome.destroyed, rome.controller, rome.card, rome.stack_size) == (True, None, None, 0)
    assert (game.me.limbo, game.rival.limbo, game.rival.score, game.hand(1)) == (3, 4, 6, "informant")
    assert (game.view.tracks.war, len(game.view.effects)) == (0, 2)
    assert sorted(game.view.seen.cards) == ["cthulhu", "nadar", "rome"]


def test_cthulhu_returns_discs_and_ends_a_seal_while_zombies_and_royalty_points_stay():
    blocked = "city:rome stack:rome city:paris"
    game = Position(Seat(hand="cthulhu"), Seat(sealed="rome", hid="rome"), blocked=blocked, zombies="rome")
    game.play(CTHULHU)
    assert (game.view.supplies.blocking_discs, game.city("rome").sealed_by) == (9, None)
    assert (game.city("rome").zombie_count, game.rival.score) == (1, 3)


def ruins(hand):
    """Rome is destroyed. Both main agents stand in it, and a new turn of seat 0 begins."""
    game = Position(
        Seat(hand=f"cthulhu {hand}", agents={"ravachol": "zurich"}), Seat(main="rome", known=True)
    )
    game.play(CTHULHU)
    game.next_round()
    return game


def test_a_destroyed_city_takes_no_cubes_claims_discs_or_attempts():
    game = ruins("desperate-act dynamite obstruction")
    game.refuses("3.1", PlaceInfluence("city:rome", 1))
    game.refuses("4.2", Claim("city:rome"))
    game.refuses("3.10", PlayCard("obstruction", target="city:rome"))
    game.refuses("6.1", AssassinateRoyalty("desperate-act", "rome"))
    game.refuses("6.1", AssassinateAgent("desperate-act", "tuesday"))


@pytest.mark.parametrize(("city", "fare"), [("rome", 1), ("cairo", 3)])
def test_agents_still_stop_in_a_destroyed_city_and_cross_it(city, fare):
    game = ruins("informant " * 5)
    assert len(game.play(MoveAgents((Route("ravachol", city),))).pay) == fare


def test_shoggoth_and_zombies_still_go_there():
    game = ruins("shoggoth zombies")
    game.play(PlayCard("shoggoth", agent="tuesday"), PlayCard("zombies"), Choose("rome"))
    assert (game.rival.identity, game.city("rome").zombie_count) == (LOYALIST, 1)
