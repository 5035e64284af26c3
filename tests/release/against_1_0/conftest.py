"""These tests run release 1.0.0 beside today's code.

A copy of the project without its git history has nothing to install. There, the files that the release wrote
stand in: `tests/engine/fixtures`, `tests/service/stored` and `tests/release/saved`.
"""

import pytest

from tests.support.installation import Installation
from tests.support.release import install_release, is_in_history

if not is_in_history():
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    return install_release(tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="session")
def today():
    return Installation()
