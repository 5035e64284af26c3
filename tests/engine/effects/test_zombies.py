import pytest

from emerald_engine.model.moves import Choose, Decline, PlayCard
from emerald_engine.model.values import Kill
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat


def unleashed(*rivals, zombies, **table):
    game = Position(Seat(hand="zombies", known=True), *rivals, zombies=zombies, **table)
    game.play(PlayCard("zombies"))
    return game


def horde(game):
    return {city.id: city.zombie_count for city in game.view.cities if city.zombie_count}


def test_up_to_three_are_placed_each_in_a_different_city():
    game = unleashed(zombies="cairo")
    game.play(Choose("cairo"))
    game.refuses("3.10", Choose("cairo"))
    game.play(Choose("paris"), Choose("rome"))
    assert (horde(game), game.view.supplies.zombies) == ({"cairo": 2, "paris": 1, "rome": 1}, 4)
    assert (game.asked, game.me.discard_top, game.view.turn.actions_left) == (("turn", 0), "zombies", 1)


def test_placing_stops_when_declined_or_when_the_supply_is_empty():
    declined, emptied = unleashed(zombies=""), unleashed(zombies="cairo " * 7)
    declined.play(Choose("paris"), Decline())
    emptied.play(Choose("paris"))
    assert declined.asked == emptied.asked == ("turn", 0)


def test_each_city_with_a_zombie_allows_one_kill_without_bombs_or_agents():
    agents = {"ravachol": "cairo", "evno-azef": "cairo", "johann-most": "paris", "vera-figner": "rome"}
    game = unleashed(Seat(known=True, agents=agents), zombies="cairo cairo paris")
    assert {move.option for move in game.listed(Choose)} == {"ravachol", "evno-azef", "johann-most"}
    game.play(Choose("ravachol"))
    game.refuses("6.4", Choose("evno-azef"))
    game.play(Choose("johann-most"))
    assert (game.me.kills, game.asked) == ((Kill("ravachol", 1), Kill("johann-most", 1)), ("zombie-place", 0))


def test_killing_comes_first_and_may_be_declined():
    game = unleashed(Seat(known=True, agents={"ravachol": "cairo", "evno-azef": "paris"}), zombies="cairo")
    assert game.asked == ("zombie-kill", 0)
    game.play(Decline(), Choose("paris"), Decline())
    assert (game.me.kills, game.asked) == ((), ("turn", 0))


def test_a_city_of_a_kill_can_take_a_new_zombie():
    game = unleashed(Seat(known=True, agents={"ravachol": "cairo"}), zombies="cairo")
    game.play(Choose("ravachol"), Choose("cairo"))
    assert horde(game) == {"cairo": 2}


@pytest.mark.parametrize(
    ("rival", "vampires"),
    [
        (Seat(agents={"ravachol": "rome"}), ""),
        (Seat(known=True, agents={"ravachol": "rome"}), "ravachol"),
        (Seat(known=True, main="rome", agents={"ravachol": "cairo"}), ""),
        (Seat(known=True, main="rome", effects="mi-go"), ""),
        (Seat(LOYALIST, revealed=True, main="rome"), ""),
    ],
    ids=["unknown", "vampire", "guarded", "Mi-Go", "revealed Loyalist"],
)
def test_the_rules_of_targeting_hold_and_your_own_agents_are_safe(rival, vampires):
    assert unleashed(rival, zombies="rome", vampires=vampires).asked == ("zombie-place", 0)


def test_no_seal_or_token_stops_a_kill():
    rival = Seat(known=True, agents={"ravachol": "rome"}, sealed="rome", tokens="evno-azef")
    game = Position(Seat(hand="zombies", agents={"evno-azef": "rome"}), rival, zombies="rome")
    game.play(PlayCard("zombies"), Choose("ravachol"))
    assert (game.agent("ravachol"), game.asked, game.view.supplies.sanity) == (None, ("zombie-place", 0), 3)


def test_killing_the_last_named_agent_exposes_the_main_agent_and_the_game_ends_after_the_placing():
    rival = Seat(RESTORATIONIST, known=True, main="paris", agents={"ravachol": "cairo"})
    game = unleashed(rival, zombies="cairo paris")
    game.play(Choose("ravachol"), Choose("tuesday"))
    assert (game.view.ending, game.asked) == ("main-agent-killed", ("zombie-place", 0))
    game.play(Decline())
    assert game.result.reason == "main-agent-killed"


def test_a_loyalists_main_agent_is_only_revealed_and_that_was_the_citys_kill():
    rivals = Seat(LOYALIST, known=True, main="paris"), Seat(known=True, agents={"ravachol": "paris"})
    game = unleashed(*rivals, zombies="paris")
    game.play(Choose("tuesday"))
    assert (game.rival.identity, game.me.kills, game.asked) == (LOYALIST, (), ("zombie-place", 0))


def test_the_play_that_ends_the_game_still_kills():
    game = unleashed(Seat(known=True, agents={"ravachol": "cairo"}), zombies="cairo " * 8)
    game.play(Choose("ravachol"))
    assert (game.result.reason, game.me.kills) == ("zombies", (Kill("ravachol", 1),))
