"""Making moves on the page."""

import re

from playwright.sync_api import expect

from tests.e2e.browser.games import Scripted, claim, place
from tests.e2e.browser.looking import city, confirm, pick, press

MIXED = ["contacts", "informant", "purse", "revolver", "obstruction"]


def mixed_game(server, **options):
    setup = {"decks": [MIXED * 2, MIXED * 2], "stacks": {"paris": ["bankers", "dynamite"]}}
    return Scripted(server, setup=setup, **options).start_in("london", "rome")


def test_a_move_is_built_on_the_board_and_in_the_hand(page, server):
    game = mixed_game(server)
    page.goto(game.link(0))
    pick(page, "place-influence")
    expect(page.locator(".city-head.pickable")).to_have_count(12)
    expect(page.locator("#hand .pickable")).to_have_count(0)
    city(page, "Berlin").locator(".city-head").click()
    expect(page.locator(".city-head.chosen")).to_contain_text("Berlin")
    press(page, "Back")
    city(page, "Paris").locator(".card").click()
    pick(page, "cubes:1")
    page.locator("#hand .card.pickable", has_text="Revolver").click()

    expect(page.locator("#question")).to_have_text(re.compile("Place 1 cube on Bankers.*paying Revolver"))
    expect(page.locator("#hand .chosen")).to_contain_text(["Revolver"])
    assert game.told("influence-placed") == []
    confirm(page)
    expect(page.get_by_role("status")).to_contain_text("1 action left")
    [placed] = game.told("influence-placed")
    assert "Bankers" in placed and "paying Revolver" in placed


def test_a_city_offers_what_can_be_done_there_and_the_score_is_previewed(page, server):
    game = mixed_game(server)
    game.turn(0, place("city:paris"))
    page.goto(game.link(0))
    expect(page.locator("#question")).to_have_text("Waiting for the others")
    expect(page).not_to_have_title(re.compile("Your move"))
    game.turn(1, place("city:cairo"), place("city:berlin"))
    expect(page).to_have_title(re.compile("^Your move"))
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", "/watch/your-move.svg")
    expect(page.locator(".city.stirred .city-head b")).to_have_text(["Berlin", "Cairo"])
    press(page, "Since your last move (2)")
    expect(page.locator("dialog .story p")).to_contain_text(["on Cairo", "on Berlin"])
    press(page, "Close")

    city(page, "Paris").locator(".city-head").click()
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^Claim.* Paris")).click()
    expect(page.locator("#consequences")).to_contain_text("from 0 to 6")
    confirm(page)
    expect(page.locator("#log")).to_contain_text("claimed Paris")
    expect(page.locator("#recap")).to_be_empty()


def test_a_move_is_made_by_keyboard_alone(page, server):
    game = Scripted(server)
    page.goto(game.link(0))
    question = page.locator("#question")
    for keys in (
        ["Tab", "Tab", "Enter"],
        ["Escape"],
        ["Tab", "Enter"],
        ["Enter"],
    ):
        expect(question).to_be_focused()
        asked = question.text_content()
        for key in keys:
            page.keyboard.press(key)
        expect(question).not_to_have_text(asked)
    expect(page.locator("#log")).to_contain_text("London")


def test_a_move_that_ends_the_game_asks_twice(page, server):
    setup = {"identities": ["restorationist", "loyalist"]}
    game = Scripted(server, setup=setup, max_rounds=1).start_in("london", "rome")
    game.turn(0)
    page.goto(game.link(1))
    pick(page, "end-turn")
    expect(page.locator("#consequences")).to_contain_text("This ends the game")
    press(page, "Confirm")
    press(page.get_by_role("dialog", name="This move ends the game."), "Cancel")
    expect(page.locator("dialog")).to_have_count(0)
    assert game.view(0).result is None
    press(page, "Confirm")
    press(page, "Make the move")
    expect(page.get_by_role("heading", name="Final count")).to_be_visible()
    expect(page.locator("#result > p")).to_contain_text("a tie between the sides")


def game_with_holmes(server, token):
    """Seat 0 has just gained Holmes in Rome, and can assassinate the royalty there. Seat 1 has this token."""
    setup = {
        "identities": ["restorationist", "loyalist"],
        "decks": [["contacts", "hired-assassin", "dynamite", *["purse"] * 11], None],
        "stacks": {"rome": ["sherlock-holmes", "bankers"]},
        "double_agents": [[], [token]],
    }
    game = Scripted(server, setup=setup).start_in("rome", "london")
    game.turn(0, place("stack:rome", 2))
    game.turn(1)
    game.play_listed(0, "claim", target="stack:rome")
    return game


def test_an_interrupt_is_answered_and_an_agent_kept(visitor, server):
    game = game_with_holmes(server, "sherlock-holmes")
    attacker, defender = visitor(), visitor(on_phone=True)
    attacker.goto(game.link(0))
    defender.goto(game.link(1))
    pick(attacker, "assassinate-royalty")
    expect(attacker.locator("#consequences")).to_contain_text(re.compile("sanity|Mad"))
    confirm(attacker)

    defender.locator("#hand .slip.pickable", has_text="Sherlock Holmes").tap()
    confirm(defender)
    pick(attacker, "reveal-identity")
    confirm(attacker)
    assert len(game.told("agent-kept")) == len(game.told("royalty-assassinated")) == 1


def test_a_prompt_with_one_answer_takes_one_press(page, server):
    game = game_with_holmes(server, "ravachol")
    game.play_listed(0, "assassinate-royalty")
    page.goto(game.link(1))
    expect(page.locator("#question")).to_have_text(game.view(1).prompt.text)
    press(page, "Let the attempt go on")
    expect(page.locator("#log")).to_contain_text("assassinated")


def test_a_claim_says_what_its_card_does_and_a_side_is_changed(visitor, server):
    setup = {
        "identities": ["loyalist", "loyalist"],
        "decks": [["contacts"] * 20] * 2,
        "stacks": {"paris": ["cthulhu", "bankers"]},
        "effects": ["turncoat"],
    }
    game = Scripted(server, setup=setup, edition="standard-v2").start_in("london", "rome")
    game.turn(0, place("stack:paris"), place("effect:turncoat"))
    game.turn(1)
    page = visitor(on_phone=True)
    page.goto(game.link(0))
    pick(page, "claim")
    page.locator(".pin.pickable").tap()
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^Choose Cthulhu")).tap()
    expect(page.locator("#consequences")).to_contain_text(re.compile("Cthulhu: .*destroy"))
    confirm(page)
    expect(city(page, "Paris")).to_contain_text("Destroyed")

    game.turn(0)
    game.turn(1)
    game.play_listed(0, "claim", target="effect:turncoat")
    expect(page.get_by_role("status")).to_have_text("Seat 0 to decide whether to change sides")
    press(page, "Become a Restorationist")
    confirm(page)
    expect(page.locator("#hand span.tag")).to_have_text("Restorationist")


def test_tokens_are_kept_and_zombies_placed_and_set_on_an_agent(page, server):
    setup = {
        "decks": [["pinkerton-agents", "zombies", "zombies", "zombies", "zombies"], ["contacts"] * 20],
        "identities": ["loyalist", "loyalist"],
    }
    game = Scripted(server, setup=setup).start_in("london", "rome")
    game.play_listed(0, "play-card", card="pinkerton-agents")
    page.goto(game.link(0))
    for _ in range(2):
        page.locator("#hand .slip.pickable").first.click()
        confirm(page)
    pick(page, "play-card")
    confirm(page)
    city(page, "Rome").locator(".city-head.pickable").click()
    confirm(page)
    pick(page, "decline")
    confirm(page)
    assert len(game.told("token-kept")) == 2

    game.turn(1, place("city:rome"))
    game.turn(0)
    game.turn(1, claim("city:rome"))
    game.play_listed(0, "play-card", card="zombies")
    city(page, "Rome").locator(".agent.pickable").click()
    expect(page.locator("#consequences li", has_text="the game")).to_have_text(
        [re.compile("^This ends the game if")]
    )
    press(page, "Confirm")
    press(page.get_by_role("dialog", name="This move may end the game."), "Make the move")
    expect(page.locator("#log")).to_contain_text("revealed")


def test_madness_is_answered(page, server):
    setup = {
        "identities": ["loyalist", "loyalist"],
        "decks": [["contacts"] * 30, None],
        "stacks": {"paris": ["irene-adler", "shoggoth", "vampires", "zombies", "cthulhu", "bankers"]},
        "sanity": ["mad"] * 5,
    }
    game = Scripted(server, setup=setup).start_in("london", "rome")
    game.turn(0, place("stack:paris"))
    for _ in range(4):
        game.turn(1)
        game.turn(0, claim("stack:paris"), place("stack:paris"))
    game.turn(1)
    assert game.play_listed(0, "claim", target="stack:paris").prompt.kind == "madness"
    page.goto(game.link(0))
    city(page, "Paris").locator(".agent.pickable").click()
    confirm(page)
    assert "Irene Adler" in game.told("agent-lost")[0]


def test_a_first_game_teaches_itself(visitor, server):
    game = Scripted(server, setup={"identities": ["loyalist", None]})
    page = visitor(is_new=True)
    page.goto(game.link(0))
    expect(page.get_by_role("dialog", name="How to play")).to_contain_text("You are secretly a Loyalist")
    expect(page.get_by_role("dialog")).to_contain_text("vampires, zombies, sacrifices")
    press(page, "Begin")
    expect(page.locator("#tip")).to_contain_text("Choose a city for your main agent")
    pick(page, "city:paris")
    confirm(page)
    game.play_listed(1, "place-main-agent", city="rome")
    expect(page.locator("#tip")).to_contain_text("Start with this.")
    page.locator('.options [value="place-influence"]').hover()
    expect(page.get_by_role("tooltip")).to_contain_text("For each cube symbol that you play")
    press(page, "No more tips")
    page.reload()
    expect(page.locator(".options")).to_be_visible()
    expect(page.locator("#tip, dialog")).to_have_text([""])


def test_a_notification_comes_if_it_was_asked_for(page, server):
    game = mixed_game(server)
    page = page.context.new_page()
    page.add_init_script("""
        document.hasFocus = () => false;
        window.notified = [];
        window.Notification = class extends EventTarget {
            static permission = "granted";
            static requestPermission = async () => "granted";
            constructor(title) { super(); notified.push(title); }
            close() {}
        };""")
    page.goto(game.link(1))
    press(page, "Menu")
    press(page, "Notify me when it is my move")
    expect(page.locator("#toast")).to_contain_text("You will be notified")
    game.turn(0)
    game.play_listed(1, "pass")
    expect(page.get_by_role("status")).to_have_text("Seat 1 to play, 1 action left")
    assert page.evaluate("notified") == ["Your move"]
