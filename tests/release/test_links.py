"""Every link in the manual leads to a file, and to a heading if it names one."""

import re

import pytest

from tests.support.environment import ROOT

PAGES = [
    "README.md",
    "CHANGELOG.md",
    *sorted(page.relative_to(ROOT).as_posix() for page in (ROOT / "docs").rglob("*.md")),
]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)$", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if "://" not in link]


def works(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("name", PAGES)
def test_the_links_of_a_page_work(name):
    page = ROOT / name
    assert [link for link in links(page) if not works(link, page)] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - set(links(ROOT / "README.md")) == set()
