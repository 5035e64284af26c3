import pytest

from emerald_engine.model.moves import (
    AssassinateAgent,
    AssassinateRoyalty,
    Decline,
    HideRoyalty,
    Pass,
    RevealDoubleAgent,
    RevealIdentity,
)
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat

HOLMES, MORIARTY = "sherlock-holmes", "professor-moriarty"
ATTEMPT = AssassinateRoyalty("hired-assassin", "rome")


def attacker(*agents, **more):
    return Seat(hand="hired-assassin dynamite", agents=dict.fromkeys(agents, "rome"), **more)


@pytest.mark.parametrize("pile", ["hand", "deck", "discard"])
def test_7_1_a_token_takes_the_agent_and_its_card_and_leaves_the_game(pile):
    game = Position(
        Seat(tokens="ravachol evno-azef"), Seat(agents={"ravachol": "cairo"}, **{pile: "ravachol"})
    )
    assert game.listed(RevealDoubleAgent) == [RevealDoubleAgent("ravachol")]
    game.play(RevealDoubleAgent("ravachol"))
    assert (game.agent("ravachol").seat, game.agent("ravachol").city) == (0, "cairo")
    assert (game.me.discard_top, game.you().double_agents) == ("ravachol", ("evno-azef",))
    assert game.view.seen.double_agents == ("ravachol",)


@pytest.mark.parametrize(
    "agent",
    ["ravachol", "evno-azef", "irene-adler", "johann-most", "tuesday", "nobody"],
    ids=["your own", "still on a stack", "out of play", "no token", "a main agent", "unknown"],
)
def test_7_1_it_must_name_a_living_agent_of_another_player(agent):
    me = Seat(tokens="ravachol evno-azef irene-adler", agents={"ravachol": "rome"})
    game = Position(me, Seat(agents={"johann-most": "cairo"}), stacks={"rome": "evno-azef"})
    game.refuses("7.1", RevealDoubleAgent(agent))


def test_7_1_a_player_without_tokens_is_told_so():
    assert Position().refuses("7.1", RevealDoubleAgent("ravachol")).endswith("Your tokens name nothing.")


@pytest.mark.parametrize("agent", ["ravachol", "evno-azef"], ids=["the assassin", "a bystander"])
def test_7_2_an_interrupt_takes_any_agent_there_and_the_attempt_fails(agent):
    game = Position(attacker("ravachol", "evno-azef"), Seat(tokens=agent), sanity="mad")
    game.play(AssassinateRoyalty("hired-assassin", "rome", "ravachol"), RevealDoubleAgent(agent))
    assert (game.agent(agent).seat, game.rival.discard_top) == (1, agent)
    assert (game.city("rome").royalty, game.me.score, game.view.supplies.sanity) == ("alive", 0, 1)


def test_7_2_the_attacker_loses_the_action_and_discards_even_a_one_use_card():
    game = Position(attacker("ravachol"), Seat(tokens="ravachol"))
    game.play(ATTEMPT, RevealDoubleAgent("ravachol"))
    assert (game.you().discard, game.asked) == (("dynamite", "hired-assassin"), ("turn", 0))
    game.play(Pass())
    assert (game.view.turn.seat, game.view.turn.actions_left) == (1, 2)


def test_7_2_the_assassins_own_card_changes_hands_while_in_play():
    game = Position(Seat(hand="ravachol revolver", agents={"ravachol": "rome"}), Seat(tokens="ravachol"))
    game.play(AssassinateRoyalty("ravachol", "rome"), RevealDoubleAgent("ravachol"))
    assert (game.you(0).discard, game.you(1).discard, game.hand()) == (("revolver",), ("ravachol",), "")


@pytest.mark.parametrize(
    "attempt", [HideRoyalty("desperate-act", "rome"), AssassinateAgent("desperate-act", "irene-adler")]
)
def test_7_2_every_kind_of_attempt_can_be_interrupted_even_a_main_agents(attempt):
    me = Seat(hand="desperate-act dynamite", agents={"ravachol": "rome"})
    game = Position(me, Seat(tokens="ravachol", agents={"irene-adler": "rome"}))
    game.play(attempt, RevealDoubleAgent("ravachol"))
    assert (game.city("rome").royalty, game.agent("irene-adler").seat) == ("alive", 1)


@pytest.mark.parametrize(
    "answer",
    [*map(RevealDoubleAgent, ["evno-azef", "irene-adler", "ravachol"]), Pass()],
    ids=["elsewhere", "a third player's", "no token", "an action"],
)
def test_7_2_the_token_must_name_an_agent_of_the_attacker_in_that_city(answer):
    me = Seat(hand="hired-assassin dynamite", agents={"ravachol": "rome", "evno-azef": "cairo"})
    game = Position(me, Seat(tokens="evno-azef irene-adler"), Seat(agents={"irene-adler": "rome"}))
    game.play(ATTEMPT)
    game.refuses("7.2", answer)


def test_7_3_everyone_else_with_any_token_is_asked_at_once():
    me = attacker("ravachol", tokens="johann-most")
    game = Position(me, Seat(tokens="evno-azef"), Seat(), Seat(tokens="ravachol"))
    game.play(ATTEMPT)
    assert game.asked == ("interrupt", 1, 3)
    assert game.listed(seat=1) == [Decline()]
    assert game.listed(seat=3) == [RevealDoubleAgent("ravachol"), Decline()]


def test_7_3_nobody_is_asked_when_the_attacker_has_no_named_agent_there():
    game = Position(
        Seat(hand="hired-assassin dynamite", agents={"ravachol": "cairo"}), Seat(tokens="ravachol")
    )
    game.play(ATTEMPT)
    assert (game.asked, game.city("rome").royalty) == (("turn", 0), "assassinated")


def test_7_3_an_answer_shows_nothing_until_all_are_in_and_the_prompt_stays_the_same():
    games = []
    for answer in (RevealDoubleAgent("ravachol"), Decline()):
        games.append(
            game := Position(attacker("ravachol"), Seat(tokens="evno-azef"), Seat(tokens="ravachol"))
        )
        game.play(ATTEMPT)
        prompt_id = game.game.prompt_id
        game.play(answer, seat=2)
        assert (game.asked, game.game.prompt_id) == (("interrupt", 1), prompt_id)
        game.refuses("2.1", Decline(), seat=2)
    for viewer in (None, 0, 1):
        assert games[0].game.view(viewer, events_after=0) == games[1].game.view(viewer, events_after=0)


def test_7_3_tokens_turn_clockwise_from_the_attacker_and_later_ones_are_kept():
    game = Position(
        Seat(tokens="ravachol"), attacker("ravachol", "evno-azef", main="rome"), Seat(tokens="evno-azef")
    )
    game.play(Pass(), Pass(), ATTEMPT)
    game.play(RevealDoubleAgent("ravachol"), seat=0)
    game.play(RevealDoubleAgent("evno-azef"), seat=2)
    assert (game.agent("evno-azef").seat, game.agent("ravachol").seat) == (2, 1)
    assert (game.you(0).double_agents, game.you(0).offered) == (("ravachol",), None)
    assert game.view.seen.double_agents == ("evno-azef",)


@pytest.mark.parametrize(("agent", "side"), [(HOLMES, RESTORATIONIST), (MORIARTY, LOYALIST)])
def test_7_4_the_right_side_may_reveal_to_keep_holmes_or_moriarty(agent, side):
    game = Position(Seat(tokens=agent), Seat(side, agents={agent: "cairo"}))
    game.play(RevealDoubleAgent(agent))
    assert (game.asked, game.listed()) == (("keep-agent", 1), [RevealIdentity(), Decline()])
    game.play(RevealIdentity())
    assert (game.agent(agent).seat, game.rival.identity, game.me.double_agent_count) == (1, side, 0)
    assert (game.asked, game.view.turn.actions_left) == (("turn", 0), 1)


def test_7_4_or_keep_the_secret_and_let_him_go():
    game = Position(Seat(tokens=HOLMES), Seat(RESTORATIONIST, agents={HOLMES: "cairo"}))
    game.play(RevealDoubleAgent(HOLMES), Decline())
    assert (game.agent(HOLMES).seat, game.rival.identity) == (0, None)


@pytest.mark.parametrize(("agent", "side"), [(HOLMES, LOYALIST), (MORIARTY, RESTORATIONIST)])
def test_7_4_the_wrong_side_is_asked_too_but_can_only_decline(agent, side):
    game = Position(Seat(tokens=agent), Seat(side, agents={agent: "cairo"}))
    game.play(RevealDoubleAgent(agent))
    assert (game.asked, game.listed()) == (("keep-agent", 1), [Decline()])
    game.refuses("7.4", RevealIdentity())


@pytest.mark.parametrize(("side", "controller"), [(RESTORATIONIST, 1), (LOYALIST, 0)])
def test_7_4_a_revealed_controller_is_not_asked(side, controller):
    game = Position(Seat(tokens=HOLMES), Seat(side, revealed=True, agents={HOLMES: "cairo"}))
    game.play(RevealDoubleAgent(HOLMES))
    assert (game.asked, game.agent(HOLMES).seat, game.me.double_agent_count) == (("turn", 0), controller, 0)


@pytest.mark.parametrize(("answer", "royalty"), [(RevealIdentity(), "assassinated"), (Decline(), "alive")])
def test_7_4_an_interrupted_attempt_goes_on_if_he_is_kept(answer, royalty):
    game = Position(attacker(HOLMES, side=RESTORATIONIST), Seat(tokens=HOLMES))
    game.play(ATTEMPT, RevealDoubleAgent(HOLMES), answer)
    assert (game.city("rome").royalty, game.asked) == (royalty, ("turn", 0))


def test_7_4_and_the_next_token_is_then_turned():
    game = Position(attacker(HOLMES, "ravachol"), Seat(tokens=HOLMES), Seat(tokens="ravachol"))
    game.play(ATTEMPT, RevealDoubleAgent(HOLMES), RevealDoubleAgent("ravachol"), RevealIdentity())
    assert (game.agent(HOLMES).seat, game.agent("ravachol").seat) == (0, 2)
    assert game.city("rome").royalty == "alive"
