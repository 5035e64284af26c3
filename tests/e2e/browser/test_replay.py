"""Stepping through a finished game."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.games import finished_game
from tests.e2e.browser.looking import city, labels


@pytest.fixture(scope="module")
def game(server):
    return finished_game(server)


def expect_move(page, number):
    expect(page.locator("#move-number")).to_have_text(f"Move {number} of 8")


def test_it_opens_on_the_final_count_and_the_chart(page, game):
    points = game.view(0).result.scores[0].total
    page.goto(game.url)
    expect_move(page, 8)
    expect(page.get_by_role("status")).to_have_text("Seat 0 won")
    assert page.locator("#result tr").all_text_contents() == [
        "PlayerTotalSideCities",
        f"Seat 0{points}Restorationist Winner{points}",
        "Seat 10Loyalist Eliminated–",  # noqa: RUF001
    ]
    expect(page.locator("#result")).to_contain_text("nobody scored less than Seat 1")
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
    expect(page.locator("#hand .tag")).to_have_text("Restorationist")

    page.get_by_label("View as").select_option(label="Seat 1")
    page.wait_for_url("**&at=4&seat=1")
    page.reload()
    expect_move(page, 4)
    expect(page.locator("#hand .cards .name")).to_have_text(["Purse"] * 5)
    expect(page.locator("#log")).to_contain_text("Seat 1 is secretly a Loyalist")
    expect(page.locator("#table")).not_to_contain_text("Restorationist")

    page.get_by_label("View as").select_option(label="Spectator")
    expect(page.locator("#hand")).to_be_hidden()
    expect(page.locator("#table")).not_to_contain_text("Loyalist")


def test_a_move_or_seat_that_the_game_lacks_is_ignored(page, game):
    page.goto(f"{game.url}#at=99&seat=-1")
    expect_move(page, 8)
    expect(page.locator("#hand")).to_be_hidden()
