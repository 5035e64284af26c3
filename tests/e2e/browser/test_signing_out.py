import secrets

from playwright.sync_api import expect

from tests.e2e.browser.looking import press
from tests.support.accounts import Member
from tests.support.table import Line

PASSWORD = "correct horse"


def test_signing_out_holds_in_every_tab_and_spares_a_pasted_key(visitor, server):
    ada, page = Member(Line(server.url), password=PASSWORD), visitor()
    game = ada.create(private=True, bots=["random"])
    page.goto(f"{server.url}/account")
    page.get_by_role("region", name="I have a key").get_by_label("Key").fill(ada.key)
    press(page, "Use the key")
    expect(page.get_by_role("link", name=ada.name)).to_be_visible()
    table = page.context.new_page()
    table.goto(f"{server.url}/games/{game}")
    press(table, f"Take a seat as {ada.name}")
    expect(table.locator("#hand h2")).to_have_text(ada.name)

    page.goto(f"{server.url}/account")
    press(page, "Sign out")
    expect(table.get_by_role("main")).to_contain_text("private")
    page.goto(f"{server.url}/games/{game}")
    expect(page.get_by_role("main")).to_contain_text("private")
    assert ada.view(game)["you"]


def test_a_weighty_step_asks_for_the_password(page, server):
    ada = Member(Line(server.url), password=PASSWORD)
    page.goto(f"{server.url}/account")
    form = page.get_by_role("region", name="I have an account")
    form.get_by_label("Name").fill(ada.name)
    form.get_by_label("Password", exact=True).fill(PASSWORD)
    press(form, "Sign in")
    expect(page.get_by_role("link", name=ada.name)).to_be_visible()
    page.goto(f"{server.url}/account")
    page.get_by_label("New password").fill(secrets.token_hex())
    press(page, "Set the password")
    page.get_by_label("Current password").fill(PASSWORD)
    press(page, "Go on")
    expect(page.locator("[data-key]")).to_have_count(1)
    assert ada.send("GET", "/v1/me").status_code == 401
