"""Rome needs 4 bombs for its royalty or an agent, London 7 and 5. A main agent has 1 and Ravachol 2."""

import pytest
from msgspec.structs import replace

from emerald_engine.model.moves import AssassinateAgent, AssassinateRoyalty, Decline, HideRoyalty
from emerald_engine.model.values import Attempt, Kill
from tests.engine.playing import EDITION
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat

on_royalty = pytest.mark.parametrize("attempt", [AssassinateRoyalty, HideRoyalty])
ARMED = "desperate-act dynamite"


def test_6_1_an_agents_card_works_only_where_that_agent_stands():
    game = Position(Seat(main="rome", hand="ravachol dynamite", agents={"ravachol": "madrid"}))
    game.refuses("6.1", AssassinateRoyalty("ravachol", "rome"))
    assert game.play(AssassinateRoyalty("ravachol", "madrid")).assassin == "ravachol"


def test_6_1_and_sends_nobody_else():
    game = Position(Seat(hand="ravachol", agents={"ravachol": "rome", "evno-azef": "rome"}))
    game.refuses("6.1", AssassinateRoyalty("ravachol", "rome", "evno-azef"))


def test_6_1_desperate_act_sends_the_main_agent():
    game = Position(Seat(main="rome", hand=ARMED, agents={"ravachol": "rome", "johann-most": "madrid"}))
    game.refuses("6.1", HideRoyalty("desperate-act", "madrid"))
    game.refuses("6.1", HideRoyalty("desperate-act", "rome", "ravachol"))
    assert game.play(HideRoyalty("desperate-act", "rome")).assassin == "monday"


@pytest.mark.parametrize(
    ("attempt", "card"), [(AssassinateRoyalty, "hired-assassin"), (HideRoyalty, "royal-escort")]
)
def test_6_1_a_hired_card_works_wherever_you_have_an_agent_and_prefers_a_named_one(attempt, card):
    game = Position(Seat(main="rome", hand=f"{card} dynamite", agents={"ravachol": "madrid"}))
    aims = {(move.city, move.assassin) for move in game.listed(attempt)}
    assert aims == {("rome", "monday"), ("madrid", "ravachol")}
    game.refuses("6.1", attempt(card, "zurich"))


def test_6_1_you_name_the_assassin_but_not_your_main_agent_beside_a_named_one():
    game = Position(
        Seat(hand="hired-assassin", agents={"evno-azef": "rome", "ravachol": "rome"}), sanity="mad"
    )
    assert {move.assassin for move in game.listed(AssassinateRoyalty)} == {"evno-azef", "ravachol"}
    game.refuses("6.1", AssassinateRoyalty("hired-assassin", "rome", "monday"))
    game.play(AssassinateRoyalty("hired-assassin", "rome", "ravachol"))
    assert (game.agent("ravachol"), game.agent("evno-azef").seat) == (None, 0)


@pytest.mark.parametrize(
    "move",
    [
        HideRoyalty("hired-assassin", "rome"),
        AssassinateRoyalty("dynamite", "rome"),
        AssassinateRoyalty("desperate-act", "rome"),
        AssassinateRoyalty("hired-assassin", "atlantis"),
    ],
    ids=["another attempt", "no attempt", "not in hand", "no such city"],
)
def test_6_1_a_card_in_hand_must_give_that_attempt(move):
    Position(Seat(hand="hired-assassin dynamite dynamite")).refuses("6.1", move)


@on_royalty
def test_6_2_royalty_takes_the_citys_royalty_number(attempt):
    Position(Seat(main="london", hand=f"{ARMED} infernal-machine")).refuses(
        "6.2", attempt("desperate-act", "london")
    )
    game = Position(Seat(main="london", hand=f"{ARMED} dynamite"))
    assert game.play(attempt("desperate-act", "london")).pay == ("dynamite", "dynamite")


def test_6_2_an_agent_takes_the_citys_agent_number():
    rival = Seat(known=True, agents={"ravachol": "london"})
    kill = AssassinateAgent("desperate-act", "ravachol")
    Position(Seat(main="london", hand=ARMED), rival).refuses("6.2", kill)
    game = Position(Seat(main="london", hand=f"{ARMED} revolver"), rival)
    assert [move.pay for move in game.listed(AssassinateAgent)] == [("dynamite", "revolver")]
    assert game.play(kill).pay == ("dynamite", "revolver")


def test_6_2_royalty_may_take_fewer_bombs_than_an_agent():
    guarded = replace(EDITION, cities=tuple(replace(city, agent_bombs=9) for city in EDITION.cities))
    game = Position(Seat(hand=ARMED), Seat(known=True, main="rome"), edition=guarded)
    assert (len(game.listed(AssassinateRoyalty)), game.listed(AssassinateAgent)) == (1, [])


def test_6_2_all_your_counters_in_the_city_give_their_bombs():
    game = Position(Seat(hand="ravachol dynamite", agents={"ravachol": "rome", "johann-most": "rome"}))
    game.refuses("2.6", AssassinateRoyalty("ravachol", "rome", pay=("dynamite",)))
    assert game.play(AssassinateRoyalty("ravachol", "rome")).pay == ()


def test_6_2_no_bombs_come_from_the_acting_card_or_other_cities_or_rivals():
    me = Seat(hand="ravachol", agents={"ravachol": "rome", "johann-most": "zurich"})
    game = Position(me, Seat(main="rome"))
    game.refuses("6.2", AssassinateRoyalty("ravachol", "rome"))


def test_6_2_the_acting_card_cannot_also_be_paid():
    game = Position(Seat(hand="ravachol revolver", agents={"ravachol": "rome"}))
    game.refuses("2.5", AssassinateRoyalty("ravachol", "rome", pay=("ravachol",)))


@on_royalty
@pytest.mark.parametrize("fate", ["assassinated", "hid"])
def test_6_3_dead_or_hidden_royalty_is_out_of_reach(attempt, fate):
    Position(Seat(hand=ARMED), Seat(**{fate: "rome"})).refuses("6.3", attempt("desperate-act", "rome"))


@pytest.mark.parametrize(
    "victim",
    ["ravachol", "monday", "evno-azef", "tuesday", "irene-adler", "nobody"],
    ids=["your own", "your main agent", "a vampire", "a guarded main agent", "not in play", "unknown"],
)
def test_6_4_who_cannot_be_targeted(victim):
    me = Seat(known=True, hand=ARMED, agents={"ravachol": "rome"})
    game = Position(me, Seat(main="rome", known=True, agents={"evno-azef": "rome"}), vampires="evno-azef")
    game.refuses("6.4", AssassinateAgent("desperate-act", victim))


def test_6_4_an_agent_in_any_city_guards_the_main_agent():
    game = Position(Seat(hand=ARMED), Seat(main="rome", known=True, agents={"ravachol": "cairo"}))
    game.refuses("6.4", AssassinateAgent("desperate-act", "tuesday"))
    game.refuses("6.1", AssassinateAgent("desperate-act", "ravachol"))


def test_6_5_nothing_resolves_until_the_others_have_had_their_chance():
    game = Position(Seat(hand="ravachol revolver", agents={"ravachol": "rome"}), Seat(tokens="evno-azef"))
    game.play(AssassinateRoyalty("ravachol", "rome"))
    assert game.view.attempt == Attempt(0, "assassinate-royalty", "rome", "ravachol", None)
    assert (game.asked, game.city("rome").royalty) == (("interrupt", 1), "alive")
    game.play(Decline())
    assert (game.view.attempt, game.city("rome").royalty, game.asked) == (None, "assassinated", ("turn", 0))


@pytest.mark.parametrize(("attempt", "fate"), [(AssassinateRoyalty, "assassinated"), (HideRoyalty, "hidden")])
def test_6_6_royalty_scores_and_draws_a_sanity_token(attempt, fate):
    game = Position(Seat(main="madrid", hand=ARMED))
    game.play(attempt("desperate-act", "madrid"))
    assert (game.city("madrid").royalty, game.city("madrid").royalty_seat) == (fate, 0)
    assert (game.me.score, game.view.seen.sane) == (2, 1)


@pytest.mark.parametrize("card", ["ravachol", "hired-assassin"])
def test_6_6_on_mad_the_assassin_and_its_card_are_lost_but_the_points_stay(card):
    game = Position(Seat(hand=f"{card} dynamite", agents={"ravachol": "rome"}), sanity="mad")
    game.play(AssassinateRoyalty(card, "rome"))
    assert (game.agent("ravachol"), game.me.mad_count, game.me.score) == (None, 1, 3)
    assert "ravachol" in game.view.seen.cards


def test_6_6_an_assassin_whose_card_was_paid_as_bombs_is_lost_with_it():
    game = Position(Seat(hand="hired-assassin ravachol", agents={"ravachol": "rome"}), sanity="mad")
    game.play(AssassinateRoyalty("hired-assassin", "rome", pay=("ravachol",)))
    assert (game.view.seen.cards, game.me.discard_size) == (("ravachol", "hired-assassin"), 0)


@pytest.mark.parametrize("assassin", ["sherlock-holmes", "professor-moriarty", "ravachol", "monday"])
def test_6_6_holmes_moriarty_vampires_and_main_agents_survive_mad(assassin):
    agents = {} if assassin == "monday" else {assassin: "rome"}
    vampires = "ravachol" if assassin == "ravachol" else ""
    game = Position(Seat(hand="hired-assassin dynamite", agents=agents), vampires=vampires, sanity="mad")
    game.play(AssassinateRoyalty("hired-assassin", "rome", assassin))
    assert (game.agent(assassin).seat, game.me.mad_count) == (0, 1)


def test_6_7_a_killed_agent_is_kept_and_its_card_leaves_the_game_with_no_sanity_token():
    game = Position(Seat(hand=ARMED), Seat(known=True, hand="ravachol", agents={"ravachol": "rome"}))
    game.play(AssassinateAgent("desperate-act", "ravachol"))
    assert (game.agent("ravachol"), game.me.kills) == (None, (Kill("ravachol", 1),))
    assert (game.hand(1), game.view.seen.cards) == ("informant", ("ravachol", "desperate-act"))
    assert (game.view.supplies.sanity, game.rival.identity) == (3, None)


def test_6_8_killing_a_restorationists_main_agent_ends_the_game():
    game = Position(Seat(LOYALIST, hand=ARMED), Seat(RESTORATIONIST, main="rome", known=True))
    game.play(AssassinateAgent("desperate-act", "tuesday"))
    assert (game.result.reason, game.me.kills) == ("main-agent-killed", (Kill("tuesday", 1),))
    assert game.result.scores[0].parts == {"kills": 1}


def test_6_8_a_loyalist_only_reveals_and_is_no_target_again():
    game = Position(Seat(hand=f"{ARMED} {ARMED}"), Seat(LOYALIST, main="rome", known=True))
    game.play(AssassinateAgent("desperate-act", "tuesday"))
    assert (game.rival.identity, game.agent("tuesday").city) == (LOYALIST, "rome")
    assert (game.result, game.me.kills, game.me.known) == (None, (), False)
    game.refuses("6.8", AssassinateAgent("desperate-act", "tuesday"))


def test_6_8_a_revealed_restorationists_main_agent_is_still_a_target():
    game = Position(Seat(hand=ARMED), Seat(RESTORATIONIST, main="rome", revealed=True))
    assert [move.victim for move in game.listed(AssassinateAgent)] == ["tuesday"]


def test_6_8_a_revealed_loyalists_named_agents_are_still_targets():
    game = Position(Seat(hand=ARMED), Seat(LOYALIST, revealed=True, agents={"ravachol": "rome"}))
    assert [move.victim for move in game.listed(AssassinateAgent)] == ["ravachol"]


def test_6_2_a_refusal_for_too_few_bombs_gives_the_sum():
    game = Position(Seat(main="london", hand="hired-assassin revolver", agents={"ravachol": "london"}))
    assert game.refuses("6.2", AssassinateRoyalty("hired-assassin", "london")) == (
        "That needs 7 bombs, and you have 4: 3 from your agents in London and 1 from your other cards. "
        "The bombs on Hired Assassin itself do not count."
    )
