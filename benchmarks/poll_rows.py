"""From a move to the next player's held poll returning, on a server that holds thousands of polls."""

import itertools
import selectors
import time
from statistics import quantiles
from typing import NamedTuple

from benchmarks.games import PLAYERS, sensible_moves, start_game
from benchmarks.load import Connection, drive, request
from benchmarks.measuring import Figure
from emerald_service.launcher.supervisor import allow_many_open_files
from tests.support.server import Server
from tests.support.table import Line

WAIT_SECONDS = 30
# Real polls do not all begin in the same instant, so they do not all time out in the same instant.
ARRIVAL_SECONDS_A_POLL = 0.005
# Longer than a poll lasts, so that polls are timing out and being renewed meanwhile.
MEASURED_SECONDS = 32
MOVES = 667
DEALS = 32


class _Cost(NamedTuple):
    delays: list[float]
    memory: float
    web: float
    redis: float


def polls(folder):
    cost = _measure(folder, 2000)
    yield from _figures(cost, 2000)
    yield Figure("Meanwhile: the web processes' CPU, % of one core", [cost.web], "Redis", [cost.redis])


def many_polls(folder):
    yield from _figures(_measure(folder, 10_000), 10_000)


def _figures(cost, held):
    p99 = quantiles(cost.delays, n=100)[-1]
    yield Figure(f"From a move to the next player, with {held:,} polls held: p99, ms", [p99])
    yield Figure("Meanwhile: the server's memory, MB", [cost.memory])


def _measure(folder, held):
    allow_many_open_files()
    limits = {"EMERALD_MAX_HELD_POLLS": held}
    with Server(folder, env=limits) as server, selectors.DefaultSelector() as selector:
        line = Line(server.url)
        # Every seat but the mover waits, and one poll is always on its way back.
        games = [_Game(line, 1 + n % DEALS) for n in range(held // (PLAYERS - 1) + 1)]
        moved = games[:: len(games) // MOVES][:MOVES]
        drive(
            server.port, [[move for game in moved[n::DEALS] for move in game.opening] for n in range(DEALS)]
        )
        for game in moved:
            game.awaited = game.mover
        room = _Room(server.port, selector)
        for game in games:
            for seat in set(range(PLAYERS)) - {game.awaited}:
                room.hold(game.poll(seat))
            room.wait(min(ARRIVAL_SECONDS_A_POLL * held, WAIT_SECONDS) / len(games))
        delays, parts = [], [server.web_processes(), [server.own_redis()]]
        for process in itertools.chain(*parts):
            process.cpu_percent()  # It counts from one call to the next.
        mover = Connection(server.port)  # Not before now: the server closes a connection that is idle.
        for game in moved:
            delays.append(room.hand_over(game, mover))
            room.wait(MEASURED_SECONDS / MOVES)
        web, redis = (sum(process.cpu_percent() for process in part) for part in parts)
        assert len(room.polls) >= held
        memory = sum(_memory_of(process) for process in server.family()) / 1e6
        for connection in (mover, *room.polls.values()):
            connection.close()
    return _Cost(delays, memory, web, redis)


class _Game:
    """A game whose next move, after the `opening`, ends the first turn."""

    def __init__(self, line, seed):
        played = sensible_moves(seed)
        last = next(n for n in itertools.count(PLAYERS) if played[n][0] != played[n + 1][0])
        self._table, (*self.opening, self.move) = start_game(line, seed, played[: last + 1])
        self.mover, self.next_player = played[last][0], played[last + 1][0]
        self.awaited = played[0][0]  # until the opening has been played

    def poll(self, seat):
        return request(
            "GET", f"{self._table.path}/view?wait={WAIT_SECONDS}&until=prompt", token=self._table.tokens[seat]
        )


class _Room:
    """The held polls, by request. One that times out is sent again at once, as a client would."""

    def __init__(self, port, selector):
        self.polls = {}
        self._port = port
        self._selector = selector

    def hold(self, poll):
        connection = self.polls[poll] = Connection(self._port)
        connection.sendall(poll)
        self._selector.register(connection, selectors.EVENT_READ, poll)

    def wait(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            for key, _ in self._selector.select(left):
                if key.fileobj.read():
                    key.fileobj.sendall(key.data)

    def hand_over(self, game, mover):
        """Milliseconds from sending the move to the next player having their view. The mover then waits."""
        poll = game.poll(game.next_player)
        with self.polls.pop(poll) as connection:
            self._selector.unregister(connection)
            start = time.perf_counter()
            mover.sendall(game.move)
            while b'"prompt":null' in connection.reply():
                connection.sendall(poll)
            delay = (time.perf_counter() - start) * 1000
        mover.reply()
        self.hold(game.poll(game.mover))
        return delay


def _memory_of(process):
    """On Linux, pages that processes share are divided among them. Elsewhere each counts them in full."""
    usage = process.memory_full_info()
    return getattr(usage, "pss", usage.rss)
