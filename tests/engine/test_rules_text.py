"""The rules page, the refusals that cite it and the tests that are filed by it use the same numbers."""

import re
from pathlib import Path

import emerald_engine

PACKAGE = Path(emerald_engine.__file__).parent
RULES = (PACKAGE / "rules.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (\d+)\. (.*?)(?=^## |\Z)", RULES, re.MULTILINE | re.DOTALL))
NUMBERS = {
    f"{at}.{item}" for at, text in SECTIONS.items() for item in re.findall(r"^(\d+)\. ", text, re.MULTILINE)
}


def found_in(folder, pattern):
    return {
        one for path in folder.rglob("*.py") for one in re.findall(pattern, path.read_text(encoding="utf-8"))
    }


def test_every_rule_that_a_refusal_cites_is_on_the_page():
    cited = found_in(PACKAGE, r'"(\d+\.\d+)"')
    assert len(cited) > 20 and cited <= NUMBERS


def test_every_numbered_rule_before_the_card_rulings_has_a_test():
    tested = found_in(Path(__file__).with_name("rules"), r"def test_(\d+)_(\d+)_")
    assert set(map(".".join, tested)) == {number for number in NUMBERS if not number.startswith("12.")}
