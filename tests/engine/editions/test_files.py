"""However an editor saved it, a file loads like a clean one or is refused with the cure."""

from unicodedata import normalize

import pytest

from emerald_engine import EditionError, Game, load_edition
from emerald_engine.edition.files import LARGEST_FILE
from tests.engine.editions.typing_in import SOUND, edited, faults, line_of, load
from tests.engine.playing import EDITION

WORLDLY = edited(('"London"', '"伦敦\u3000城"'), ('"Zurich"', '"Zürich"'))
SAVED = {
    "byte-order mark": WORLDLY.encode("utf-8-sig"),
    "Windows line ends": WORLDLY.replace("\n", "\r\n").encode(),
    "old Mac line ends": WORLDLY.replace("\n", "\r").encode(),
    "separate accents": normalize("NFD", WORLDLY).encode(),
    "no-break spaces": WORLDLY.replace(" ", "\xa0").encode(),
    "no last line end": WORLDLY.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_it_loads_like_a_clean_one(tmp_path, form):
    assert load(tmp_path, SAVED[form]) == load(tmp_path, WORLDLY)


def test_accents_and_chinese_names_reach_the_players(tmp_path):
    game = Game.new(2, edition=load(tmp_path, WORLDLY))
    labels = [move.label for move in game.moves(game.waiting_for[0])]
    assert (labels[0], labels[-1]) == ("Start in 伦敦\u3000城", "Start in Zürich")


def test_a_text_typed_on_several_lines_replaces_the_one_made_from_the_data(tmp_path):
    edition = load(
        tmp_path, edited(('effect = "fly"', 'effect = "fly", text = """\n  Up, up\n  and away.\n"""'))
    )
    assert next(card.text for card in edition.cards if card.id == "nadar") == "Up, up and away."


def test_another_encoding_is_refused_with_its_line_and_not_guessed(tmp_path):
    text = edited(('"Zurich"', '"Zürich"'))
    assert faults(tmp_path, text.encode("cp1252")) == (
        f"line {line_of(text, 'ü')}: This is not UTF-8 text. Save the file as UTF-8.",
    )
    assert faults(tmp_path, text.encode("utf-16")) == (
        "line 1: This is not UTF-8 text. Save the file as UTF-8.",
    )


def test_broken_toml_is_refused_with_its_line(tmp_path):
    [fault] = faults(tmp_path, edited(('"Rhogog"', "“Rhogog”")).replace("\n", "\r\n"))
    assert fault.startswith(f"line {line_of(SOUND, 'Rhogog')}: This is not valid TOML.")


def test_a_file_may_be_as_large_as_the_limit_and_no_larger(tmp_path):
    assert load(tmp_path, SOUND.ljust(LARGEST_FILE, "#")) == EDITION
    assert faults(tmp_path, SOUND.ljust(LARGEST_FILE + 1, "#")) == (
        "An edition file may hold up to 256 KB. This one is larger.",
    )


def test_a_newer_format_is_the_only_fault_told_and_the_file_is_untouched(tmp_path):
    text = edited(("format = 1", "format = 2\nweather = true"))
    [fault] = faults(tmp_path, text)
    assert fault.endswith("format: This release reads editions up to format 1. Upgrade to open it.")
    assert (tmp_path / "box.toml").read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("", "This is not an edition."),
        ('[project]\nname = "other"', "This is not an edition."),
        ('{"format": 1}', "not valid TOML"),
        ("cards = [", "not valid TOML"),
        (f"cards = {'[' * 5000}{']' * 5000}", "nested"),
        (f"format = {'1' * 5000}", "too long"),
    ],
    ids=["empty", "other TOML", "JSON", "cut short", "deep", "endless number"],
)
def test_something_else_altogether_gets_one_fault(tmp_path, content, advice):
    [fault] = faults(tmp_path, content)
    assert advice in fault


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_a_path_that_is_no_file_is_named(tmp_path, name):
    with pytest.raises(EditionError, match=f"Cannot read .*{tmp_path.name}"):
        load_edition(tmp_path / name)
