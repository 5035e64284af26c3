"""A server with no worker, so that each test says when the worker's steps happen."""

import pytest

from emerald_service.services import Services
from emerald_service.settings import Settings
from emerald_service.worker.games import open_game
from tests.support.redis_server import RedisServer
from tests.support.server import ONE_PROCESS, Server
from tests.support.table import Line
from tests.support.waiting import PATIENCE

LIMITS = {
    "EMERALD_MAX_ENTRANTS": 7,
    "EMERALD_MAX_TOURNAMENT_GAMES": 30,
    "EMERALD_MAX_SEARCH_BACKLOG": 2,
    "EMERALD_MAX_GAMES_PER_ACCOUNT": 3,
}


@pytest.fixture(scope="session")
def idle_house(tmp_path_factory):
    folder, env = tmp_path_factory.mktemp("competition"), LIMITS | {"EMERALD_ADMIN_KEY": "a" * 16}
    with (
        RedisServer(folder) as redis,
        Server(folder, redis.url, env=env, **ONE_PROCESS) as server,
    ):
        yield redis, server


@pytest.fixture
def line(idle_house):
    redis, server = idle_house
    redis.client.flushall()
    return Line(server.url)


@pytest.fixture
def services(idle_house):
    """The worker's."""
    url = idle_house[0].url
    return Services(Settings(redis_url=url, redis_timeout_seconds=PATIENCE, max_games_per_account=3))


@pytest.fixture
def as_operator(line):
    return lambda method, path: line.ask(method, path, headers={"Emerald-Admin-Key": "a" * 16})


@pytest.fixture
def run_out(services):
    """Let the clock of a game's open prompt run out, so many times or until the game ends."""

    def make_overdue(loaded):
        # It was asked after any outage, so that none is forgiven.
        loaded.meta.deadline, loaded.meta.due_at, loaded.meta.asked_at = 1, 1, 2**62
        loaded.touched = True

    def let_the_clock_run_out(game, times=100):
        for _ in range(times):
            tx = open_game(services, game)
            if tx.meta.result:
                break
            tx.change(make_overdue)
            open_game(services, game)
        return services.games.load(game).meta

    return let_the_clock_run_out
