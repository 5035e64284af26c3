"""Stepping through a finished game."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.games import Scripted, claim, finished_game, place, play
from tests.e2e.browser.looking import city, labels, press


@pytest.fixture(scope="module")
def game(server):
    return finished_game(server)


def expect_move(page, number):
    expect(page.locator("#move-number")).to_have_text(f"Move {number} of 8")


def test_the_ending_is_hidden_until_it_is_asked_for(page, game):
    points = game.view(0).result.scores[0].total
    page.goto(game.url)
    expect_move(page, 0)
    expect(page.locator("body")).not_to_contain_text(re.compile("won|Winner|eliminated"))
    expect(page.locator("#outcome")).to_be_hidden()

    press(page, "Show the ending")
    expect_move(page, 8)
    expect(page.get_by_role("status")).to_have_text("Seat 0 won")
    assert page.locator("#result tr").all_text_contents() == [
        "PlayerTotalSideCities",
        f"Seat 0{points}Restorationist Winner{points}",
        "Seat 10Loyalist Eliminated–",  # noqa: RUF001
    ]
    expect(page.locator("#result")).to_contain_text(" ".join(game.view(0).verdict))
    assert labels(page.locator("#chart > svg")) == [f"Scores after move 8: Seat 0 {points}, Seat 1 0"]

    page.locator("#chart").click(position={"x": 30, "y": 100})
    expect_move(page, 0)
    assert labels(page.locator("#chart > svg")) == ["Scores after move 0: Seat 0 0, Seat 1 0"]


def test_buttons_and_keys_step_through_the_moves(page, game):
    page.goto(f"{game.url}#at=3")
    expect_move(page, 3)
    expect(page.locator("#caption")).to_have_text("Seat 0 placed 1 cube on London (paying Contacts).")
    assert labels(city(page, "London").locator(".cubes")) == ["1 cube of Seat 0"]
    assert labels(page.locator(".city.stirred")) == ["London"]
    expect(page.locator("#talk")).to_be_hidden()

    page.keyboard.press("ArrowLeft")
    expect_move(page, 2)
    expect(city(page, "London").locator(".cubes")).to_have_count(0)
    expect(page.locator("#log")).not_to_contain_text("placed")

    for _ in range(4):
        page.get_by_role("button", name="Next move").click()
    expect_move(page, 6)
    assert labels(page.locator("#map .disc")) == ["Held by Seat 0"]
    expect(page.locator("#talk")).to_contain_text("Too bold.")

    page.get_by_role("button", name="Play", exact=True).click()
    expect_move(page, 8)
    expect(page.locator("#play")).to_have_text("Play")


def test_any_seat_can_be_looked_through_and_the_link_remembers(page, game):
    page.goto(f"{game.url}#token={game.tokens[0]}&at=4")
    expect(page.locator("#hand span.tag")).to_have_text("Restorationist")

    page.get_by_label("View as").select_option(label="Seat 1")
    page.wait_for_url(f"{game.url}#at=4&seat=1")
    page.reload()
    expect_move(page, 4)
    expect(page.locator("#hand .cards .name")).to_have_text(["Purse"] * 5)
    expect(page.locator("#log")).to_contain_text("Seat 1 is secretly a Loyalist")
    expect(page.locator("#table")).not_to_contain_text("Restorationist")

    page.get_by_label("View as").press("ArrowLeft")
    expect_move(page, 3)
    expect(page.get_by_label("View as")).to_have_value("1")

    page.get_by_label("View as").select_option(label="Spectator")
    expect(page.locator("#hand")).to_be_hidden()
    expect(page.locator("#table")).not_to_contain_text("Loyalist")


def test_a_move_that_the_game_lacks_is_reported(page, game):
    page.goto(f"{game.url}#at=99")
    expect(page.locator("#toast")).to_have_text("The link names no move of this game. They go from 0 to 8.")
    expect_move(page, 0)


def test_a_moment_of_a_private_game_is_shared_without_the_token(visitor, server):
    game = finished_game(server, private=True)
    player, friend = visitor(), visitor()
    player.goto(game.link(0))
    expect_move(player, 8)
    player.get_by_label("Say to the table").fill("Well played.")
    press(player, "Say")
    game.ask(1, "POST", "/messages", {"text": "Again?"})
    expect(player.locator("#talk .said")).to_contain_text(["Too bold.", "Again?"])
    expect(player.locator("#talk")).to_contain_text("Well played.")

    press(player, "Previous move")
    expect_move(player, 7)
    press(player, "Share")
    shared = player.get_by_label("Link", exact=True).input_value()
    assert game.tokens[0] not in shared
    friend.goto(shared)
    expect_move(friend, 7)
    expect(friend.locator("#say")).to_be_hidden()


def test_a_tie_for_first_shows_the_discs_that_broke_it(page, server):
    setup = {
        "identities": ["loyalist", "loyalist"],
        "decks": [["contacts"] * 20] * 2,
    }
    game = Scripted(server, setup=setup, max_rounds=3).start_in("london", "rome")
    game.turn(0, place("city:london"))
    game.turn(1, place("city:rome"), place("city:cairo"))
    game.turn(0, claim("city:london"))
    game.turn(1, claim("city:rome"))
    game.turn(0)
    game.turn(1, claim("city:cairo"))
    page.goto(game.link(0))
    expect(page.locator("#result tr > :last-child")).to_have_text(["Discs", "3", "2"])
    expect(page.locator("#result > p")).to_contain_text("discs")


def test_the_final_count_adds_up_with_the_rarer_sources(page, server):
    hand = ["necronomicon", "vampires", "zombies", "yog-sothoth", "contacts"]
    setup = {
        "identities": ["loyalist", "restorationist"],
        "decks": [hand, None],
        "stacks": {"paris": ["ravachol"]},
    }
    game = Scripted(server, setup=setup).start_in("paris", "rome")
    turns = [
        [place("stack:paris"), play("vampires", agent="monday")],
        [claim("stack:paris"), play("yog-sothoth")],
    ]
    for moves in turns:
        game.turn(0, *moves)
        game.turn(1)
    while (view := game.view(0)).supplies.zombies:
        if "zombies" in view.you.hand:
            view = game.play_listed(0, "play-card", card="zombies")
        while view.follow_up:
            view = game.play_listed(0, "choose" if view.prompt.kind == "zombie-place" else "decline")
        game.turn(0, ("discard", {"cards": view.you.hand}))
        game.turn(1)
    game.ask(1, "POST", "/resignation")

    page.goto(game.link(0))
    sources = ["Necronomicon", "Track", "Vampires", "Zombies", "Sacrifices"]
    expect(page.locator("#result thead th")).to_have_text(["Player", "Total", "Side", *sources])
    total, _side, *points = page.locator("#result .winner td").all_text_contents()
    assert int(total) == sum(map(int, points)) == game.view(0).result.scores[0].total
