"""A game's page must open quickly on a phone."""

from playwright.sync_api import sync_playwright

from benchmarks.measuring import TURNS, Figure, alternate
from benchmarks.size_rows import serving
from tests.e2e.browser.conftest import PHONE
from tests.e2e.browser.games import crowded_game
from tests.e2e.browser.programs import OFFLINE, chromium

# 150 ms, 1.6 Mbit/s down and 750 kbit/s up, in milliseconds and bytes a second.
LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
FIGURES = """() => document.querySelector(".pin") && {
    board: performance.now() / 1000,
    paint: performance.getEntriesByName("first-contentful-paint")[0].startTime / 1000,
}"""


def page(folder):
    with serving(folder) as (server, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=OFFLINE)
        link = crowded_game(server).link(0)
        visits = alternate(TURNS, first=lambda turn: _first_visit(browser, link))["first"]
    yield Figure("A game's page shows its board, on a phone's link, s", [visit["board"] for visit in visits])
    yield Figure("Meanwhile: its sign of loading is painted, s", [visit["paint"] for visit in visits])


def _first_visit(browser, link):
    with browser.new_context(**PHONE) as context:
        tab = context.new_page()
        session = context.new_cdp_session(tab)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", LINK)
        tab.goto(link, wait_until="commit")
        return tab.wait_for_function(FIGURES).json_value()
