"""Home folders that earlier releases wrote, with unfinished solo games. Never regenerate them."""

import shutil
from pathlib import Path

import pytest

from tests.support.installation import Installation


@pytest.mark.parametrize(
    ("release", "options"),
    [
        ("1.0.0", "--players 2 --seed 7 --name Ada"),
        ("1.0.0", "--players 3 --name Bea"),
        ("1.1.0", "--players 2 --edition standard-v2 --seed 7 --name Ada"),
        ("1.1.0", "--players 2 --seed 8 --name Cy"),
        ("1.1.0", "--players 3 --name Bea"),
    ],
)
def test_the_command_that_began_a_solo_game_resumes_it(tmp_path, release, options):
    home = shutil.copytree(Path(__file__).with_name(release) / "home", tmp_path / "emerald-home")
    saves = set(home.glob("solo/*.json"))
    screen = Installation().command(tmp_path, "solo", *options.split(), typed="quit\n")
    assert f"Round {2 if release == '1.0.0' else 3}" in screen
    assert set(home.glob("solo/*.json")) == saves
