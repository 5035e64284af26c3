"""Inviting and joining, and the tools of players and hosts."""

import re

from playwright.sync_api import expect

from tests.e2e.browser.games import Lobby, Scripted, finished_game, place
from tests.e2e.browser.looking import confirm, pick, press
from tests.support.table import Line


def test_friends_are_invited_by_a_link_and_the_host_arranges_the_seats(visitor, server):
    host, friend = visitor(), visitor(on_phone=True)
    host.goto(server.url)
    host.get_by_label("Your name").fill("Ash")
    press(host, "Create a game")
    expect(host.locator("#lobby li").first).to_contain_text("AshYou")
    invitation = host.get_by_label("Invite friends with this link", exact=True).input_value()
    assert re.fullmatch(rf"{server.url}/games/\w+#invite=\w+", invitation)
    expect(host).to_have_url(invitation)

    friend.goto(invitation)
    friend.get_by_label("Your name").fill("Ash")
    press(friend, "Take a seat")
    expect(host.locator("#lobby .player")).to_have_text(["Ash", "Ash (2)", "free seat"])
    press(host, "Free the seat of Ash (2)")
    expect(friend.get_by_role("heading", name="You no longer have this seat")).to_be_visible()

    friend.get_by_role("link", name="Watch the game").click()
    press(friend, "Take a seat")
    press(friend, "Leave")
    friend.get_by_label("Your name").fill("Briar")
    press(friend, "Take a seat")
    expect(host.locator("#lobby")).to_contain_text("Briar")
    press(host, "Add a bot")
    for page in (host, friend):
        expect(page.locator("#hand .cards .card")).to_have_count(5)

    press(host, "Menu")
    press(host, "Abort the game")
    press(host, "Abort")
    expect(friend.get_by_role("status")).to_have_text("The game ended with no winner")
    press(host, "Menu")
    press(host, "Delete the game")
    press(host, "Delete")
    expect(friend.get_by_role("heading", name="No such game")).to_be_visible()


def test_a_seat_opened_by_its_token_can_invite_to_a_private_game(visitor, server):
    lobby = Lobby(server, private=True, reaction_seconds=2, idle_seconds=1)
    seated, friend = visitor(), visitor()
    token = lobby.post("/seats", {"name": "Ash"}, lobby.created["host_token"]).json()["token"]
    seated.goto(f"{lobby.url}#token={token}")
    invitation = seated.get_by_label("Invite friends with this link", exact=True).input_value()
    assert token not in invitation
    friend.goto(invitation)
    expect(friend.locator("#lobby .warning")).to_have_text(
        ["The clock is very short: 2s to answer.", "The host may remove you after only 1s of waiting."]
    )


def test_a_move_is_taken_back(page, server):
    game = Scripted(server, takebacks=True).start_in("london", "rome")
    page.goto(game.link(0))
    pick(page, "pass")
    confirm(page)
    expect(page.locator("#question")).to_contain_text("1 action left")
    press(page, "Take back my move")
    expect(page.locator("#question")).to_contain_text("2 actions left")
    pick(page, "end-turn")
    confirm(page)
    expect(page.get_by_role("status")).to_contain_text("Seat 1 to play")


def test_other_devices_are_locked_out(page, server):
    game = Scripted(server)
    page.goto(game.link(0))
    press(page, "Menu")
    press(page, "Lock out other devices")
    with page.expect_event("load"):
        press(page, "Lock them out")
    expect(page.locator(".options")).to_be_visible()
    assert Line(server.url).send("GET", f"/v1/games/{game.id}/view", token=game.tokens[0]).status_code == 401


def test_standing_orders_are_given(page, server):
    setup = {"double_agents": [["ravachol", "irene-adler"], []]}
    game = Scripted(server, setup=setup, interrupts="orders")
    page.goto(game.link(0))
    press(page, "Standing orders")
    page.get_by_role("checkbox", name="Ravachol").check()
    page.get_by_label("Against").select_option("me")
    press(page, "Save")
    expect(page.locator("#toast")).to_have_text("Your orders are saved.")
    assert game.ask(0, "GET", "/orders").json() == {"interrupt_with": ["ravachol"], "against": "me"}


def test_the_host_replaces_one_absent_player_and_removes_another(visitor, server):
    game = Scripted(server, 3, idle_seconds=0.01).start_in("london", "rome", "paris")
    host, player = visitor(), visitor()
    host.goto(f"{game.url}#host={game.created['host_token']}")
    player.goto(game.link(0))
    expect(player.locator(".options")).to_be_visible()
    press(host, "Menu")
    press(host, "Replace Seat 0")
    press(host, "Replace")
    link = host.get_by_label("Secret link", exact=True).input_value()
    expect(player.get_by_role("heading", name="You no longer have this seat")).to_be_visible()
    player.goto(link)
    pick(player, "end-turn")
    confirm(player)

    host.reload()
    assert game.created["host_token"] not in host.url
    press(host, "Menu")
    press(host, "Remove Seat 1")
    press(host, "Remove")
    expect(player.get_by_role("article", name="Seat 1")).to_contain_text("Resigned")


def test_resigning_is_explained_when_the_winner_is_on_the_side_that_is_out(page, server):
    setup = {"identities": ["restorationist", "loyalist", "loyalist"]}
    game = Scripted(server, 3, setup, max_rounds=1).start_in("london", "rome", "paris")
    page.goto(game.link(0))
    press(page, "Menu")
    press(page, "Resign")
    press(page.get_by_role("dialog", name="Resign?"), "Resign")
    expect(page.locator("#question")).to_contain_text("You have resigned")
    game.turn(1, place("city:rome"))
    game.turn(2)
    verdict = " ".join(game.view(0).verdict)
    assert "resigned" in verdict
    expect(page.locator("#result > p")).to_have_text(verdict)
    expect(page.locator("#result .winner").first).not_to_contain_text("Eliminated")


def test_a_rematch_seats_both_players(visitor, server):
    game = finished_game(server)
    first, second = visitor(), visitor()
    first.goto(game.link(0))
    second.goto(game.link(1))
    press(first, "Rematch")
    press(second, "Join the rematch")
    for seat, page in enumerate((first, second)):
        expect(page.get_by_role("status")).to_contain_text("to choose a starting city")
        expect(page.locator("#hand h2")).to_have_text(f"Seat {seat}")
    assert first.url == second.url != game.url


def test_a_server_that_needs_the_operator_key_asks_for_it(page, start_server, redis_url):
    env = {"EMERALD_OPERATOR_KEY": "open-sesame-open-sesame"}
    server = start_server(redis_url, workers=1, env=env, args=["--no-worker"])
    page.goto(server.url)
    press(page, "Play now")
    page.locator("dialog input").fill("open-sesame-open-sesame")
    press(page, "Continue")
    expect(page.locator("#hand h2")).to_have_text("Guest")
    press(page, "Menu")
    expect(page.get_by_role("dialog")).to_contain_text("standard-v2")
