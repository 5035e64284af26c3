"""A game's page must open quickly on a phone."""

from playwright.sync_api import sync_playwright

from benchmarks.measuring import TURNS, Figure, alternate
from benchmarks.size_rows import serving
from tests.e2e.browser.conftest import PHONE
from tests.e2e.browser.games import crowded_game
from tests.e2e.browser.programs import OFFLINE, chromium

# 150 ms, 1.6 Mbit/s down and 750 kbit/s up, in milliseconds and bytes a second.
LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
FIGURES = """() => {
    const files = ["navigation", "resource"].flatMap(type => performance.getEntriesByType(type));
    return document.querySelector(".pin") && {
        board: performance.now() / 1000,
        paint: performance.getEntriesByName("first-contentful-paint")[0].startTime / 1000,
        requests: files.length,
        size: files.reduce((sum, file) => sum + file.transferSize, 0) / 1000,
    };
}"""


def page(folder):
    with serving(folder) as (server, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=OFFLINE)
        link = crowded_game(server).link(0)
        visits = alternate(TURNS, first=lambda turn: _first_visit(browser, link))["first"]
    for name, work, target in [
        ("board", "A game's page shows its board, on a phone's link, s", "<= 2"),
        ("paint", "Meanwhile: its sign of loading is painted, s", ""),
        ("requests", "Meanwhile: requests", ""),
        ("size", "Meanwhile: KB received", ""),
    ]:
        yield Figure(work, [visit[name] for visit in visits], target=target)


def _first_visit(browser, link):
    with browser.new_context(**PHONE) as context:
        tab = context.new_page()
        session = context.new_cdp_session(tab)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", LINK)
        tab.goto(link, wait_until="commit")
        return tab.wait_for_function(FIGURES).json_value()
