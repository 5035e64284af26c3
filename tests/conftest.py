"""The real parts that tests share: a Redis, and `emerald serve` with two web processes."""

import contextlib
import gc
import os
import signal
import tempfile
from pathlib import Path

import pytest

import emerald_engine.game
from tests.support.fixed_deals import sitecustomize as fixed_deals
from tests.support.redis_server import RedisServer
from tests.support.server import Server


def pytest_configure(config):
    # A run started in the background ignores Ctrl-C, and so would every program that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["LC_ALL"] = "C.UTF-8"  # Commands would speak the developer's language.
    os.environ |= {"TEST_DEALS": f"{folder.name}/deals", "PYTHONPATH": str(Path(fixed_deals.__file__).parent)}
    emerald_engine.game.urandom = fixed_deals.urandom


def pytest_collection_finish():
    gc.freeze()  # Or each full garbage collection would walk through every test and library.


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Set DEALS to any word to run the tests on other deals."""
    Path(os.environ["TEST_DEALS"]).write_text(os.environ.get("DEALS", "") + item.nodeid)


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis.url


@pytest.fixture(scope="session")
def server(tmp_path_factory, redis_url):
    """Shared by the whole run, with the rate limits lifted: other tests' games are on it too."""
    with Server(tmp_path_factory.mktemp("server"), redis_url) as running:
        yield running


@pytest.fixture
def start_server(tmp_path_factory):
    """Start servers of this test's own, with the arguments of `Server` after the folder."""
    with contextlib.ExitStack() as stack:

        def start(*args, **options):
            return stack.enter_context(Server(tmp_path_factory.mktemp("server"), *args, **options))

        yield start
