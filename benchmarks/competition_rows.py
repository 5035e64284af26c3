"""A large tournament from start to finish, and how long a move takes while `search` thinks."""

import contextlib
import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter

from benchmarks.games import start_game
from benchmarks.greedy_rows import TURNS, moving_beside
from benchmarks.measuring import Figure, alternate
from emerald_client import Client
from emerald_engine.bots import BUILT_IN, SeatedBot
from tests.support.server import Server
from tests.support.table import Line
from tests.support.tournaments import Event

ENTRANTS = 64
MOST_SECONDS = 1800
THINKING_GAMES = 8
ADMIN_KEY = "for the benchmark"


def tournament(folder):
    with Server(folder) as server:
        event = Event(Line(server.url), ENTRANTS, format="swiss", rated=True, turn_seconds=60)
        started = time.monotonic()
        rounds = _total_rounds(event.start())
        with ThreadPoolExecutor(ENTRANTS) as entrants:
            list(entrants.map(lambda one: _play(server.url, one.key, rounds), event.members))
        while (done := event.read())["status"] != "finished" and time.monotonic() < started + MOST_SECONDS:
            time.sleep(0.05)
        seconds = time.monotonic() - started
    assert done["status"] == "finished" and not any(row["forfeits"] for row in done["standings"])
    work = f"A rated Swiss of {ENTRANTS} ({rounds} rounds, {len(done['games'])} games)"
    yield Figure(f"{work}, s", [seconds])


def _total_rounds(event):
    for _ in range(1000):
        if rounds := event.read()["total_rounds"]:
            return rounds
        time.sleep(0.05)
    raise TimeoutError("The worker did not pair the first round.")


def _play(url, key, games):
    """Play so many games as `heuristic`, as they come to the inbox."""
    client, give_up = Client(url, key=key), time.monotonic() + MOST_SECONDS
    while games and time.monotonic() < give_up:
        for entry in filter(attrgetter("your_turn"), client.wait(timeout=30).games):
            game = client.game(entry.id)
            bot = SeatedBot(BUILT_IN["heuristic"](), game.edition(), entry.your_seat, entry.id)
            view = game.view()
            while view.result is None:
                view = game.act(bot.decide(view), wait=25) if view.prompt else game.wait(MOST_SECONDS)
            games -= 1


def search(folder):
    with Server(folder, workers=1, env={"EMERALD_ADMIN_KEY": ADMIN_KEY}) as server:
        line = Line(server.url)
        moves = (move for seed in itertools.count(2) for move in start_game(line, seed)[1])
        times = alternate(
            TURNS,
            alone=moving_beside(server, moves, contextlib.nullcontext),
            beside=moving_beside(server, moves, lambda: _thinking(line)),
        )
    work = f"One move while `search` plays {THINKING_GAMES} games, ms"
    yield Figure(work, times["beside"], "Alone", times["alone"])


@contextlib.contextmanager
def _thinking(line):
    body = {"players": 2, "bots": ["search", "search"]}
    games = [f"/v1/games/{line.ask('POST', '/v1/games', body).json()['id']}" for _ in range(THINKING_GAMES)]
    line.ask("GET", f"{games[-1]}/view", wait=30)
    yield
    for game in games:
        assert line.ask("GET", game).json()["status"] == "playing"
        line.ask("DELETE", game, headers={"Emerald-Admin-Key": ADMIN_KEY})
    time.sleep(0.3)  # for the last thought to end
