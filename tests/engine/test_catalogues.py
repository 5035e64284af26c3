"""Every language has every message. To mend a failure, run `make messages`, and translate what it lists."""

import ast
import re

import msgspec
import pytest
from babel.messages.catalog import Catalog

from emerald_engine.edition import built_in_edition
from emerald_engine.words.editions import translated
from emerald_engine.words.language import language, languages, rules_text
from scripts import messages
from tests.support.environment import ROOT


@pytest.fixture(scope="module")
def template():
    return messages.extract()


@pytest.mark.parametrize("path", messages.catalogues(), ids=lambda path: path.parent.parent.name)
def test_a_catalogue_is_complete_and_compiled(path, template):
    catalogue = messages.updated(path, template)
    assert list(messages.faults(catalogue)) == []
    is_current = path.with_suffix(".mo").read_bytes() == messages.compiled(catalogue)
    assert is_current, "Run `make messages`."


@pytest.mark.parametrize(
    ("text", "flags", "fault"),
    [
        ("{count} 給 {name}", [], None),
        ("", [], "Not translated"),
        ("{count} 給 {name}", ["fuzzy"], "Fuzzy"),
        ("給 {name}", [], "Other placeholders"),
        ("{count} 給 {名字}", [], "Other placeholders"),
        ("{count} 給 {name", [], "Other placeholders"),
    ],
)
def test_a_faulty_translation_is_found(text, flags, fault):
    catalogue = Catalog("zh_Hant")
    catalogue.add("{name} gets {count}", text, flags=flags)
    assert [one.partition(":")[0] for one in messages.faults(catalogue)] == ([fault] if fault else [])


def test_babel_misses_no_sentence_of_the_python_code(template):
    """It can overlook a call that is inside another, or inside an f-string."""
    paths = [
        path for folder in ("engine", "client", "service") for path in (ROOT / folder).glob("em*/**/*.py")
    ]
    sources = (path.read_text(encoding="utf-8") for path in paths)
    marked = {
        node.args[0].value
        for source in sources
        if "words.language" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_", "N_plural", "ngettext")
        if isinstance(node.args[0], ast.Constant)
    }
    assert len(marked) > 1000
    assert [text for text in marked if text not in template] == []


@pytest.mark.parametrize("code", languages()[1:])
def test_translated_rules_have_the_same_numbers(code):
    def numbers():
        return re.findall(r"^(?:## )?\d+\. |^\||\d+\.\d+", rules_text(), flags=re.MULTILINE)

    with language(code):
        theirs = numbers()
    assert sorted(theirs) == sorted(numbers())


def test_only_a_built_in_edition_has_its_names_translated():
    built_in = built_in_edition("standard-v2")
    with language("zh-Hant"):
        shown, custom = translated(built_in), translated(msgspec.structs.replace(built_in, id="mine"))
    assert not re.search("[a-z]", "".join(card.name + card.text for card in shown.cards))
    assert (custom.cities, custom.agents) == (built_in.cities, built_in.agents)
    assert [card.name for card in custom.cards] == [card.name for card in built_in.cards]
