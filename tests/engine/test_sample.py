"""`Game.sample`: a whole game from one view."""

import msgspec
import pytest

from emerald_engine import Game, InvalidOption
from emerald_engine.model.moves import AssassinateRoyalty, Decline, RevealDoubleAgent, RevealIdentity
from emerald_engine.model.vocabulary import PROMPT_KINDS
from tests.engine.invariants import check_position, components
from tests.engine.playing import EDITION, decisions, play_out, secrets
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat
from tests.engine.stored import saved_game


def sample(game, viewer=0, seed=0, **options):
    return Game.sample(game.view(viewer), seed, EDITION, **options)


@pytest.mark.parametrize("kind", PROMPT_KINDS)
def test_at_every_prompt_each_viewers_sample_gives_back_the_view_and_plays_out(kind):
    game = saved_game(kind)
    for viewer in (None, *range(game.players)):
        world = sample(game, viewer)
        assert world.view(viewer) == game.view(viewer)
        check_position(world)
        box = components(world)
        assert components(play_out(world)) == box


def test_a_sample_of_an_unrigged_game_holds_the_same_components():
    game = Game.new(4, 0, edition=EDITION, max_rounds=25)
    for number, (seat, move) in enumerate(decisions(game, 0)):
        if number % 20 == 0:
            world = sample(game, seat, number)
            assert components(world) == components(game)
            assert sorted(secrets(world)["sanity_supply"]) == sorted(secrets(game)["sanity_supply"])
        game.apply(seat, move)
    assert sample(game).view(0) == game.view(0)


def test_it_does_not_depend_on_the_true_secrets():
    rivals = [
        Seat(LOYALIST, hand="purse", deck="nadar bankers", tokens="ravachol"),
        Seat(RESTORATIONIST, hand="bankers", deck="purse nadar", tokens="evno-azef"),
    ]
    one = Position(Seat(deck="purse nadar"), rivals[0], sanity="mad", stacks={"rome": "nadar cthulhu"})
    other = Position(Seat(deck="nadar purse"), rivals[1], sanity="sane", stacks={"rome": "nadar zombies"})
    assert one.game.snapshot() != other.game.snapshot()
    assert sample(one.game).to_json() == sample(other.game).to_json()


def test_the_seed_deals_every_secret_anew():
    game = Game.new(2, 0, edition=EDITION)
    worlds = [secrets(sample(game, seed=seed)) for seed in range(12)]
    for pile in ("cities", "sanity_supply", "effect_supply", "token_supply"):
        assert len({str(world[pile]) for world in worlds}) > 1
    for seat, secret in [(0, "deck"), (1, "hand"), (1, "identity"), (1, "double_agents")]:
        assert len({str(world["players"][seat][secret]) for world in worlds}) > 1


def test_guesses_fix_hidden_sides_only_and_the_rest_come_from_the_pack():
    game = Position(Seat(LOYALIST), Seat(LOYALIST, revealed=True), Seat(), Seat(), Seat()).game
    for seed in range(6):
        world = sample(game, seed=seed, identities=[RESTORATIONIST, RESTORATIONIST, LOYALIST, None, None])
        assert [world.view(seat).you.identity for seat in range(5)] == [LOYALIST] * 3 + [RESTORATIONIST] * 2


def test_an_interrupt_answered_in_secret_may_go_either_way_but_your_own_answer_stands():
    me = Seat(hand="ravachol revolver", agents={"ravachol": "rome"})
    game = Position(me, Seat(tokens="ravachol"), Seat(tokens="evno-azef"), token_supply="")
    game.play(AssassinateRoyalty("ravachol", "rome"), RevealDoubleAgent("ravachol"))
    for viewer, outcomes in [(0, {"alive", "assassinated"}), (1, {"alive"})]:
        worlds = [sample(game.game, viewer, seed) for seed in range(12)]
        for world in worlds:
            world.apply(2, Decline())
        assert {
            city.royalty for world in worlds for city in world.view().cities if city.id == "rome"
        } == outcomes


def test_while_holmes_is_in_doubt_only_later_seats_can_still_have_a_token_on_offer():
    me = Seat(hand="hired-assassin", agents={"sherlock-holmes": "rome", "ravachol": "rome"})
    rivals = Seat(tokens="evno-azef"), Seat(tokens="sherlock-holmes"), Seat(tokens="ravachol")
    game = Position(me, *rivals, token_supply="")
    game.play(AssassinateRoyalty("hired-assassin", "rome"), Decline(), RevealDoubleAgent("sherlock-holmes"))
    game.play(Decline())
    worlds = [sample(game.game, seed=seed) for seed in range(12)]
    for world in worlds:
        world.apply(0, RevealIdentity())
    assert {agent.seat for world in worlds for agent in world.view().agents if agent.id == "ravachol"} == {
        0,
        3,
    }


def test_a_view_may_be_plain_json_and_is_left_untouched():
    view = saved_game("turn").view(0)
    data = msgspec.json.encode(view)
    assert Game.sample(msgspec.json.decode(data), 1, EDITION).view(0) == view
    play_out(Game.sample(view, 1, EDITION))
    assert msgspec.json.encode(view) == data


@pytest.mark.parametrize(
    ("field", "options"),
    [
        ("edition", {"edition": None}),
        ("identities", {"identities": [None]}),
        ("view", {"view": {"round": 1}}),
    ],
)
def test_what_cannot_be_sampled_is_refused(field, options):
    with pytest.raises(InvalidOption) as refusal:
        Game.sample(**{"view": Position().view, "seed": 0, "edition": EDITION} | options)
    assert refusal.value.field == field
