import pytest

from emerald_engine.model.moves import AssassinateRoyalty, Choose, Claim, Decline
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat


def after_an_assassination(side, sanity, **more):
    """Ravachol has just struck in Rome. Azef stands by in Cairo."""
    agents = {"ravachol": "rome", "evno-azef": "cairo"}
    game = Position(Seat(side, hand="ravachol revolver", agents=agents, **more), sanity=sanity)
    game.play(AssassinateRoyalty("ravachol", "rome"))
    return game


@pytest.mark.parametrize(("token", "kept"), [("sane", 0), ("mad", 1)])
def test_8_1_a_token_is_shown_and_only_mad_stays(token, kept):
    game = after_an_assassination(RESTORATIONIST, f"{token} sane mad")
    assert (game.me.mad_count, game.view.supplies.sanity) == (kept, 2)
    events = game.game.view(events_after=0).events
    assert [event.token for event in events if event.type == "sanity-drawn"] == [token]


def test_8_2_a_second_mad_reveals_nothing():
    game = after_an_assassination(RESTORATIONIST, "mad", mad=1)
    assert (game.me.identity, game.result) == (None, None)


def test_8_2_a_restorationists_third_mad_ends_the_game_after_the_assassin_is_lost():
    game = Position(
        Seat(mad=2, hand="hired-assassin dynamite", agents={"louise-michel": "rome"}), sanity="mad"
    )
    game.play(AssassinateRoyalty("hired-assassin", "rome"))
    assert (game.result.reason, game.result.scores[0].parts) == ("madness", {"royalty": 3})


def test_8_2_a_loyalist_reveals_and_plays_on():
    game = after_an_assassination(LOYALIST, "mad", mad=2)
    assert (game.me.identity, game.me.mad_count, game.asked) == (LOYALIST, 3, ("turn", 0))
    assert (game.agent("monday").city, game.agent("ravachol")) == ("rome", None)


def test_8_3_an_empty_supply_counts_as_three_mad_and_costs_no_assassin():
    restorationist, loyalist = (after_an_assassination(side, "") for side in (RESTORATIONIST, LOYALIST))
    assert restorationist.result.reason == "madness"
    assert (loyalist.me.identity, loyalist.asked) == (LOYALIST, ("turn", 0))
    assert restorationist.agent("ravachol") and loyalist.agent("ravachol")


def test_8_3_drawing_the_last_token_is_harmless():
    assert after_an_assassination(RESTORATIONIST, "sane").result is None


def test_8_4_a_revealed_loyalist_may_let_any_named_agent_die_in_place_of_token_and_assassin():
    game = after_an_assassination(LOYALIST, "mad", revealed=True)
    assert game.asked == ("madness", 0)
    assert game.listed() == [Choose("evno-azef"), Choose("ravachol"), Decline()]
    game.refuses("8.4", Choose("monday"))
    game.play(Choose("evno-azef"))
    assert (game.agent("evno-azef"), game.agent("ravachol").seat, game.me.mad_count) == (None, 0, 0)
    assert (game.me.sacrificed, game.me.score, game.view.seen.cards) == ((), 0, ("evno-azef",))


def test_8_4_or_keep_the_token_and_lose_the_assassin():
    game = after_an_assassination(LOYALIST, "mad", revealed=True)
    game.play(Decline())
    assert (game.agent("ravachol"), game.me.mad_count, game.asked) == (None, 1, ("turn", 0))


@pytest.mark.parametrize(("agents", "prompt"), [({"ravachol": "cairo"}, "madness"), ({}, "turn")])
def test_8_4_a_claims_token_asks_too_if_there_is_an_agent_to_die(agents, prompt):
    me = Seat(LOYALIST, revealed=True, agents=agents, cubes={"effect:mi-go": 1})
    game = Position(me, effects="mi-go", sanity="mad")
    game.play(Claim("effect:mi-go"))
    assert game.asked == (prompt, 0)


@pytest.mark.parametrize(
    ("side", "revealed", "token"),
    [(LOYALIST, False, "mad"), (RESTORATIONIST, True, "mad"), (LOYALIST, True, "sane")],
)
def test_8_4_nobody_else_is_asked(side, revealed, token):
    assert after_an_assassination(side, token, revealed=revealed).asked == ("turn", 0)
