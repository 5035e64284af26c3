"""Invitations, rematches and shared moments."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.games import finished_game
from tests.e2e.browser.looking import assert_is_usable, press, signed_in

pytestmark = pytest.mark.usefixtures("node_modules")


def test_an_invitation_is_declined_sent_again_and_accepted(visitor, server):
    host, friend = visitor(), visitor(on_phone=True)
    ada, bob = signed_in(host, server), signed_in(friend, server)
    form = host.locator("[data-do=play-friends]")
    form.get_by_label("Players").select_option("2")
    for names, refusal in [(f"{bob.name}, Cy", "no seat for you"), ("Nemo-9", "^There is no account")]:
        form.get_by_label("Invite by name").fill(names)
        press(form, "Create a game")
        expect(form.locator(".field:has([name=reserved]) .refusal")).to_have_text(re.compile(refusal))
    form.get_by_label("Invite by name").fill(f"{ada.name}, {bob.name} ")
    form.get_by_text("More options").click()
    form.get_by_label("List it").check()
    press(form, "Create a game")
    expect(host.locator("#lobby .player")).to_have_text([ada.name, f"kept for {bob.name}"])

    friend.reload()
    expect(friend.locator("#awaiting")).to_contain_text(f"{ada.name} invites you.")
    expect(friend.locator("#open h2")).to_be_visible()
    expect(friend.locator("#open")).not_to_contain_text(ada.name)
    assert_is_usable(friend)
    friend.get_by_role("button", name="Decline").click()
    expect(host.locator("#lobby")).to_contain_text(f"{bob.name} has declined.")
    assert_is_usable(host)
    press(host, "Invite again")
    friend.get_by_role("button", name="Join").click()
    for page in (host, friend):
        expect(page.locator("#hand .cards .card")).to_have_count(5)


@pytest.mark.parametrize("by_link", [True, False], ids=["link", "front page"])
def test_a_guest_finds_their_seat_in_a_rematch(page, server, by_link):
    game = finished_game(server, private=True)
    page.goto(game.link(1))
    expect(page.locator("#result")).to_be_visible()
    rematch = game.ask(0, "POST", "/rematch").json()
    page.goto(rematch["url"] if by_link else server.url)
    if not by_link:
        expect(page.locator("#awaiting")).to_contain_text("Seat 0 asks for a rematch.")
        page.get_by_role("button", name="Join").click()
    expect(page.locator("#hand h2")).to_have_text("Seat 1")
    assert rematch["id"] in page.url


def test_a_shared_moment_keeps_the_spectators_view(page, server):
    game = finished_game(server)
    page.goto(f"{game.link(0)}&at=3&seat=spectator")
    expect(page.locator("#move-number")).to_have_text("Move 3 of 8")
    press(page, "Share")
    expect(page.get_by_label("Link", exact=True)).to_have_value(f"{game.url}#at=3&seat=spectator")
