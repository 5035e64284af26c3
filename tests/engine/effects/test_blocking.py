"""Obstruction, Okhrana and Third Section."""

import pytest

from emerald_engine.model.moves import PlayCard
from tests.engine.playing import EDITION
from tests.engine.positions import Position, Seat

TEN_CITIES = " ".join(f"city:{city.id}" for city in EDITION.cities[:10])


def third_section(mode, target="stack:cairo"):
    return PlayCard("third-section", target=target, mode=mode)


def contested(stack="ravachol nadar", **table):
    me = Seat(hand="third-section", cubes={"stack:cairo": 1, "city:cairo": 1})
    return Position(me, Seat(cubes={"stack:cairo": 3}), stacks={"cairo": stack}, **table)


def test_obstruction_puts_a_disc_on_and_takes_it_off_and_cubes_stay():
    game = Position(Seat(hand="obstruction obstruction"), Seat(cubes={"stack:cairo": 2}))
    for blocked, left in [(True, 9), (False, 10)]:
        game.play(PlayCard("obstruction", target="stack:cairo"))
        card = game.city("cairo").card
        assert (card.blocked, card.cubes, game.view.supplies.blocking_discs) == (blocked, [0, 2], left)


def test_every_place_can_be_blocked_but_an_empty_stack_is_none():
    game = Position(Seat(hand="obstruction"), Seat(sealed="paris"), stacks={"cairo": ""})
    assert len(game.listed(PlayCard)) == 12 + 11 + 2
    game.refuses("3.10", PlayCard("obstruction", target="stack:cairo"))


def test_with_no_disc_left_one_can_only_come_off():
    game = Position(Seat(hand="obstruction"), blocked=TEN_CITIES)
    assert {move.target for move in game.listed(PlayCard)} == set(TEN_CITIES.split())
    game.refuses("3.10", PlayCard("obstruction", target="stack:cairo"))


def test_only_third_section_takes_a_mode():
    game = Position(Seat(hand="obstruction third-section"))
    game.refuses("3.10", PlayCard("obstruction", target="city:rome", mode="block"))
    game.refuses("3.10", third_section(None))


def test_okhrana_blocks_for_free_once_a_turn_whichever_copy():
    game = Position(Seat(hand="okhrana okhrana"))
    game.play(PlayCard("okhrana", target="city:rome"))
    assert (game.city("rome").blocked, game.view.turn.actions_left) == (True, 2)
    game.refuses("3.10", PlayCard("okhrana", target="city:paris"))
    game.next_round()
    game.play(PlayCard("okhrana", target="city:paris"))
    assert game.city("paris").blocked


def test_third_section_removes_a_card_and_sends_its_cubes_to_limbo():
    game = contested()
    game.play(third_section("remove"))
    assert (game.view.seen.cards, game.agent("ravachol")) == (("ravachol",), None)
    assert (game.city("cairo").card.id, game.city("cairo").card.cubes) == ("nadar", [0, 0])
    assert (game.me.limbo, game.rival.limbo, game.city("cairo").cubes) == (1, 3, [1, 0])


def test_a_stack_emptied_by_third_section_has_run_out():
    game = contested(stack="necronomicon")
    game.play(third_section("remove"))
    assert (game.view.tracks.war, len(game.view.effects), game.view.supplies.sanity) == (2, 3, 3)
    assert "stack:cairo" not in {getattr(move, "target", None) for move in game.listed()}


def test_third_section_purges_the_cubes_and_leaves_the_card():
    game = contested()
    game.play(third_section("purge"))
    assert (game.city("cairo").card.id, game.me.limbo, game.rival.limbo) == ("ravachol", 1, 3)


def test_third_section_blocks_and_unblocks():
    for blocked in ("", "stack:cairo"):
        game = contested(blocked=blocked)
        game.play(third_section("block"))
        assert game.city("cairo").card.blocked == (not blocked)


@pytest.mark.parametrize("mode", ["remove", "purge"])
@pytest.mark.parametrize("target", ["stack:cairo", "city:cairo", "effect:patron"])
def test_third_section_leaves_blocked_cards_cities_and_effects_alone(mode, target):
    contested(blocked="stack:cairo").refuses("3.10", third_section(mode, target))


def test_a_card_without_cubes_can_be_removed_but_not_purged():
    game = contested()
    game.refuses("3.10", third_section("purge", "stack:rome"))
    assert third_section("remove", "stack:rome") in game.listed()
