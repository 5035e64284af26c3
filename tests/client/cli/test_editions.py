"""`emerald edition`, and its page of the manual."""

import io
import json

import msgspec
import pytest

from emerald_engine import Edition, standard_edition
from emerald_engine.edition import built_in_edition
from emerald_engine.edition.check_card import numbers_of
from emerald_engine.model.components import Agent, Card, City
from emerald_engine.rules.effects import EFFECTS
from tests.engine.editions.typing_in import edited, load
from tests.support.environment import ROOT
from tests.support.manual import run_page


@pytest.fixture
def emerald(offline, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return offline


def test_the_export_is_commented_and_loads_as_the_built_in_edition(emerald, tmp_path):
    exported = emerald("edition export").out
    assert "NOT an exact copy of the box" in exported
    assert (
        load(tmp_path, exported)
        == msgspec.convert(emerald.json("edition export"), Edition)
        == built_in_edition("standard-v2")
    )
    assert "its own" not in emerald("edition check box.toml").words


def test_a_sound_file_passes(emerald, tmp_path):
    edition = load(tmp_path, edited())
    assert emerald.json("edition check box.toml") == {"id": "frozen", "name": edition.name, "faults": []}


def test_a_changed_edition_is_told_to_take_an_id_of_its_own(emerald, tmp_path):
    load(tmp_path, edited(('"frozen"', '"standard"')))
    assert "Give it its own" in emerald("edition check box.toml").words


def test_faults_are_listed_one_a_line_with_exit_code_1(emerald, tmp_path):
    (tmp_path / "box.toml").write_text(edited(("gold = 4", "gld = 4"), ('"fly"', '"swim"')), encoding="utf-8")
    problem = emerald.json("edition check box.toml", code=1)
    assert (problem["code"], problem["detail"]) == ("invalid", "box.toml has 2 faults.")
    printed = emerald("edition check box.toml", code=1).err.splitlines()
    assert [line.strip() for line in printed] == [problem["detail"], *problem["faults"]]


def test_a_missing_file_is_named(emerald):
    assert "Cannot read nowhere.toml" in emerald("edition check nowhere.toml", code=1).words


def test_the_manuals_commands_print_what_it_says(tmp_path):
    assert len(run_page("docs/editions.md", tmp_path)) > 3


def test_the_manual_has_every_field_and_every_effect_with_its_numbers():
    page = (ROOT / "docs/editions.md").read_text(encoding="utf-8")
    fields = {field for part in (Edition, City, Agent, Card) for field in part.__struct_fields__}
    assert [field for field in fields if f"`{field}`" not in page and f"`{field} = " not in page] == []
    rows = {cells[1]: cells[3] for line in page.splitlines() if len(cells := line.split("|")) == 6}
    assert {name: rows[f" `{name}` "].replace("`", "").strip() for name in EFFECTS} == {
        name: ", ".join(numbers_of(effect)) for name, effect in EFFECTS.items()
    }


@pytest.mark.parametrize(
    ("options", "edition"),
    [
        ("", "standard-v2"),
        ("--seed 1", "standard-v2"),
        ("--setup {}", "standard-v2"),
        ("--edition standard", "standard"),
    ],
)
def test_only_naming_an_edition_changes_the_default(shell, monkeypatch, options, edition):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    for command in ("new --players 2", "solo"):
        shell(f"{command} {options}")
    assert shell.json(f"arena random random --games 1 --max-rounds 1 {options}")["edition"] == edition
    (save,) = (shell.home / "solo").iterdir()
    assert shell.json("status")["edition"] == json.loads(save.read_text())["game"]["edition"]["id"] == edition


def test_any_built_in_edition_is_exported_by_its_id(emerald, tmp_path):
    assert load(tmp_path, emerald("edition export standard").out) == standard_edition()
    assert emerald.json("card turncoat")["id"] == "turncoat"
