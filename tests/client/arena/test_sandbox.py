"""A bot that oversteps reaches nothing, and loses its game.

Each reaches only for the test's own files and listener, and would stay small even with no sandbox.
"""

import json
import socket
import textwrap
from concurrent.futures import Future

import pytest

from emerald_client.arena.entrants import Entrant, entrants_of
from emerald_client.arena.game import play_game
from emerald_client.arena.jobs import Jobs
from emerald_client.arena.plan import Conditions, Fixture
from emerald_client.arena.submissions import read_submissions
from emerald_client.bot_runner.drivers import TimeLimits
from emerald_client.bot_runner.sandbox import Limits, Walls, require_sandbox
from emerald_client.bot_runner.submission import Submission
from emerald_engine import standard_edition
from tests.client.arena.handing_in import FIRST, hand_in

WALLS = Walls(Limits(memory=80, disk=2, processes=6))


@pytest.fixture
def play(tmp_path):
    """One round against `random`, by a bot that runs this code before each decision."""

    def play(code, walls=WALLS, seconds=60):
        head, _, last = FIRST.rstrip().rpartition("\n")
        bot = f"import os, socket, time\n{head}\n{textwrap.indent(code, ' ' * 8)}\n{last}\n"
        (tmp_path / "staging").mkdir()
        folder = hand_in(tmp_path / "in", {"a.py": bot, "rival.py": FIRST})
        [entrant, _], _ = read_submissions(folder, tmp_path / "staging", [], print)
        limits = TimeLimits(30, 60, seconds)
        rules = Conditions(edition=standard_edition(), setup=None, max_rounds=1, limits=limits, walls=walls)
        return play_game(rules, Fixture(0, "deal", (0, 1), (entrant, *entrants_of(["random"]))))

    return play


@pytest.mark.parametrize("sandboxed", [True, False])
def test_it_sees_no_file_secret_or_listener_of_the_user(play, tmp_path, monkeypatch, sandboxed):
    monkeypatch.setenv("COURSE_PASSWORD", "secret")
    hand_in(tmp_path, {"shared/data": "", "shared/results/grades": "", "diary": ""})
    paths = [str(tmp_path / one) for one in ("diary", "in/rival.py", "staging/1", "shared/results/grades")]
    walls = Walls(exposed=(str(tmp_path / "shared"),), hidden=(str(tmp_path / "shared/results"),))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        reached = (
            f"[*map(os.path.exists, {paths}), 'COURSE_PASSWORD' in os.environ, "
            f"os.access('{tmp_path}/shared', os.W_OK), "
            f"not socket.socket().connect_ex({listener.getsockname()})]"
        )
        outcome = play(
            f"print(sum({reached}), os.path.exists('{tmp_path}/shared/data'))", sandboxed and walls
        )
    assert outcome.game.faults == []
    assert set(outcome.logs[0].splitlines()) == {"0 True" if sandboxed else "7 True"}


@pytest.mark.parametrize(
    ("code", "option"),
    [
        ("self.kept = b'x' * 100_000_000", "--memory"),
        ("self.kept = b'x' * 300_000_000", "--memory"),
        ("for n in range(5): os.system(f'head -c 1000000 /dev/zero > {n}')", "--disk"),
        ("open('/dev/shm/a' if os.getcwd() == '/tmp/bot' else 'a', 'wb').write(bytes(5_000_000))", "--disk"),
        ("os.system('for n in 1 2 3 4 5 6 7 8; do sleep 5 & done')", "--processes"),
        ("time.sleep(0.3)", "--game-timeout"),
    ],
)
def test_passing_a_limit_loses_the_game_at_once(play, code, option):
    game = play(code, seconds=0.5 if "sleep(" in code else 60).game
    [fault] = game.faults
    assert (fault.seat, fault.kind) == (0, "limit") and option in fault.detail
    assert (game.ranking.forfeits, game.ranking.winners) == ((0,), (1,))


@pytest.mark.parametrize(
    ("bwrap", "advice"),
    [
        (None, "apt install bubblewrap"),
        ("#!/bin/sh\necho 'bwrap: Permission denied' >&2; exit 1", "AppArmor"),
    ],
)
def test_with_no_sandbox_nothing_is_run(offline, tmp_path, monkeypatch, bwrap, advice):
    hand_in(tmp_path, {"in/a.py": f"open('{tmp_path}/ran', 'w')\n{FIRST}", "in/b.py": FIRST})
    if bwrap:
        (hand_in(tmp_path, {"bwrap": bwrap}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    require_sandbox.cache_clear()
    problem = offline.json(f"arena {tmp_path}/in", 2)
    assert problem["code"] == "no-sandbox" and advice in problem["detail"] and "--trust" in problem["detail"]
    assert not (tmp_path / "ran").exists()


NOTE_TAKER = """
import json, os
SEEN = []
class MyBot:
    def start(self, edition, seat, seed):
        print(json.dumps([len(SEEN), os.path.exists("notes")]))
        SEEN.append(open("notes", "w").close())
    def decide(self, view):
        return view.prompt.moves[0]
"""


@pytest.mark.parametrize(
    ("bots", "deals", "known"),
    [
        ("in random", 1, [0, False]),
        ("in random --trust", 1, [0, False]),
        ("in/a.py:MyBot random", 2, [1, True]),
        ("in/a.py:MyBot random --trust", 1, [0, True]),
    ],
)
def test_a_bot_that_can_remember_never_meets_a_deal_again_unless_trusted(
    offline, tmp_path, monkeypatch, bots, deals, known
):
    monkeypatch.chdir(hand_in(tmp_path, {"in/a.py": NOTE_TAKER}))
    assert offline.json(f"arena {bots} --games 2 --jobs 1 --max-rounds 1 --out out")["deals"] == deals
    [log] = (path for path in (tmp_path / "out/logs").iterdir() if path.stem != "random")
    assert json.loads(log.read_text().splitlines()[-1]) == known


def test_submissions_never_play_two_games_of_a_deal_at_once():
    table, events = (Entrant("a", "a", "", Submission("", "")),), []

    def submit(work, fixture):
        events.append(f"+{fixture.deal}")
        (future := Future()).set_result(True)
        return future

    fixtures = [Fixture(number, deal, (0,), table) for number, deal in enumerate("aaabb")]
    for fixture, _ in Jobs(submit, 4).map(None, fixtures):
        events.append(f"-{fixture.deal}")
    assert events[:2] == ["+a", "+b"]
    assert ["".join(one[0] for one in events if deal in one) for deal in "ab"] == ["+-+-+-", "+-+-"]
