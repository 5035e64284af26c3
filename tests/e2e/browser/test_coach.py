"""Hints, and the review of a finished game."""

from playwright.sync_api import expect

from tests.e2e.browser.games import Scripted, claim, place
from tests.e2e.browser.looking import assert_is_usable, city, confirm, press


def leading_in_paris(server, **options):
    """Seat 0 is to move, and can claim Paris."""
    game = Scripted(server, setup={"decks": [["contacts"] * 20] * 2}, **options).start_in("paris", "rome")
    game.turn(0, place("city:paris", 2))
    game.turn(1, place("city:rome"))
    return game


def test_a_hint_leads_to_the_usual_confirmation(page, server):
    game = leading_in_paris(server, hints=True, max_rounds=2)
    moves = game.ask(0, "GET", "/hint").json()["moves"]
    page.goto(game.link(0))
    press(page, "Hint")
    expect(page.locator(".hints p")).to_have_text([advice["why"] for advice in moves])
    assert_is_usable(page)
    [label] = [one["move"]["label"] for one in moves if one["move"]["action"] == "claim"]
    press(page.get_by_role("dialog"), label)
    expect(page.locator("#question")).to_have_text(label)
    expect(city(page, "Paris").locator(".chosen")).to_have_count(1)
    confirm(page)
    assert game.told("claimed")

    page.goto(leading_in_paris(server).link(0))
    expect(page.locator(".options")).to_be_visible()
    expect(page.locator("[data-do=hint]")).to_have_count(0)


def test_a_turning_point_shows_the_better_move_and_can_be_played_again(visitor, server):
    # In the last round, a city that is left unclaimed loses the game.
    game = leading_in_paris(server, max_rounds=2)
    game.turn(0)
    game.turn(1, claim("city:rome"))
    phone = visitor(on_phone=True)
    phone.goto(game.link(0))
    press(phone, "Review the game")
    phone.locator("#review li button", has_text="End").last.click()
    expect(phone.locator("#advice .better")).to_contain_text("Claim Paris")
    expect(phone.locator(".pin.advised")).to_have_attribute("data-id", "paris")
    expect(phone.locator(".pin.advised")).to_be_in_viewport()
    review = game.ask(0, "GET", "/review").json()["seats"][0]
    expect(phone.locator("#chances .turning-point")).to_have_count(len(review["turning_points"]))
    assert_is_usable(phone)

    press(phone, "Try it from here")
    expect(phone.locator("#title")).to_have_text("Practice")
    expect(phone.locator('.options [value="claim"]')).to_be_visible()
    expect(phone.locator("[data-do=hint]")).to_be_visible()
