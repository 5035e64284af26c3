"""The real parts that tests share: a Redis, and `emerald serve` with two web processes."""

import contextlib
import signal

import pytest

from tests.support.redis_server import RedisServer
from tests.support.server import Server


def pytest_configure():
    # A run started in the background ignores Ctrl-C, and so would every program that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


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
