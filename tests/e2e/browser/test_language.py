"""A language needs only a catalogue: Babel finds the sentences, and the pages show their translations."""

import re
import shutil
from importlib.resources import files

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from flask import Flask
from playwright.sync_api import expect

from emerald_engine.words import language
from emerald_service import web
from emerald_service.web.page_language import messages_for_scripts
from tests.e2e.browser.games import Scripted
from tests.e2e.browser.looking import city, scrolls_sideways

SCRIPTS = sorted((files("emerald_service") / "web/static/js").rglob("*.js"))
CALL = re.compile(r'\b(?:_|ngettext|pgettext)\(\s*"')


def test_babel_finds_every_sentence_of_the_scripts():
    found = {path: len(extract_from_file("javascript", path)) for path in SCRIPTS}
    assert found == {path: len(CALL.findall(path.read_text(encoding="utf-8"))) for path in SCRIPTS}
    assert sum(found.values()) > 300


@pytest.fixture
def page_in_polish(tmp_path, monkeypatch):
    """The game's page, from a catalogue whose language has three plural forms."""
    catalogue = Catalog("pl")
    catalogue.add("Menu", "Spis </script>")
    catalogue.add("Round {round}", "{round}. runda")
    catalogue.add(("{count} token", "{count} tokens"), ("{count} żeton", "{count} żetony", "{count} żetonów"))
    (tmp_path / "pl/LC_MESSAGES").mkdir(parents=True)
    with (tmp_path / f"pl/LC_MESSAGES/{language.DOMAIN}.mo").open("wb") as file:
        write_mo(file, catalogue)
    # With the real catalogues beside it, since whichever is read here stays cached for later tests.
    shutil.copytree(language.LOCALE_DIR, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(language, "LOCALE_DIR", tmp_path)
    language.languages.cache_clear()
    app = Flask(__name__)
    app.register_blueprint(web.blueprint)
    with app.test_request_context(), language.language("pl"):
        html = web.game_page("any").get_data()
    language.languages.cache_clear()
    return html


def test_the_page_follows_its_catalogue(page, server, page_in_polish):
    game = Scripted(server, max_rounds=9)
    page.route(game.url, lambda route: route.fulfill(response=route.fetch(), body=page_in_polish))
    page.goto(game.url)
    expect(page.locator("#menu")).to_have_text("Spis </script>")
    expect(page.locator("#round")).to_contain_text("1. runda")
    expect(page.locator("#players")).to_contain_text("4 żetony")


def test_the_page_holds_every_message_of_the_scripts_and_little_else():
    sent = messages_for_scripts("zh-Hant")
    with language.language("zh-Hant"):
        known = language.messages()
    used = {
        "\x04".join(filter(None, [context, text if isinstance(text, str) else text[0]]))
        for path in SCRIPTS
        for _, text, _, context in extract_from_file("javascript", path)
    }
    assert used & set(known) <= set(sent)
    assert len(sent) < len(known) / 2


def test_the_switch_changes_the_language_and_keeps_the_seat(visitor, server):
    game, page = Scripted(server).start_in("paris", "rome"), visitor(on_phone=True)
    page.goto(game.link(0))
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="繁體中文").click()
    expect(city(page, "君士坦丁堡")).to_be_visible()
    expect(page.locator("#choices")).to_contain_text("放置")
    assert set(re.findall("[A-Za-z][a-z]+", page.locator("body").text_content())) <= {
        "Seat",
        "Java",
        "Script",
    }
    assert not scrolls_sideways(page)

    page.goto(f"{server.url}/rules")
    expect(page.get_by_role("heading", name="4. 宣告")).to_be_visible()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", name="4. Claiming")).to_be_visible()
