"""`heuristic` has a use for every card effect."""

import pytest

from emerald_engine.bots.heuristic import answers, plays, worth
from emerald_engine.model.moves import AssassinateRoyalty, Choose, Claim, Decline, Pass, PlayCard
from emerald_engine.model.vocabulary import PROMPT_KINDS
from emerald_engine.rules.referee import ruleset_of
from tests.engine.bots.seated import move_in
from tests.engine.playing import EDITION, ids
from tests.engine.positions import LOYALIST, Position, Seat, edition_with

PREY = Seat(agents={"ravachol": "rome"}, cities="cairo")


def test_every_effect_and_prompt_of_the_box_is_judged_by_name():
    ruleset = ruleset_of(EDITION)
    assert set(worth.EFFECT_WORTH) == {effect.name for effect in ruleset.effects.values()}
    assert set(plays.JUDGES) == {ruleset.cards[id].effect for id in ruleset.plays}
    assert set(answers.JUDGES) == {*PROMPT_KINDS, "change-side"} - {"turn"}


@pytest.mark.parametrize("effect", ids(EDITION, "permanent"))
def test_it_claims_each_permanent_effect(effect):
    game = Position(Seat(cubes={f"effect:{effect}": 1}), effects=effect)
    assert move_in(game) == Claim(f"effect:{effect}")


def test_it_blocks_the_city_that_a_rival_is_about_to_take():
    game = Position(Seat(hand="obstruction", cities="london cairo"), Seat(cubes={"city:cairo": 3}))
    assert move_in(game) == PlayCard("obstruction", target="city:cairo")


def test_it_unblocks_a_city_that_it_leads_on():
    game = Position(Seat(hand="obstruction", cubes={"city:paris": 2}), blocked="city:london city:paris")
    assert move_in(game) == PlayCard("obstruction", target="city:paris")


def test_it_cracks_down_on_a_card_that_a_rival_has_paid_dearly_for():
    game = Position(Seat(hand="third-section"), Seat(cubes={"stack:paris": 4}))
    assert move_in(game).target == "stack:paris"
    assert game.rival.limbo == 4


def test_it_flies_an_assassin_to_royalty():
    game = Position(Seat(main="london", hand="nadar desperate-act infernal-machine revolver"))
    assert move_in(game).card == "nadar"
    assert isinstance(move_in(game), AssassinateRoyalty)


def test_it_draws_for_free_after_its_claim_and_before_anything_else():
    game = Position(Seat(hand="diogenes-club contacts", cubes={"city:paris": 1}))
    assert [move_in(game), move_in(game)] == [Claim("city:paris"), PlayCard("diogenes-club")]


def test_it_takes_its_other_free_actions_at_the_end_of_the_turn():
    game = Position(Seat(hand="peoples-will okhrana", cities="london"))
    game.play(Pass(), Pass())
    assert {move_in(game), move_in(game)} == {
        PlayCard("peoples-will"),
        PlayCard("okhrana", target="city:london"),
    }


def test_it_spoils_an_enemys_hand_and_not_an_allys():
    ally, enemy = Seat("restorationist", hand="purse", revealed=True), Seat(hand="purse", revealed=True)
    game = Position(Seat(hand="freemasons", stock=0, cities="rome"), ally, enemy)
    assert move_in(game) == PlayCard("freemasons", target_seat=2)


def test_it_keeps_the_token_of_a_rivals_agent():
    supply = "emma-goldman irene-adler johann-most ravachol"
    game = Position(Seat(hand="pinkerton-agents"), PREY, token_supply=supply)
    assert [move_in(game), move_in(game)] == [PlayCard("pinkerton-agents"), Choose("ravachol")]


def test_it_makes_a_vampire_and_then_takes_a_rivals_agent_with_it():
    game = Position(Seat(LOYALIST, hand="vampires vampires"), PREY)
    assert [move_in(game).agent, move_in(game).agent] == ["monday", "ravachol"]


def test_it_devours_a_rivals_agent():
    assert move_in(Position(Seat(hand="shoggoth"), PREY)) == PlayCard("shoggoth", agent="ravachol")


@pytest.mark.parametrize(("side", "sacrificed"), [(LOYALIST, ("william-morris",)), ("restorationist", ())])
def test_only_a_loyalist_sacrifices_and_picks_the_lesser_agent(side, sacrificed):
    game = Position(
        Seat(side, hand="yog-sothoth", agents={"wilhelm-stieber": "rome", "william-morris": "rome"})
    )
    move_in(game)
    assert game.me.sacrificed == sacrificed


@pytest.mark.parametrize(("mine", "theirs"), [("rome", ""), ("", "rome")])
def test_it_destroys_a_rivals_city_and_never_its_own(mine, theirs):
    game = Position(Seat(hand="cthulhu", cities=mine), Seat(cities=theirs))
    move_in(game)
    assert game.city("rome").destroyed == bool(theirs)


def test_its_zombies_kill_and_then_spread_to_where_rivals_stand():
    game = Position(Seat(LOYALIST, hand="zombies"), PREY, zombies="rome")
    assert [move_in(game) for _ in range(3)] == [
        PlayCard("zombies"),
        Choose("ravachol"),
        Choose("washington"),
    ]


@pytest.mark.parametrize(("theirs", "ends"), [("", True), ("london paris berlin", False)])
def test_it_ends_the_game_with_zombies_only_when_ahead(theirs, ends):
    game = Position(Seat(LOYALIST, hand="zombies"), Seat(cities=theirs), zombies="cairo " * 8)
    move_in(game)
    assert (game.result is not None) == ends


@pytest.mark.parametrize(("mine", "theirs"), [("paris", ""), ("", "paris")])
def test_it_wakes_cthulhu_in_a_rivals_city_and_never_in_its_own(mine, theirs):
    edition = edition_with("cthulhu", effect=None, one_use=False, on_claim="destroy-city")
    me = Seat(cities=mine, cubes={"stack:paris": 1})
    game = Position(me, Seat(cities=theirs), stacks={"paris": "cthulhu bankers"}, edition=edition)
    move_in(game)
    assert game.city("paris").destroyed == bool(theirs)


@pytest.mark.parametrize(("track", "answer"), [("war", Choose(LOYALIST)), ("revolution", Decline())])
def test_it_changes_sides_when_the_other_would_score_more(track, answer):
    edition = edition_with("patron", on_claim="change-sides")
    game = Position(Seat(cubes={"effect:patron": 1}), edition=edition, **{track: 7})
    game.play(Claim("effect:patron"))
    assert move_in(game) == answer
