"""Peter Rachkovsky and Pinkerton Agents."""

import pytest

from emerald_engine.model.moves import Choose, Claim, Decline, PlayCard, RevealDoubleAgent
from tests.engine.playing import secrets
from tests.engine.positions import Position, Seat

SUPPLY = "ravachol evno-azef irene-adler johann-most vera-figner"


@pytest.mark.parametrize(
    ("supply", "drawn"), [(SUPPLY, ("evno-azef", "ravachol")), ("ravachol", ("ravachol",)), ("", ())]
)
def test_claiming_rachkovsky_draws_two_tokens_or_what_there_is(supply, drawn):
    game = Position(Seat(cubes={"stack:rome": 1}), stacks={"rome": "peter-rachkovsky"}, token_supply=supply)
    game.play(Claim("stack:rome"))
    assert (game.you().double_agents, game.asked) == (drawn, ("turn", 0))


def test_taking_rachkovsky_as_a_double_agent_draws_none():
    game = Position(Seat(tokens="peter-rachkovsky"), Seat(agents={"peter-rachkovsky": "cairo"}))
    game.play(RevealDoubleAgent("peter-rachkovsky"))
    assert game.you().double_agents == ()


def test_pinkerton_agents_draw_four_and_keep_two_one_pick_at_a_time():
    game = Position(Seat(hand="pinkerton-agents", tokens="emma-goldman"), token_supply=SUPPLY)
    game.play(PlayCard("pinkerton-agents"))
    assert game.you().drawn == ("evno-azef", "irene-adler", "johann-most", "ravachol")
    game.play(Choose("ravachol"))
    assert (game.asked, len(game.listed())) == (("keep-token", 0), 3)
    game.play(Choose("evno-azef"))
    assert (game.you().double_agents, game.you().drawn) == (("emma-goldman", "evno-azef", "ravachol"), ())
    assert (game.view.supplies.double_agents, game.asked, game.view.turn.actions_left) == (3, ("turn", 0), 1)


def test_the_others_are_shuffled_back_and_not_just_put_underneath():
    game = Position(Seat(hand="pinkerton-agents"))
    untouched = secrets(game.game)["token_supply"][4:]
    game.play(PlayCard("pinkerton-agents"))
    for _ in range(2):
        game.play(game.listed()[0])
    assert [token for token in secrets(game.game)["token_supply"] if token in untouched] != untouched


@pytest.mark.parametrize("answer", [Decline(), Choose("vera-figner")])
def test_a_drawn_token_must_be_picked(answer):
    game = Position(Seat(hand="pinkerton-agents"), token_supply=SUPPLY)
    game.play(PlayCard("pinkerton-agents"))
    game.refuses("3.10", answer)


@pytest.mark.parametrize(("left", "kept", "prompt"), [(1, 1, "turn"), (2, 2, "turn"), (3, 0, "keep-token")])
def test_a_short_supply_asks_only_if_there_is_a_choice(left, kept, prompt):
    game = Position(Seat(hand="pinkerton-agents"), token_supply=" ".join(SUPPLY.split()[:left]))
    game.play(PlayCard("pinkerton-agents"))
    assert (game.me.double_agent_count, game.asked) == (kept, (prompt, 0))
