"""Finding and pressing things on the page, and measuring what a reader would see."""

from itertools import combinations

from playwright.sync_api import expect

from tests.e2e.browser.programs import FOLDER
from tests.support.accounts import Member
from tests.support.table import Line

SMALL_SCREENS = [(320, 568), (740, 360)]
USEFUL_BOARD = 160  # in pixels: two of the small map's three rows of cities


def city(page, name):
    return page.locator("#map").get_by_role("region", name=name, exact=True)


def labels(locator):
    """What a screen reader says for each of these elements."""
    return locator.evaluate_all("nodes => nodes.map(node => node.ariaLabel)")


def overlaps(page, selector):
    """The pairs of these elements that cover one another."""
    boxes = page.locator(selector).evaluate_all(
        "nodes => nodes.map(node => ({...node.getBoundingClientRect().toJSON(), text: node.textContent}))"
    )
    return [
        (a["text"], b["text"])
        for a, b in combinations(boxes, 2)
        if a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
    ]


def cities_touched_by_routes(page):
    """For each route as it is drawn, the ids of the cities that it passes under."""
    return page.evaluate("""() => [...document.querySelectorAll(".route .verge")].map(path => {
        const length = path.getTotalLength();
        const points = Array.from({length: 101}, (_, step) => path.getPointAtLength(length * step / 100));
        return [...document.querySelectorAll("foreignObject")].filter(frame => {
            const box = frame.getBBox();
            return points.some(({x, y}) =>
                x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height);
        }).map(frame => frame.dataset.city).sort();
    }).sort()""")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def accessibility_faults(page):
    """What axe-core finds serious or critical."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((FOLDER / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
    return [
        (fault["id"], node["target"], node["failureSummary"])
        for fault in found
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


def assert_is_usable(page):
    assert not scrolls_sideways(page)
    assert accessibility_faults(page) == []


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def pick(page, *picks):
    """Take these options in the panel of choices, each once its step is shown."""
    for one in picks:
        steps = page.locator(".options")
        expect(steps.locator(f'[value="{one}"]')).to_be_visible()
        depth = steps.get_attribute("data-key")
        steps.locator(f'[value="{one}"]').click()
        expect(page.locator(f'.options[data-key="{depth}"]')).to_have_count(0)


def confirm(page):
    """Confirm the move, and wait until the service has answered."""
    with page.expect_response(lambda reply: "/actions" in reply.url) as answer:
        page.locator("[data-do=confirm]").click()
    assert answer.value.ok


def signed_in(page, server):
    member = Member(Line(server.url))
    page.goto(f"{server.url}/account")
    page.get_by_label("Key", exact=True).fill(member.key)
    press(page, "Use the key")
    expect(page.get_by_role("link", name=member.name, exact=True)).to_be_visible()
    return member
