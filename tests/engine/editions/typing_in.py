"""Edition files as their authors would type them: the edition of the tests, with a few edits."""

import pytest

from emerald_engine import EditionError, load_edition
from tests.engine.playing import FIXTURES

SOUND = (FIXTURES / "edition.toml").read_text(encoding="utf-8")


def edited(*edits, text=SOUND):
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def load(folder, content):
    path = folder / "box.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_edition(path)


def faults(folder, content):
    with pytest.raises(EditionError) as refusal:
        load(folder, content)
    return refusal.value.faults


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1
