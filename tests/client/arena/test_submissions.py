"""Submissions and rosters are read as people really hand them in."""

from pathlib import Path

import pytest

from emerald_client.arena import unpacking
from emerald_client.arena.roster import read_roster
from emerald_client.arena.submissions import read_submissions
from emerald_client.failures import Failure
from tests.client.arena.handing_in import FIRST, hand_in

CHILD = "from base import MyBot as Base\nimport base\nclass Child(base.MyBot): pass\n"


@pytest.fixture
def read(tmp_path):
    def read(files):
        (tmp_path / "staging").mkdir()
        return read_submissions(hand_in(tmp_path / "in", files), tmp_path / "staging", [], print)

    return read


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"Zoe\u0308 Ü.PY": "\ufeff" + FIRST.replace("\n", "\r\n")}, ("Zoë Ü", ".", "bot.py", "MyBot")),
        ({"a.zip": {"hw/v2/b.py": FIRST, "__MACOSX/hw/._b.py": "\0"}}, ("a", ".", "b.py", "MyBot")),
        ({"a.ZIP": {"hw\\b.py": FIRST, "README": ""}}, ("a", "hw", "b.py", "MyBot")),
        ({"a/upload.zip": {"b.py": FIRST}, "a/.DS_Store": ""}, ("a", ".", "b.py", "MyBot")),
        ({"a/base.py": FIRST, "a/b.py": CHILD, "a/old.py": "print 1"}, ("a", ".", "b.py", "Child")),
        ({"a/b.py": "import spare\n" + FIRST, "a/spare.py": FIRST}, ("a", ".", "b.py", "MyBot")),
        ({"a/b.py": FIRST, "a/test_b.py": FIRST, "a/old/b.py": FIRST}, ("a", ".", "b.py", "MyBot")),
        (
            {"a/b.py": FIRST, "a/c.py": FIRST, "a/Bot.toml": 'class = "c.py:MyBot"'},
            ("a", ".", "c.py", "MyBot"),
        ),
    ],
)
def test_the_bot_is_found(read, files, found):
    [entrant], [] = read(files)
    bot = entrant.submission
    assert (entrant.name, bot.inner, bot.file, bot.class_name) == found
    assert Path(bot.folder, bot.inner, bot.file).is_file()


def test_a_script_from_windows_is_made_runnable(read):
    [entrant], [] = read(
        {"a.zip": {"bot.toml": '\ufeffCommand = "run x"\r\n', "run": "#!/bin/sh\r\ntrue\r\n"}}
    )
    script = Path(entrant.submission.folder, "run")
    assert entrant.submission.command == ("./run", "x")
    assert script.read_bytes() == b"#!/bin/sh\ntrue\n" and script.stat().st_mode & 0o001


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.py": "class MyBot\n"}, "bot.py, line 1: SyntaxError"),
        ({"a.py": FIRST.encode("utf-16")}, "not UTF-8"),
        ({"a/notes.txt": ""}, "no Python file with a class"),
        ({"a/b.py": FIRST, "a/c.py": FIRST}, "several bots: b.py:MyBot, c.py:MyBot"),
        ({"a/bot.toml": "command = node bot.js"}, "line 1"),
        ({"a.zip": "not a zip"}, "not a zip"),
        ({"a.zip": {"b.py": FIRST, "../../escaped": ""}}, "outside its folder"),
        ({"a.zip": {"b.py": FIRST, "..\\..\\escaped": ""}}, "outside its folder"),
        ({"a.zip": {"b.py": FIRST, "zeros": bytes(2**20)}}, "unpacks to over 1 MB"),
    ],
)
def test_a_bad_submission_is_refused_alone(read, files, reason, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_MB", 1)
    [good], [bad] = read(files | {"good.py": FIRST})
    assert (good.name, bad.name, bad.status) == ("good", "a", "did-not-load") and reason in bad.reason
    assert not list(tmp_path.rglob("escaped"))


def test_a_link_brings_in_nothing_from_outside_the_submission(read, tmp_path):
    hand_in(tmp_path / "in", {"a/b.py": FIRST})
    (tmp_path / "in/a/stolen.txt").symlink_to("../rival.py")
    entrants, _ = read({"rival.py": FIRST})
    assert [path.name for path in Path(entrants[0].submission.folder).iterdir()] == ["b.py"]


CLEAN = "ID,Name,Group\n001,Ann Away,a\n002,Zoë Ü,b\n003,Bob,c\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Class list,,\nTerm,Spring,\n\n" + CLEAN.replace("\n", "\n,,\n"),
        CLEAN.replace("Zoë Ü", " ZOE\u0308_ü ").replace("Bob", "bob.zip"),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, text):
    roster = read_roster(hand_in(tmp_path, {"r.csv": text}) / "r.csv", ["Bob", "Zoë Ü", "Extra"])
    assert (roster.columns, [one.name for one in roster.missing]) == (["ID", "Group"], ["Ann Away"])
    assert roster.cells == {"Ann Away": ["001", "a"], "Zoë Ü": ["002", "b"], "Bob": ["003", "c"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
        (CLEAN + "004,BOB,d\n", "lines 4 and 5 both name BOB"),
        ("Name\nNobody\n", "no column names an entrant"),
        ("", "no column names an entrant"),
        ("Ann Away\nBob\n", "'Ann Away' on line 1 may be a heading or a name"),
        ("Name,Partner\nBob,Ann\nAnn,Bob\n", "columns 1 and 2 both name entrants"),
    ],
)
def test_an_unclear_roster_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(Failure, match=cause):
        read_roster(hand_in(tmp_path, {"r.csv": text}) / "r.csv", ["Bob", "Zoë Ü"])
