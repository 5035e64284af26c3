"""The page while a game goes on, and who may see what."""

import re

import pytest
import redis
from playwright.sync_api import expect

from emerald_service.store.keys import game_keys
from tests.e2e.browser.games import Lobby, Scripted, place
from tests.e2e.browser.looking import city, labels, scrolls_sideways

MARKUP = "<img src=x onerror=f()>"


def test_moves_and_talk_arrive_without_taking_the_focus(page, server):
    game = Scripted(server, turn_seconds=7000).start_in("london", "rome")
    page = page.context.new_page()
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3600e3 }")  # An hour fast.
    page.goto(game.url)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"1h 5\dm"))
    head = city(page, "Paris").locator(".city-head")
    head.focus()

    game.turn(0, place("city:paris"))
    expect(page.get_by_role("status")).to_have_text("Seat 1 to play, 2 actions left")
    assert labels(city(page, "Paris").locator(".cubes")) == ["1 cube of Seat 0"]
    expect(page.locator("#log p", has_text="Seat 0 placed 1 cube on Paris")).to_be_in_viewport()
    expect(head).to_be_focused()
    expect(page.get_by_role("tooltip")).to_contain_text("Seat 0 1 cube")

    game.ask(1, "POST", "/messages", {"text": "Paris again?"})
    expect(page.locator("#talk p")).to_have_text(["Seat 1 Paris again?"])


def test_the_focus_stays_on_a_card_when_those_before_it_go(page, server):
    setup = {"decks": [["contacts", "informant", "purse", "revolver", "obstruction"], None]}
    game = Scripted(server, setup=setup).start_in("london", "rome")
    page.goto(game.link(0))
    purse = page.locator("#hand .card", has_text="Purse")
    purse.focus()
    game.play_listed(0, "place-influence", target="city:paris", cubes=2)
    expect(page.locator("#hand .cards .card")).to_have_count(4)
    expect(purse).to_be_focused()


def test_the_log_follows_a_restore_from_backup(page, server, redis_url):
    game = Scripted(server).start_in("london", "rome")
    with redis.Redis.from_url(redis_url) as store:
        backup = {key: store.dump(key) for key in game_keys(game.id)}
        game.play_listed(0, "place-influence", target="city:paris", cubes=1)
        page.goto(game.url)
        expect(page.locator("#log")).to_contain_text("on Paris")
        for key, value in backup.items():
            store.restore(key, 600_000, value, replace=True)
    game.turn(0, place("city:cairo"))
    expect(page.locator("#log")).to_contain_text("on Cairo")
    expect(page.locator("#log")).not_to_contain_text("on Paris")


def test_many_tabs_leave_connections_for_another_page(page, server):
    games = [Scripted(server).start_in("london", "rome") for _ in range(3)]
    held = set()
    page.context.on("request", lambda request: "wait=25" in request.url and held.add(request))
    for ending in ("requestfinished", "requestfailed"):
        page.context.on(ending, lambda request: held.discard(request))
    tabs = {(game, seat): page.context.new_page() for game in games for seat in (0, 1)}
    for (game, seat), tab in tabs.items():
        tab.goto(game.link(seat))
        expect(tab.locator("#hand h2")).to_have_text(f"Seat {seat}")

    page.goto(server.url)
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    assert 1 <= len(held) <= 4
    games[-1].turn(0)
    expect(tabs[games[-1], 1]).to_have_title(re.compile("^Your move"))
    tabs[games[0], 0].reload()
    expect(tabs[games[0], 0].locator("#hand h2")).to_have_text("Seat 0")


def test_each_link_opens_only_what_it_should(page, server):
    setup = {"identities": ["loyalist", "restorationist"], "decks": [["purse"] * 5, ["revolver"] * 5]}
    game = Scripted(server, setup=setup, private=True)
    invite, token = game.created["invite"], game.tokens[0]
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    page.goto(game.url)
    expect(page.get_by_role("heading", name="This game is private")).to_be_visible()
    page.goto(f"{game.url}#token=切%0Aoff")
    expect(page.get_by_role("heading", name="This link does not open the game")).to_be_visible()

    page.goto(f"{game.url}#invite={invite}")
    expect(city(page, "London")).to_be_visible()
    expect(page.locator("#game")).not_to_contain_text(re.compile("Loyalist|Restorationist|Purse"))

    page.goto(f"{game.url}#token={token}")
    expect(page.locator("#hand .cards .name")).to_have_text(["Purse"] * 5)
    expect(page.locator("#hand span.tag")).to_have_text("Loyalist")
    expect(page.locator("#game")).not_to_contain_text(re.compile("Restorationist|Revolver"))
    expect(page).to_have_title(re.compile("^Your move"))
    assert token not in page.url
    assert [url for url in asked if invite in url or token in url] == []


@pytest.mark.parametrize("private", [True, False])
def test_a_link_may_end_in_a_bare_secret(page, server, private):
    game = Scripted(server, setup={"identities": ["loyalist", None]}, private=private)
    page.goto(f"{game.url}#wrong")
    expect(page.get_by_role("heading", name="This link does not open the game")).to_be_visible()
    page.goto(f"{game.url}#{game.created.get('invite', '')}")
    expect(city(page, "London")).to_be_visible()
    page.goto(f"{game.url}#{game.tokens[0]}")
    expect(page.locator("#hand span.tag")).to_have_text("Loyalist")
    assert game.tokens[0] not in page.url


def test_a_game_that_goes_or_never_was_says_so(page, server):
    lobby = Lobby(server)
    page.goto(lobby.url)
    expect(page.locator("#lobby")).to_be_visible()
    lobby.line.ask("DELETE", lobby.path, token=lobby.created["host_token"])
    expect(page.get_by_role("heading", name="No such game")).to_be_visible()
    expect(page.locator("#lobby")).to_be_hidden()

    page.goto(f"{server.url}/games/never/")
    expect(page.get_by_role("heading", name="No such game")).to_be_visible()


def test_what_players_write_stays_text_from_the_list_to_the_final_count(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    lobby = Lobby(server, name=MARKUP)
    winner, loser = lobby.join(MARKUP), lobby.join("W" * 24)
    lobby.post("/messages", {"text": MARKUP + "w" * 200}, winner)

    policy = page.goto(f"{server.url}/games?status=playing").headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    expect(page.locator(".games li").first.locator(".player")).to_have_text([MARKUP, "W" * 24])
    assert not scrolls_sideways(page)
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("#title")).to_have_text(MARKUP)
    expect(page.locator("#talk .said")).to_have_text(MARKUP + "w" * 200)

    lobby.post("/resignation", token=loser)
    expect(page.locator("#caption")).to_contain_text(f"{MARKUP} won")
    expect(page.locator("#result .winner th")).to_have_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)
    assert not scrolls_sideways(page)


def test_the_list_leads_to_older_games_and_leaves_out_private_ones(page, server):
    for number in range(21):
        Lobby(server, name=f"Listed {number}")
    Lobby(server, name="Unlisted", private=True)
    page.goto(f"{server.url}/games")
    page.get_by_role("link", name="Open").click()
    expect(page.locator(".games h3")).to_have_text([f"Listed {number}" for number in range(20, 0, -1)])
    page.get_by_role("link", name="Older games").click()
    expect(page.locator(".games h3").first).to_have_text("Listed 0")


def test_a_browser_may_keep_the_scripts_that_a_page_names_and_no_others(page, server):
    [script] = re.findall(r'<script type="module" src="(.*?)"', page.request.get(server.url).text())
    of_another_version = re.sub(r"/v/\w+/", "/v/0/", script)
    replies = [page.request.get(server.url + path) for path in (script, of_another_version, "/")]
    assert [(reply.status, reply.headers["cache-control"]) for reply in replies] == [
        (200, "public, max-age=31536000"),
        (200, "no-cache"),
        (200, "no-cache"),
    ]
