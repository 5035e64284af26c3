"""The system's Chromium, and pages that fail their test if they break or reach beyond this machine."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.waiting import PATIENCE

NAMES = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]

expect.set_options(timeout=PATIENCE * 1000)


# Not for the session: Playwright keeps an event loop running, which other tests should not inherit.
@pytest.fixture(scope="module")
def window():
    program = next(filter(None, map(shutil.which, NAMES)), None)
    assert program, f"Install Chromium: none of {NAMES} is on PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*OFFLINE, "--disable-gpu"])
        window = browser.new_context(viewport={"width": 1440, "height": 900})
        window.set_default_timeout(PATIENCE * 1000)
        window.new_page()  # Keeps the window open between tests: a new one costs far more than a tab.
        yield window


@pytest.fixture
def page(window):
    faults = []

    def on_console(message):
        # A refusal from the API is logged too, and some tests ask for one.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def on_request(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(request.url)

    page = window.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", on_console)
    page.on("request", on_request)
    yield page
    page.close()
    assert faults == []
