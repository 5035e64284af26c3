"""Accounts, the inbox, the queue, ratings and tournaments."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.games import Scripted
from tests.e2e.browser.looking import assert_is_usable, confirm, pick, press, signed_in
from tests.support.accounts import Member
from tests.support.table import Line
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("node_modules")


def resign(page):
    press(page, "Menu")
    press(page, "Resign")
    press(page.get_by_role("dialog", name="Resign?"), "Resign")


def test_without_an_account_the_front_page_lists_this_browsers_games(page, server):
    game = Scripted(server, name="Tuesday club")
    page.goto(game.link(0))
    page.get_by_role("link", name="Home").click()
    expect(page.locator("#awaiting li")).to_contain_text(["Tuesday clubYour move"])
    expect(page).to_have_title(re.compile("^Your move"))
    assert_is_usable(page)
    page.get_by_role("link", name="Rules").click()
    expect(page.get_by_role("heading", name="4. Claiming")).to_be_visible()


def test_an_account_is_invited_and_plays_from_a_second_device(visitor, server):
    laptop, phone, host = visitor(), visitor(on_phone=True), Member(Line(server.url))
    name = f"Zoë-{secrets.token_hex(3)}"
    for page, form, button in [
        (laptop, "I am new here", "Register"),
        (phone, "I have an account", "Sign in"),
    ]:
        page.goto(f"{server.url}/account")
        fields = page.get_by_role("region", name=form)
        fields.get_by_label("Name").fill(name)
        fields.get_by_label("Password").fill("correct horse")
        press(fields, button)
        expect(page.get_by_role("link", name=name)).to_be_visible()

    options = {
        "players": 2,
        "name": "For you",
        "private": True,
        "reserved": [name],
        "setup": {"first_seat": 1},
    }
    game = host.ask("POST", "/v1/games", options)
    host.join(game["id"])
    expect(laptop.locator("#awaiting li")).to_contain_text(["For youInvited"])
    laptop.get_by_role("link", name="For you").click()
    press(laptop, f"Take a seat as {name}")
    expect(phone.locator("#awaiting li")).to_contain_text(["Your move"])
    assert_is_usable(phone)
    phone.get_by_role("link", name="For you").click()
    pick(phone, "city:paris")
    confirm(phone)
    expect(laptop.locator("#question")).to_have_text("Waiting for the others")

    laptop.goto(f"{server.url}/account")
    expect(laptop.get_by_role("button", name=re.compile("^Revoke"))).to_have_count(1)
    assert_is_usable(laptop)
    press(laptop, "Sign out")
    expect(laptop.get_by_role("link", name="Sign in").first).to_be_visible()
    assert laptop.evaluate("Object.keys(localStorage).filter(name => /account|game/.test(name))") == []


def test_the_queue_finds_a_game_that_counts_on_the_leaderboard(page, start_server):
    server = start_server(workers=1)  # With a Redis of its own, so that nobody else is in the queue.
    me, rival = signed_in(page, server), Member(Line(server.url))
    press(page, "Find a game")
    expect(page.get_by_role("button", name="Stop looking")).to_be_visible()
    rival.ask("POST", "/v1/queue", {"players": 2})
    page.wait_for_url("**/games/*")
    path = f"/v1/games/{page.url.rpartition('/')[2]}"

    # Both must turn up, or the game is not rated.
    def rival_moves():
        if prompt := rival.ask("GET", f"{path}/view")["prompt"]:
            rival.ask("POST", f"{path}/actions", prompt["moves"][0])
        return prompt

    has_moved = rival_moves()
    pick(page, "city:paris")
    confirm(page)
    assert has_moved or rival_moves()
    rival.ask("POST", f"{path}/resignation")
    wait_until(lambda: rival.ask("GET", "/v1/leaderboard")["rows"], "the ratings")

    expect(page.locator("#result .ratings")).to_contain_text(re.compile(rf"{me.name} [\d.]+ \(\+"))
    page.goto(f"{server.url}/leaderboard")
    expect(page.locator("tbody th")).to_contain_text([me.name, rival.name])
    assert_is_usable(page)
    page.locator("tbody").get_by_role("link", name=me.name).click()
    expect(page.get_by_role("img", name=re.compile("^The rating went from"))).to_be_visible()
    ratings = page.get_by_role("group", name="Ratings")
    expect(ratings.locator("tbody tr")).to_have_text([re.compile(r"standard-v2, 2 players[\d.]+\?11$")])


def test_a_tournament_is_run_and_its_standings_are_live(visitor, server):
    organiser, onlooker = visitor(), visitor(on_phone=True)
    me = signed_in(organiser, server)
    organiser.get_by_role("link", name="Tournaments").click()
    organiser.get_by_label("Name").fill("<b>Club</b> night")
    press(organiser, "Open it")
    press(organiser, "Enter")
    organiser.get_by_role("button", name="Enter the bot").dblclick(delay=200)
    expect(organiser.locator("tbody tr")).to_have_count(2)
    assert_is_usable(organiser)
    onlooker.goto(organiser.url)
    expect(onlooker.get_by_role("heading", name="<b>Club</b> night")).to_be_visible()

    press(organiser, "Start the tournament")
    press(organiser, "Start")
    organiser.locator(".games h3 a").click()
    resign(organiser)
    expect(onlooker.get_by_role("group", name="Standings").locator("tbody tr")).to_have_text(
        [re.compile("^1Mary Morstan beginner bot110"), re.compile(f"^2{me.name}011")]
    )
    played = onlooker.get_by_role("group", name="Round 1").locator("td")
    expect(played).to_have_text(
        [re.compile("Mary Morstan"), "Finished", f"Won by Mary Morstan. Forfeited by {me.name}."]
    )
    assert_is_usable(onlooker)
    expect(onlooker.get_by_role("columnheader", name="Tie-break")).to_be_in_viewport(ratio=0.99)


def test_a_private_tournament_is_entered_by_its_link_left_and_stopped(visitor, server):
    organiser, pupil = visitor(), visitor(on_phone=True)
    signed_in(organiser, server)
    organiser.get_by_role("link", name="Tournaments").click()
    organiser.get_by_label("Name").fill("Class")
    organiser.get_by_label("Private").check()
    press(organiser, "Open it")
    link = organiser.get_by_role("textbox", name="Invite entrants").input_value()
    press(organiser, "Enter")

    me = signed_in(pupil, server)
    pupil.goto(organiser.url)
    expect(pupil.get_by_text("This tournament is private")).to_be_visible()
    pupil.goto(link)
    press(pupil, "Enter")
    expect(organiser.locator("tbody tr")).to_have_count(2)
    press(organiser, "Start the tournament")
    press(organiser, "Start")

    expect(pupil.locator(".games h3 a")).to_be_visible()
    press(pupil, "Leave the tournament")
    press(pupil, "Take out")
    expect(organiser.locator("tbody th", has_text=me.name)).to_contain_text("Left")
    assert_is_usable(organiser)
    press(organiser, "Stop the tournament")
    press(organiser, "Stop")
    expect(pupil.get_by_text("stopped early")).to_be_visible()
