"""The smallest phone, upright and sideways."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.games import crowded_game, finished_game
from tests.e2e.browser.looking import SMALL_SCREENS, USEFUL_BOARD, assert_is_usable, pick, press

pytestmark = [pytest.mark.usefixtures("node_modules"), pytest.mark.parametrize("size", SMALL_SCREENS)]


@pytest.fixture(scope="module")
def crowded(server):
    return crowded_game(server)


@pytest.fixture
def phone(visitor, size):
    page = visitor(on_phone=True)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    return page


def assert_in_view_with_the_board(page, *selectors):
    for selector in ("#question", "#board", *selectors):
        expect(page.locator(selector).first).to_be_in_viewport(ratio=0.99)
    assert page.locator("#board").bounding_box()["height"] >= USEFUL_BOARD


def test_the_question_and_the_board_are_in_view_together(phone, crowded):
    phone.goto(crowded.link(0))
    assert_in_view_with_the_board(phone, ".options button", "#tip p", "#hand .cards .card")
    press(phone, "More")
    expect(phone.get_by_role("dialog").locator("p").first).to_have_text(phone.locator("#tip p").inner_text())
    press(phone, "Close")
    pick(phone, "place-influence", "city:cairo", "cubes:1")
    assert_in_view_with_the_board(phone, "[data-do=confirm]")
    assert_is_usable(phone)


def test_the_steps_hold_still_and_the_final_count_is_put_away(phone, server):
    phone.goto(finished_game(server).link(0))
    back, places = phone.get_by_role("button", name="Previous move"), []
    for move in range(8, 3, -1):
        expect(phone.locator("#move-number")).to_have_text(f"Move {move} of 8")
        expect(back).to_be_in_viewport(ratio=1)
        places.append(back.bounding_box())
        if move == 6:
            press(phone, "Put away")
            expect(phone.locator("#outcome")).to_be_hidden()
            expect(phone.locator(".pin").first).to_be_in_viewport()
        back.tap()
    assert places == places[:1] * 5
    assert phone.locator("#board").bounding_box()["height"] >= USEFUL_BOARD
    press(phone, "Final count")
    expect(phone.locator("#result")).to_be_in_viewport()
