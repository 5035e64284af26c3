"""The operator's page is true: its backup restores, and its tables list what the server has."""

import re
import subprocess

from msgspec.structs import fields

from emerald_service.settings import Settings, variable_of
from tests.support.environment import EMERALD, ROOT
from tests.support.manual import run_page
from tests.support.server import ONE_PROCESS
from tests.support.table import Line, Table

PAGE = "docs/operating.md"


def rows(prefix):
    """The first two columns of the table rows whose first column starts so."""
    return dict(
        re.findall(rf"^\| `({prefix}[\w-]+)` \|(.*?)\|", (ROOT / PAGE).read_text("utf-8"), re.MULTILINE)
    )


def test_a_backup_of_a_running_server_restores_a_game_that_is_then_played_out(start_server):
    original = start_server(**ONE_PROCESS)
    table = Table([Line(original.url)], 3, max_rounds=6)
    table.play(until=lambda view: view.round == 3)

    run_page(PAGE, original.folder, original.url)
    original.stop()
    restored = start_server(args=["--data-dir", original.folder / "restored"], **ONE_PROCESS)

    journals = [file for file in (original.folder / "restored").rglob("*.aof") if file.stat().st_size]
    assert {file.read_bytes()[:1] for file in journals} == {b"*"}, "Not plain commands."
    table.lines = [Line(restored.url)]
    table.play(until=lambda view: view.round == 5)
    restored.kill()  # What is played after a restore must be as safe as the rest.
    restored.start()
    table.finish()


def test_every_option_is_listed():
    usage = subprocess.check_output([EMERALD, "serve", "--help"], text=True)
    assert set(rows("--")) == set(re.findall(r"^  (--[\w-]+)", usage, re.MULTILINE))


def test_every_setting_is_listed_with_its_default():
    options = ("redis_url", "editions")
    defaults = {
        variable_of(field.name): field.default for field in fields(Settings) if field.name not in options
    }
    assert rows("EMERALD_") == {variable: f" {default or 'none'} " for variable, default in defaults.items()}


def test_every_metric_is_listed():
    files = ("metrics.py", "worker/backlog.py")
    source = "".join((ROOT / "service/emerald_service" / file).read_text("utf-8") for file in files)
    assert set(rows("emerald_")) == set(re.findall(r'"(emerald_\w+)"', source))
