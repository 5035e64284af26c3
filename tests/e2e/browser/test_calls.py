"""Whatever page is open, a player hears of a game that awaits them, and of what the queue has done."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.games import Scripted, finished_game
from tests.e2e.browser.looking import assert_is_usable, press, signed_in
from tests.support.accounts import Member
from tests.support.table import Line
from tests.support.tournaments import Event
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("node_modules")
CLOCK = r"\d+:\d\d"


def test_a_guest_is_called_from_another_game_with_the_clock(visitor, server):
    page, game = visitor(on_phone=True), Scripted(server, name="Tuesday club", turn_seconds=600)
    page.goto(game.link(0))
    expect(page).to_have_title(re.compile(f"^Your move · {CLOCK} · Tuesday club$"))
    page.goto(finished_game(server).url)
    expect(page.locator("#calls")).to_have_text(re.compile(f"^Your move: Tuesday club{CLOCK}$"))
    expect(page).to_have_title(re.compile(f"^Your move · {CLOCK} · "))
    assert_is_usable(page)
    game.start_in("paris")
    expect(page.locator("#calls")).to_be_empty()
    expect(page).not_to_have_title(re.compile("Your move"))


# The other game answers last, and no timer runs out. It notes what the strip said at the first drawing.
SLOW_OTHER_GAME = """other => {
  const [ask, later] = [fetch, setTimeout];
  window.setTimeout = () => 0;
  window.fetch = async (path, options) => {
    if (path.includes(other)) await new Promise((resolve) => later(resolve, 500));
    return ask(path, options);
  };
  new MutationObserver(() => {
    const isDrawn = document.querySelector("#game[data-status], #page .prose");
    if (isDrawn) window.firstStrip ??= document.getElementById("calls").textContent;
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""


def test_the_strip_is_there_before_the_page_so_that_nothing_moves_under_a_finger(page, server):
    waiting = Scripted(server, name="Tuesday club")
    page.goto(waiting.link(0))
    expect(page.locator("#question")).to_be_visible()
    tab = page.context.new_page()
    tab.add_init_script(f"({SLOW_OTHER_GAME})('{waiting.created['id']}')")
    for address, part in [(Scripted(server).link(1), "#map"), (f"{server.url}/rules", ".prose")]:
        tab.goto(address)
        expect(tab.locator(part)).to_be_visible()
        assert tab.evaluate("firstStrip") == "Your move: Tuesday club"


def test_another_game_that_never_answers_does_not_keep_this_one_from_showing(page, server):
    silent = Scripted(server)
    page.goto(silent.link(0))
    expect(page.locator("#question")).to_be_visible()
    page.route(f"**/v1/games/{silent.created['id']}", lambda route: None)
    page.goto(Scripted(server).link(1))
    expect(page.locator("#map")).to_be_visible()


def test_a_tournaments_next_round_calls_from_the_last_result(page, server):
    me, event = signed_in(page, server), Event(Line(server.url), 0, rounds=2)
    me.ask("POST", f"{event.path}/entrants", {})
    event.organiser.ask("POST", f"{event.path}/entrants", {"bot": "random"})
    event.start()
    [first] = wait_until(me.games, "the first round")
    page.goto(f"{server.url}/games/{first}")
    expect(page.locator("#players")).to_contain_text("Wiggins")
    me.resign(first)
    page.get_by_role("link", name="Your move: Cup, round 2").click()
    expect(page.locator("#title")).to_have_text("Cup, round 2")


def test_a_phone_is_not_offered_notifications(page, server):
    tab = page.context.new_page()
    tab.add_init_script("Object.defineProperty(navigator, 'userAgent', {value: 'Android 13; Mobile'})")
    tab.goto(Scripted(server).link(0))
    press(tab, "Menu")
    expect(tab.get_by_role("button", name="Resign")).to_be_visible()
    expect(tab.get_by_role("button", name="Notify")).to_have_count(0)


def start_looking(page, server, seconds):
    """On a clock that no other test asks for, so that nobody else is matched."""
    me = signed_in(page, server)
    page.locator("#queue").get_by_label("Clock").select_option(str(seconds))
    press(page, "Find a game")
    expect(page.get_by_role("button", name="Stop looking")).to_be_visible()
    return me, lambda: Member(me.line).ask("POST", "/v1/queue", {"players": 2, "turn_seconds": seconds})


def test_a_match_is_announced_on_the_rules(page, server):
    me, a_rival_comes = start_looking(page, server, 86_400)
    page.get_by_role("link", name="Rules").click()
    expect(page.locator("#calls")).to_contain_text("Looking for a rated game")
    a_rival_comes()
    page.get_by_role("link", name="A rated game has been found").click()
    page.wait_for_url(f"**/games/{me.games()[0]}")
    expect(page.locator("#hand .cards")).to_be_visible()
    expect(page.locator("#calls")).to_be_empty()


def test_a_lost_place_and_a_match_made_while_stopping_are_said(page, server):
    me, a_rival_comes = start_looking(page, server, 259_200)
    me.ask("DELETE", "/v1/queue")
    expect(page.locator("#calls")).to_contain_text("You lost your place")

    def be_too_late(route):
        if route.request.method == "DELETE":
            a_rival_comes()
            wait_until(me.games, "the match")
        route.continue_()

    page.route("**/v1/queue", be_too_late)
    page.locator("#queue").get_by_label("Clock").select_option("259200")
    press(page, "Find a game")
    press(page, "Stop looking")
    expect(page.locator("#calls")).to_contain_text("found just as you stopped looking")
