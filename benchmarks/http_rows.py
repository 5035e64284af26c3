"""Throughput over HTTP, beside bare Flask routes on the same server settings and the same durable Redis."""

import itertools
from statistics import median

from benchmarks.games import PLAYERS, start_game
from benchmarks.load import drive, request
from benchmarks.measuring import TURNS, Figure, alternate
from benchmarks.yardsticks import bare_service, boardgame_io
from tests.support.accounts import Member
from tests.support.server import Server
from tests.support.table import Line

GAMES = 32
MOVES_A_STINT = 50
READS_A_STINT = 120
# These rates swing too much from turn to turn for the usual few.
TURNS_OF_MOVES = 11


def moves(folder):
    with Server(folder) as server, bare_service(server) as bare, boardgame_io() as boardgame:
        line = Line(server.url)
        keys = [Member(line).key for _ in range(PLAYERS)]
        writes = [_bare_writes(game) for game in range(GAMES)]
        stints = alternate(
            TURNS_OF_MOVES,
            full=_playing(server),
            key=_playing(server, keys=keys),
            bare=lambda _: drive(bare, _next_stint(writes)),
            boardgame=lambda _: boardgame(GAMES, MOVES_A_STINT * 2),
        )
    work, full = f"Moves/s over HTTP, {GAMES} games at once", _rates(stints["full"])
    peer = "Bare route, one compare-and-set", _rates(stints["bare"])
    yield Figure(work, full, *peer)
    yield Figure(work, full, "boardgame.io, in memory, no rules", stints["boardgame"])
    yield Figure("The same with accounts' keys", _rates(stints["key"]), "Seats' tokens", full)


def views(folder):
    with Server(folder) as server, bare_service(server) as bare:
        games = [start_game(Line(server.url), seed) for seed in range(1, GAMES + 1)]
        drive(server.port, [script[: len(script) // 2] for _, script in games])
        full = [_reads(table, with_etag=False) for table, _ in games]
        unchanged = [_reads(table, with_etag=True) for table, _ in games]
        drive(bare, [[next(_bare_writes(game))] for game in range(GAMES)])
        reads = [[request("GET", f"/{game}")] * READS_A_STINT for game in range(GAMES)]
        stints = alternate(
            TURNS,
            full=lambda _: drive(server.port, full),
            unchanged=lambda _: drive(server.port, unchanged, status=304),
            bare=lambda _: drive(bare, reads),
        )
    peer, theirs = "Bare route, one read", _rates(stints["bare"])
    yield Figure("Views/s", _rates(stints["full"]), peer, theirs)
    yield Figure("Unchanged views (304)/s", _rates(stints["unchanged"]), peer, theirs)


def _playing(server, **how):
    """A contender. Every contender plays the same deals, one table after another, so every stage counts."""
    line, seeds = Line(server.url), itertools.count(1)

    def endless_play():
        for seed in seeds:
            yield from start_game(line, seed, **how)[1]

    scripts = [endless_play() for _ in range(GAMES)]
    return lambda _: drive(server.port, _next_stint(scripts))


def _bare_writes(game):
    return (request("POST", f"/{game}", {"version": version}) for version in itertools.count())


def _next_stint(scripts):
    return [list(itertools.islice(script, MOVES_A_STINT)) for script in scripts]


def _reads(table, with_etag):
    """Requests for each seat's view in turn. One of the four has a prompt, and so a list of moves."""
    requests = []
    for seat, token in enumerate(table.tokens):
        plain = table.ask(seat, "GET", "/view", headers={"Accept-Encoding": None})
        etag = plain.headers["ETag"] if with_etag else None
        requests.append(request("GET", f"{table.path}/view", token=token, etag=etag))
    return requests * (READS_A_STINT // len(requests))


def _rates(stints):
    assert median(stint.busy for stint in stints) < 0.8, "The load generator was the bottleneck."
    return [stint.rate for stint in stints]
