"""The system's Chromium, and pages that fail their test if they break or reach beyond this machine."""

import fcntl
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.e2e.browser.programs import FOLDER, OFFLINE, chromium
from tests.support.waiting import PATIENCE

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SKIP_INTRODUCTION = "if (location.host) localStorage.setItem('emerald:introduced', 'true')"

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def node_modules():
    """`make test` has installed them already. This is for pytest run by hand."""
    with (FOLDER / "package-lock.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (FOLDER / "node_modules").exists():
            subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit"], cwd=FOLDER, check=True)


# Not for the session: Playwright keeps an event loop running, which other tests should not inherit.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=OFFLINE)


@pytest.fixture(scope="module")
def profiles():
    """Browser profiles that tests take turns with. A page loads in half the time in a tab that has had it."""
    return {}


def new_profile(browser, on_phone, is_new):
    context = browser.new_context(**PHONE if on_phone else LAPTOP)
    context.set_default_timeout(PATIENCE * 1000)
    if not is_new:
        context.add_init_script(SKIP_INTRODUCTION)
    context.new_page()
    return context


def wipe(context, origins):
    first, *tabs = context.pages
    for tab in tabs:
        tab.close()
    first.unroute_all(behavior="ignoreErrors")
    first.evaluate("location.host && sessionStorage.clear()")
    first.goto("about:blank")
    session = context.new_cdp_session(first)
    for origin in origins:
        session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"})
    session.detach()
    context.clear_cookies()


@pytest.fixture
def visitor(browser, profiles):
    """Gives a tab that shares no storage with the others, and that later tests will use again.

    `page.context.new_page()` is a second tab. Use one for an init script, which cannot be taken off.
    """
    faults, origins, taken = [], set(), []

    def on_console(message):
        # A refusal from the API is logged too, and some tests ask for one.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def on_request(request):
        address = urlsplit(request.url)
        if address.hostname == "127.0.0.1":
            origins.add(f"http://{address.netloc}")
        elif address.hostname:
            faults.append(request.url)

    def on_error(report):
        faults.append(report.error.stack)

    listeners = {"weberror": on_error, "console": on_console, "request": on_request}

    def arrive(*, on_phone=False, is_new=False):
        alike = profiles.setdefault((on_phone, is_new), [])
        if all(context in taken for context in alike):
            alike.append(new_profile(browser, on_phone, is_new))
        context = next(context for context in alike if context not in taken)
        taken.append(context)
        for event, listener in listeners.items():
            context.on(event, listener)
        context.pages[0].set_viewport_size((PHONE if on_phone else LAPTOP)["viewport"])
        return context.pages[0]

    yield arrive
    for context in taken:
        for event, listener in listeners.items():
            context.remove_listener(event, listener)
        wipe(context, origins)
    assert faults == []


@pytest.fixture
def page(visitor):
    return visitor()
