"""`--auto-join`: finds a runner its games among a server's open ones."""

import math
import shlex
import sys
import time
from contextlib import suppress
from itertools import islice
from typing import Final

from emerald_client.bot_runner.held_seats import HeldSeats
from emerald_client.bot_runner.online import is_gone, persist
from emerald_client.bot_runner.runner import Runner, Source
from emerald_client.client import Client
from emerald_client.errors import Problem
from emerald_client.storage.seats import Seat
from emerald_protocol.games import Summary

# How long a bot waits for the other seats to fill before it looks for a game that needs only itself.
PATIENCE_SECONDS: Final = 10
_GAMES_CONSIDERED: Final = 100


class Lobby(Source):
    """A server's open games, as a bot of this name sees them. `spec` is for the command that resumes one."""

    def __init__(self, runner: Runner, server: str, name: str, spec: str, key: str | None = None) -> None:
        self._runner = runner
        self._tell = runner.tell
        self._server = server
        self._name = name
        self._spec = spec
        self._client = Client(server, attempts=3)
        # Only a retry inside one call keeps its idempotency key, and so cannot take a second seat.
        self._joiner = Client(server, key=key, attempts=sys.maxsize, patience=math.inf)
        self._held = HeldSeats(server, name)
        # By game: the bot's seat, and when it took it.
        self._seats: dict[str, tuple[Seat, float]] = {}
        self._passed_over: set[str] = set()
        self._resumed = self._looking = False

    def look(self) -> None:
        if not self._resumed:
            self._resumed = True
            for seat in self._held.abandoned():
                self._resume(seat)
        self._forget_ended()
        if self._runner.room:
            self._join()
        else:
            self._leave_if_slow()

    def close(self) -> None:
        """Free each seat that would hold up a lobby, and keep each whose game has begun."""
        self._forget_ended()
        for seat, _ in list(self._seats.values()):
            with suppress(Problem, KeyboardInterrupt):
                if self._leave(seat):
                    continue
            seat.save()
            words = ["emerald", "bot", self._spec, "--game", seat.game, "--as", seat.name]
            self._tell(
                f"The seat is saved, and --auto-join resumes it. To finish its game: {shlex.join(words)}"
            )
        self._held.release()

    def _join(self) -> None:
        if not self._looking:
            self._tell(f"Looking for an open game on {self._server}.")
            self._looking = True
        for game in self._open_games():
            if self._runner.room and (seat := self._sit(game)):
                try:
                    self._held.keep(seat)
                except OSError as error:
                    self._tell(f"The seat cannot be saved, so a later run could not resume it: {error}")
                self._tell(f"Took seat {seat.seat} of {game.url}")
                self._looking = False
                self._play(seat)

    def _sit(self, game: Summary) -> Seat | None:
        try:
            joined = self._joiner.join(game.id, self._name)
        except Problem as problem:
            if problem.body.get("status") not in (404, 409):
                raise
            # Seats that are kept for others look free, so do not ask again.
            self._passed_over.add(game.id)
            return None
        return Seat(server=self._server, game=game.id, name=self._name, seat=joined.seat, token=joined.token)

    def _resume(self, seat: Seat) -> None:
        try:
            game = persist(self._client.game(seat.game, seat.token).summary, self._tell)
            live = game.status != "finished" and not game.seats[seat.seat or 0].resigned
        except Problem as problem:
            if not is_gone(problem):
                raise
            live = False
        # With an account, the inbox has already resumed it.
        if not live or (self._runner.knows(seat.game) and self._joiner.key):
            self._held.forget(seat)
        elif not self._runner.knows(seat.game):
            self._tell(f"Resuming seat {seat.seat} of {game.url}")
            self._play(seat)

    def _play(self, seat: Seat) -> None:
        self._seats[seat.game] = seat, time.monotonic()
        self._runner.play(Client(self._server, attempts=3).game(seat.game, seat.token))

    def _leave_if_slow(self) -> None:
        slow = [
            seat
            for game, (seat, taken) in self._seats.items()
            if not self._runner.playing[game].started and time.monotonic() - taken >= PATIENCE_SECONDS
        ]
        wanted = slow and any(_free_seats(game) == 1 for game in self._open_games())
        if wanted and persist(lambda: self._leave(slow[0]), self._tell):
            self._tell(f"Left game {slow[0].game}, which is slow to fill.")

    def _leave(self, seat: Seat) -> bool:
        """Free the seat. False if the game has started."""
        assert seat.seat is not None
        try:
            self._client.game(seat.game, seat.token).remove(seat.seat)
        except Problem as problem:
            if problem.code in ("already-started", "game-over"):
                return False
            if not is_gone(problem):
                raise
        self._held.forget(self._seats.pop(seat.game)[0])
        return True

    def _forget_ended(self) -> None:
        for game in self._runner.ended & self._seats.keys():
            self._held.forget(self._seats.pop(game)[0])

    def _open_games(self) -> list[Summary]:
        """Those that the bot would join. The nearest to starting come first, and of them the oldest."""
        newest = persist(lambda: list(islice(self._client.games("open"), _GAMES_CONSIDERED)), self._tell)
        wanted = []
        for game in reversed(newest):
            if self._runner.knows(game.id) or game.id in self._passed_over:
                continue
            if objection := self._runner.objection(game):
                self._tell(f"Passing over game {game.id}: {objection}.")
                self._passed_over.add(game.id)
            else:
                wanted.append(game)
        return sorted(wanted, key=_free_seats)


def _free_seats(summary: Summary) -> int:
    return sum(seat.name is None for seat in summary.seats)
