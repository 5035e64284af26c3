"""The pages say what happened, in a player's words."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.games import Scripted, finished_game, place
from tests.e2e.browser.looking import assert_is_usable, press

pytestmark = pytest.mark.usefixtures("node_modules")


def after_an_assassination(server):
    """Seat 0 has killed the royalty in Rome, which makes them known. Seat 1's main agent is there too."""
    setup = {
        "identities": ["restorationist", "loyalist"],
        "decks": [["hired-assassin", *["dynamite"] * 9], ["contacts", "hired-assassin", *["dynamite"] * 12]],
        "stacks": {"rome": ["sherlock-holmes", "bankers"]},
        "double_agents": [["ravachol"], []],
    }
    game = Scripted(server, setup=setup).start_in("rome", "rome")
    game.play_listed(0, "assassinate-royalty")
    return game


def test_the_news_gives_the_move_and_not_its_side_effects(visitor, server):
    page, game = visitor(on_phone=True), after_an_assassination(server)
    assert game.told("became-known")
    page.goto(game.link(1))
    expect(page.locator("#news p")).to_have_text(game.told("royalty-assassinated")[0])


def test_an_attempt_on_ones_own_agent_is_called_so_even_if_a_preview_fails(page, server):
    game = after_an_assassination(server)
    game.turn(0)
    game.turn(1, place("stack:rome", 2))
    game.turn(0)
    game.play_listed(1, "claim", target="stack:rome")
    game.play_listed(1, "assassinate-agent")

    failure = {"status": 500, "json": {"code": "internal", "detail": "The server failed."}}
    page.route("**/preview", lambda route: route.fulfill(**failure), times=1)
    page.goto(game.link(0))
    expect(page.locator("#status")).to_contain_text("tries to assassinate your agent Monday")
    expect(page.locator(".threat")).to_contain_text("your side is revealed and the game ends")
    expect(page.get_by_role("button", name="Let the attempt go on")).to_be_visible()
    expect(page.locator("#toast")).to_have_text("The server failed.")


def test_a_take_back_is_announced_and_struck_out(page, server):
    game = Scripted(server, setup={"decks": [["contacts"] * 9, None]}, takebacks=True).start_in(
        "paris", "rome"
    )
    game.play_listed(0, "place-influence", target="city:paris")
    game.ask(0, "POST", "/takeback", {"version": game.view(0).version})
    game.play_listed(0, "place-influence", target="city:cairo")
    page.goto(game.link(1))
    expect(page.locator("#log")).to_contain_text("Cairo")
    game.ask(1, "POST", "/messages", {"text": "Really?"})
    game.ask(0, "POST", "/takeback", {"version": game.view(0).version})
    expect(page.locator("#toast")).to_have_text(game.told("taken-back")[1])
    expect(page.locator("#log del")).to_have_text(game.told("influence-placed"))


def test_talk_shows_on_an_earlier_move_and_stays_read(visitor, server):
    page, game = visitor(on_phone=True), finished_game(server)
    page.goto(f"{game.link(0)}&at=1")
    expect(page.locator("#move-number")).to_have_text("Move 1 of 8")
    game.ask(1, "POST", "/messages", {"text": "Again?"})
    press(page, "Talk (1)")
    expect(page.locator("#talk .said")).to_have_text(["Again?"])
    page.goto("about:blank")
    page.goto(game.url)
    expect(page.locator("#talk .said")).to_have_count(2)
    expect(page.locator("#tabs [value=talk]")).to_have_text("Talk")


def test_a_spectator_who_reloads_keeps_the_result(page, server):
    game = Scripted(server)
    page.goto(game.url)
    expect(page.locator("#players")).to_be_visible()
    game.ask(1, "POST", "/resignation")
    expect(page.locator("#result")).to_be_visible()
    page.reload()
    expect(page.locator("#result")).to_be_visible()


def test_a_form_puts_plain_words_beside_the_field_at_fault(visitor, server):
    page, name = visitor(on_phone=True), f"Ada-{secrets.token_hex(3)}"
    page.goto(f"{server.url}/login")
    page.get_by_label("Key", exact=True).fill("em_nothing")
    press(page, "Use the key")
    expect(page.locator(".field:has([name=key]) .refusal")).to_contain_text("That key does not work.")

    form = page.get_by_role("region", name="I am new here")
    form.get_by_label("Name").fill(f"{name} ")
    form.get_by_label("Password").fill("short")
    press(form, "Show")
    expect(form.get_by_label("Password")).to_have_attribute("type", "text")
    press(form, "Register")
    expect(form.locator(".field:has([name=password]) .refusal")).to_have_text("Use at least 8 characters.")
    assert_is_usable(page)
    form.get_by_label("Password").fill("long enough")
    press(form, "Register")
    page.get_by_role("link", name=name, exact=True).click()

    expect(page.get_by_role("region", name="Webhook")).to_contain_text("127.0.0.1")
    page.route("**/v1/me", lambda route: route.fulfill(json=route.fetch().json() | {"webhook_hosts": []}))
    page.reload()
    press(page, "Close the account")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("ratings.*name again"))
    expect(page.locator("[aria-label=Webhook]")).to_have_count(0)

    assert page.goto(f"{server.url}/no/such/page").status == 404
    expect(page.get_by_role("heading", name="Not found")).to_be_visible()


def test_a_page_shows_that_it_is_loading_and_needs_few_files(page, server):
    game, files = Scripted(server), []
    page.route("**/edition", lambda route: None)
    page.on("response", lambda reply: "/bundles/" in reply.url and files.append(reply))
    page.goto(game.url)
    expect(page.get_by_text("Loading…")).to_be_in_viewport()
    assert [reply.headers["content-encoding"] for reply in files] == ["gzip", "gzip"]
