import subprocess
import sys

from emerald_engine import Game
from tests.conftest import pytest_runtest_setup as start_again
from tests.support.environment import clean_environment
from tests.support.table import Line, Table


def hash_in_a_new_process(**variables):
    code = "from emerald_engine import Game; print(Game.new(2).view().seed_hash)"
    return subprocess.check_output([sys.executable, "-c", code], env=clean_environment(**variables))


def test_a_test_gets_the_same_deals_each_time_in_every_process(server, request):
    def deals():
        start_again(request.node)
        on_the_server = Table([Line(server.url)], 2).view(0).seed_hash
        return Game.new(2).view().seed_hash, on_the_server, hash_in_a_new_process().decode().strip()

    first = deals()
    assert first == deals() and len(set(first)) == 3


def test_users_get_a_new_deal_each_time():
    assert hash_in_a_new_process(PYTHONPATH=None) != hash_in_a_new_process(PYTHONPATH=None)
