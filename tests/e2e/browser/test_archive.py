"""Finding one's games, taking them away and bringing them back."""

import json
import secrets

import pytest
from playwright.sync_api import expect

from emerald_engine.record import load_record, verify
from tests.e2e.browser.games import Scripted
from tests.e2e.browser.looking import assert_is_usable, press
from tests.e2e.browser.test_site import signed_in
from tests.support.accounts import Member
from tests.support.release_1_1 import FOLDER

pytestmark = pytest.mark.usefixtures("node_modules")


def downloaded(page, button):
    with page.expect_download() as saving:
        press(page, button)
    return saving.value.path().read_bytes()


def test_a_guests_seat_outlives_the_browsers_storage_and_joins_their_new_account(page, server):
    game = Scripted(server, private=True)
    with page.expect_response(lambda reply: reply.request.method == "PUT"):
        page.goto(game.link(0))
    expect(page.locator("#hand")).to_be_visible()
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.goto(server.url)
    expect(page.locator("#awaiting li")).to_contain_text(["Against Seat 1Your move"])

    name = f"Guest-{secrets.token_hex(3)}"
    page.goto(f"{server.url}/account")
    fields = page.get_by_role("region", name="I am new here")
    fields.get_by_label("Name").fill(name)
    fields.get_by_label("Password").fill("correct horse")
    press(fields, "Register")
    expect(page.get_by_role("link", name=name)).to_be_visible()
    assert [seat["account"] for seat in game.ask(1, "GET", "").json()["seats"]] == [name, None]


def test_home_and_the_profile_page_through_every_game_and_the_owner_downloads_them(visitor, server):
    page, stranger = visitor(), visitor(on_phone=True)
    me = signed_in(page, server)
    rival = Member(me.line)
    for number in range(7):
        (rival if number else me).resign(me.start(rival, private=number > 1, reserved=[rival.name]))
    page.reload()
    expect(page.locator("#inbox li")).to_have_count(5)
    press(page, "Older games")
    expect(page.locator("#inbox li h3")).to_have_text([f"Against {rival.name}"] * 7)
    expect(page.locator("#inbox li").last).to_contain_text("You lost")
    assert_is_usable(page)

    page.goto(f"{server.url}/players/{me.name}")
    expect(page.locator("#played li")).to_have_count(7)
    assert len(downloaded(page, "Download all the games").splitlines()) == 7
    stranger.goto(page.url)
    expect(stranger.locator("#played li")).to_contain_text(["Won", "Lost"])
    expect(stranger.get_by_role("group", name="Results")).to_contain_text("2 players")
    assert_is_usable(stranger)


def test_a_record_from_a_file_is_replayed_as_text_and_downloaded_again(page, server, tmp_path):
    record = json.loads((FOLDER / "engine/taken-back.record.json").read_bytes())
    record["options"]["names"][0] = "<img src=x>"
    page.goto(server.url)
    for text in ("not a record", json.dumps(record | {"seed": "another"}), json.dumps(record, indent=1)):
        (file := tmp_path / "game.json").write_text(text, encoding="utf-8-sig")
        page.get_by_label("A record or an export").set_input_files(file)
        press(page, "Open the replay")
        if "\n" not in text:
            expect(page.locator("#toast" if "{" in text else ".refusal")).to_contain_text(
                "altered" if "{" in text else "damaged"
            )
    expect(page.locator("#title")).to_have_text("<img src=x>, Bob, Cy")
    assert verify(load_record(downloaded(page, "Download"))).seed == "taken-back"
