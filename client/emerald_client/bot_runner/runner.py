"""Plays one bot's games on a server, each in a thread of its own, until there are no more to play."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Final

from emerald_client.bot_runner.drivers import Driver
from emerald_client.bot_runner.errors import KeepsFailing
from emerald_client.bot_runner.online import OnlineSeat, Outcome, Tell, is_gone
from emerald_client.bot_runner.trial import try_out
from emerald_client.client import Client
from emerald_client.errors import Problem
from emerald_client.remote_game import RemoteGame
from emerald_protocol.games import Summary

# A game in which nobody has moved for so long stops counting towards `parallel`.
SILENT_SECONDS: Final = 60
_REST_SECONDS: Final = 600
_PAUSE_SECONDS: Final = 1
_SHORTEST_CLOCK: Final = 2
_FAILED_GAMES_TO_STOP: Final = 3


class Source(ABC):
    """Where a runner's games come from. `finished` means that the runner should take no more."""

    finished = False

    @abstractmethod
    def look(self) -> None:
        """Ask the server once, and give the runner what there is to play."""

    def close(self) -> None:  # noqa: B027
        """The runner has stopped. Leave nobody waiting for it."""


class Runner:
    """It takes on `parallel` games at once, and stops after `games`. Call it from one thread only."""

    def __init__(
        self, new_driver: Callable[[], Driver], tell: Tell, parallel: int, games: int | None
    ) -> None:
        self.tell = tell
        self.outcomes: list[Outcome] = []
        self.playing: dict[str, OnlineSeat] = {}
        self.ended: set[str] = set()
        # By game: when the bot accepted an invitation to one that has not started yet.
        self.promised: dict[str, float] = {}
        self._new_driver = new_driver
        self._parallel = parallel
        self._games = games
        # A class's process is used again, since its imports can be slow.
        self._spare_drivers = [new_driver()]
        self._endings: SimpleQueue[tuple[OnlineSeat, Outcome | Exception]] = SimpleQueue()
        self._failed_games = 0
        self._clock_needed: float = _SHORTEST_CLOCK
        self.name = self._spare_drivers[0].name

    @property
    def busy(self) -> int:
        """How many games are being played, apart from those that wait for an absent player."""
        return sum(seat.silence < SILENT_SECONDS for seat in self.playing.values())

    @property
    def room(self) -> int:
        """How many more games it should take on now."""
        wanted = self._parallel if self._games is None else self._games - len(self.outcomes)
        promised = sum(time.monotonic() - since < SILENT_SECONDS for since in self.promised.values())
        return max(0, min(self._parallel, wanted) - self.busy - promised)

    @property
    def is_overbooked(self) -> bool:
        """Whether it would have too many games if all that it has promised began now."""
        return bool(self.promised) and self.busy + len(self.promised) > self._parallel

    def knows(self, game: str) -> bool:
        return game in self.playing or game in self.ended

    def try_out(self) -> None:
        """Raises `UnusableBot`."""
        driver = self._spare_drivers[0]
        driver.check()
        self._clock_needed = max(_SHORTEST_CLOCK, try_out(driver))

    def objection(self, game: Summary) -> str | None:
        """Why the bot should not take a seat in this game, if there is a reason."""
        clock = min(filter(None, (game.turn_seconds, game.reaction_seconds, game.idle_seconds)))
        if game.rigged:
            return "its deal is rigged"
        return f"it allows only {clock:g} s for a move" if clock < self._clock_needed else None

    def play(self, game: RemoteGame) -> None:
        """Begin to play a seat, whose game need not have started. `game` must have a client of its own."""
        driver = self._spare_drivers.pop() if self._spare_drivers else self._new_driver()
        seat = self.playing[game.id] = OnlineSeat(game, driver, self.tell, _REST_SECONDS)
        Thread(target=self._play, args=(seat,), daemon=True).start()

    def play_by_key(self, account: Client, game: str) -> None:
        self.tell(f"Playing {account.server}/games/{game}")
        self.play(Client(account.server, key=account.key, attempts=3).game(game))

    def run(self, sources: Sequence[Source]) -> None:
        """Raises `KeepsFailing`. However it ends, the seats of games in play stay the bot's."""
        with ExitStack() as stack:
            for source in sources:
                stack.callback(source.close)
            stack.callback(self._stop)
            while True:
                enough = self._games is not None and len(self.outcomes) >= self._games
                if not (enough or any(source.finished for source in sources)):
                    for source in sources:
                        source.look()
                        if source.finished:
                            break
                elif not self.busy:
                    return
                with suppress(Empty):
                    self._note(*self._endings.get(timeout=_PAUSE_SECONDS))
                if self._failed_games >= _FAILED_GAMES_TO_STOP:
                    raise KeepsFailing(
                        f"{self.name} was resigned for its faults in {self._failed_games} games in a row. "
                        "Mend it, try it with 'emerald arena', and run this command again."
                    )

    def close(self) -> None:
        while self._spare_drivers:
            self._spare_drivers.pop().close()

    def _play(self, seat: OnlineSeat) -> None:
        try:
            self._endings.put((seat, seat.play()))
        except Exception as error:
            self._endings.put((seat, error))

    def _note(self, seat: OnlineSeat, ending: Outcome | Exception) -> None:
        del self.playing[seat.game.id]
        if len(self._spare_drivers) < self._parallel:
            self._spare_drivers.append(seat.driver)
        else:
            seat.driver.close()
        if isinstance(ending, Outcome):
            if ending.reason != "aborted" or ending.faults:
                self.outcomes.append(ending)
                self._failed_games = self._failed_games + 1 if seat.resigned_for_faults else 0
        elif isinstance(ending, Problem) and is_gone(ending):
            self.tell(f"Game {seat.game.id} is gone, or the seat is no longer the bot's.")
        else:
            raise ending
        self.ended.add(seat.game.id)

    def _stop(self) -> None:
        # A game that ended during the last look at the server still counts.
        with suppress(Empty, Problem):
            while True:
                self._note(*self._endings.get_nowait())
        for seat in self.playing.values():
            seat.stop()
