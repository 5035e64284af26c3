"""The bytes that one seat receives in a whole game through `Client`."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.measuring import Figure
from emerald_client import Client
from emerald_engine.bots import BUILT_IN, SeatedBot
from tests.support.server import Server
from tests.support.traffic import reply_sizes

GAMES = 41


def wire(folder):
    with Server(folder) as server, ThreadPoolExecutor(2) as pool:
        for edition in ("standard", "standard-v2"):
            seats = []
            for seed in range(GAMES):
                game = Client(server.url).create(2, seed=seed, edition=edition)
                seats += pool.map(partial(_play, server.url, game.id), ("Ada", "Bob"))
            work = f"A seat's whole two-player game of `{edition}`"
            yield Figure(f"{work}: requests", [len(sizes) for sizes in seats])
            totals = [sum(sizes) / 1000 for sizes in seats]
            yield Figure(f"{work}: KB", totals)
            largest = max(seats, key=sum)
            work = f"The largest of those {len(seats)}, with {len(largest)} requests: KB"
            yield Figure(work, [max(totals)])


def _play(url, id, name):
    """The size of each reply's body, as it was sent."""
    client = Client(url)
    game = client.join(id, name)
    bot = SeatedBot(BUILT_IN["heuristic"](), game.edition(), game.seat, id)
    sizes = reply_sizes(client)
    view = game.wait(60, events_after=0)
    while view.result is None:
        view = game.act(bot.decide(view), events_after=view.last_seq, wait=25)
    return sizes
