"""Finding things on the watch page, and measuring what a reader would see."""

from itertools import combinations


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
