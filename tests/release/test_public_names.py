from importlib import import_module
from importlib.resources import files

import pytest

from tests.support.environment import ROOT

MODULES = [
    "emerald_engine",
    *(f"emerald_engine.{name}" for name in ("bots", "record", "choices", "text", "env")),
    "emerald_client",
]


@pytest.mark.parametrize("module", MODULES)
def test_each_public_name_is_in_the_manual(module):
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    names = import_module(module).__all__
    assert [name for name in (module, *names) if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    "package", ["emerald_engine", "emerald_protocol", "emerald_client", "emerald_service"]
)
def test_each_package_is_marked_as_typed(package):
    assert (files(package) / "py.typed").is_file()
