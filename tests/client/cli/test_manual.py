"""The tutorial and the command reference are true."""

import re

import pytest

from emerald_client.cli.app import COMMANDS
from tests.support.environment import ROOT
from tests.support.manual import run_page


@pytest.mark.parametrize(
    "page",
    [
        "docs/first-game.md",
        "docs/cli.md",
        "docs/client.md",
        "docs/records.md",
        "docs/coach.md",
        "docs/zh-Hant/first-game.md",
    ],
)
def test_the_commands_of_a_page_print_what_it_says(page, tmp_path, server):
    assert len(run_page(page, tmp_path, server.url)) >= 3


def test_the_reference_names_every_command():
    reference = (ROOT / "docs/cli.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if not re.search(rf"`{name}[ `]", reference)] == []
