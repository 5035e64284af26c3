"""Finds an unattended bot its next game."""

import math
import sys
import time
from contextlib import suppress
from itertools import islice
from typing import Final

from emerald_client.bots.online import Tell, persist
from emerald_client.client import Client, RemoteGame
from emerald_client.errors import Problem
from emerald_client.replies import Summary

_LOOK_EVERY_SECONDS: Final = 1
# How long a bot waits for the other seats to fill before it looks for a game that needs only itself.
PATIENCE_SECONDS: Final = 10
_GAMES_CONSIDERED: Final = 100
# The game filled or was deleted, or its host freed the bot's seat.
GONE: Final = ("game-full", "already-started", "not-found", "unauthorized")


class Lobby:
    def __init__(self, server: str, name: str, tell: Tell) -> None:
        self._client = Client(server, attempts=3)
        # Only a retry inside one call keeps its idempotency key, and so cannot take a second seat.
        self._joiner = Client(server, attempts=sys.maxsize, patience=math.inf)
        self._name = name
        self._tell = tell
        self._unwelcome: set[str] = set()

    def next_game(self) -> RemoteGame:
        """A seat in a game that has started."""
        while True:
            game = self._join()
            try:
                if self._starts(game):
                    return game
            except Problem as problem:
                if problem.code not in GONE:
                    raise
                self._tell(f"Lost the seat in game {game.id} before the start.")
                self._unwelcome.add(game.id)
            except KeyboardInterrupt:
                # A seat left taken would hold up everyone who joins later.
                with suppress(Problem):
                    self._leave(game)
                raise

    def _join(self) -> RemoteGame:
        said = False
        while True:
            for summary in self._open_games():
                try:
                    joined = self._joiner.join(summary.id, self._name)
                except Problem as problem:
                    if problem.code not in GONE:
                        raise
                else:
                    self._tell(f"Joined {summary.url} in seat {joined.seat}.")
                    game = self._client.game(joined.id, joined.token)
                    game.seat = joined.seat
                    return game
            if not said:
                self._tell(f"Waiting for an open game on {self._client.server}.")
            said = True
            time.sleep(_LOOK_EVERY_SECONDS)

    def _open_games(self) -> list[Summary]:
        """Those nearest to starting come first, and of them the oldest."""
        newest = persist(lambda: list(islice(self._client.games("open"), _GAMES_CONSIDERED)), self._tell)
        return sorted((one for one in reversed(newest) if one.id not in self._unwelcome), key=_free_seats)

    def _starts(self, game: RemoteGame) -> bool:
        """Wait for the start, or give up the seat for a game that the bot would fill."""
        while persist(lambda: game.wait(PATIENCE_SECONDS), self._tell).status == "open":
            if any(_free_seats(other) == 1 and other.id != game.id for other in self._open_games()):
                if persist(lambda: self._leave(game), self._tell):
                    self._tell(f"Left game {game.id}, which is slow to fill.")
                    return False
        return True

    def _leave(self, game: RemoteGame) -> bool:
        """False if the game has started after all."""
        assert game.seat is not None
        try:
            game.remove(game.seat)
        except Problem as problem:
            if problem.code not in ("forbidden", "already-started", "game-over"):
                raise
            return False
        return True


def _free_seats(summary: Summary) -> int:
    return sum(seat.name is None for seat in summary.seats)
