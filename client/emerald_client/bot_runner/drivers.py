"""The three kinds of bot behind one interface: built in, a Python class and a program."""

import math
import sys
import time
import traceback
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from threading import Lock
from typing import Any, Final, NamedTuple

from emerald_client.bot_runner.errors import Fault, Stopped, UnusableBot
from emerald_client.bot_runner.messages import Decide, End, Load, Message, Start, deliver
from emerald_client.bot_runner.process import Process, stops_deferred
from emerald_client.bot_runner.surroundings import Surroundings
from emerald_engine.bots import BUILT_IN

START_SECONDS: Final = 30
_SECONDS_TO_IMPORT: Final = 120
_SECONDS_TO_EXIT: Final = 2
_LONGEST_TRACEBACK: Final = 10_000


class TimeLimits(NamedTuple):
    """The seconds that a bot has for a decision, and the extra seconds that it has to start.

    `game` is for all the decisions of a driver that plays one game. With it, passing any limit is a forfeit.
    """

    decision: float
    start: float = START_SECONDS
    game: float = math.inf


class Driver(ABC):
    """Talks to one bot, through one game after another. `name` is what the other players see."""

    name: str

    @abstractmethod
    def send(self, message: Message) -> Any:
        """The answer to a `Decide`, not yet known to be a move. Raises `Fault`."""

    @property
    def running(self) -> bool:
        """False once a fault has cost the bot its memory, so that it needs a new `Start`."""
        return True

    @property
    def last_words(self) -> str:
        """The end of what the bot's process wrote to standard error."""
        return ""

    def take_log(self) -> str:
        """What the bot has printed, if that is kept and not passed on."""
        return ""

    def clock(self) -> float:
        """Seconds, for measuring how long the bot thinks."""
        return time.perf_counter()

    def check(self) -> None:  # noqa: B027
        """Raise `UnusableBot` now, if there is a way to know that no game could start."""

    def close(self) -> None:  # noqa: B027
        """End any process of the bot's. A later `Start` makes another."""

    def retire(self) -> None:  # noqa: B027
        """Close for good, even while another thread is using the bot."""


class BuiltIn(Driver):
    """Trusted to return, so it runs in this process at full speed."""

    def __init__(self, name: str, options: Mapping[str, int]) -> None:
        self.name = name
        self._make = partial(BUILT_IN[name], **options)

    def send(self, message: Message) -> Any:
        try:
            if isinstance(message, Start):
                self._bot = self._make()
            return deliver(message, self._bot)
        except Exception:
            raise Fault("crash", f"raised an exception.\n{traceback.format_exc().rstrip()}") from None

    def clock(self) -> float:
        return time.thread_time()


class _InOwnProcess(Driver):
    """A bot in a process of its own, with a time limit on each answer."""

    _process: Process | None = None

    def __init__(self, name: str, limits: TimeLimits, place: Surroundings) -> None:
        self.name = name
        self._limits = limits
        self._place = place
        self._seconds_left, self._seconds_to_start = limits.game, limits.start
        self._starting = Lock()
        self._retired = False

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.running

    @property
    def last_words(self) -> str:
        return self._process.last_words if self._process else ""

    def take_log(self) -> str:
        return self._place.take_log()

    def close(self) -> None:
        if self._process:
            self._process.stop()

    def retire(self) -> None:
        with self._starting:
            self._retired = True
        self.close()
        self._place.close()

    def _start(self, command: Sequence[str]) -> None:
        # A stop that came before the assignment would leave a process that `close` does not know of.
        with stops_deferred(), self._starting:
            if self._retired:
                raise Stopped
            self._process = Process(command, self._place)

    def _answer(self, message: Message | Load, seconds: float, starting: bool) -> Any:
        """The game's time pays for it, but for the first `limits.start` seconds of starting."""
        assert self._process is not None
        free = self._seconds_to_start if starting else 0
        allowed = min(seconds, self._seconds_left + free)
        try:
            return self._process.ask(message, allowed)
        except Fault as fault:
            if fault.kind != "hang" or self._limits.game == math.inf:
                raise
            spent = f"thought for over {self._limits.game:g} s in one game (--game-timeout)."
            raise Fault("limit", spent if allowed < seconds else fault.detail) from None
        finally:
            free = min(free, self._process.waited)
            self._seconds_to_start -= free
            self._seconds_left -= self._process.waited - free


class Program(_InOwnProcess):
    """One process for one seat of one game."""

    def __init__(self, name: str, command: Sequence[str], limits: TimeLimits, place: Surroundings) -> None:
        super().__init__(name, limits, place)
        self._command = command
        self._extra_seconds = 0.0

    def send(self, message: Message) -> Any:
        if isinstance(message, Start):
            self.close()
            self._start(self._command)
            # A program does not answer `start`, so its start-up is part of its first decision.
            self._extra_seconds = self._limits.start
        assert self._process is not None
        if isinstance(message, Decide):
            extra, self._extra_seconds = self._extra_seconds, 0
            return self._answer(message, self._limits.decision + extra, starting=bool(extra))
        self._process.tell(message)
        if isinstance(message, End):
            self._process.finish(_SECONDS_TO_EXIT)
        return None


class PythonClass(_InOwnProcess):
    """Played by `host`, whose process lasts from game to game because imports can be slow."""

    def __init__(self, module: str, name: str, limits: TimeLimits, place: Surroundings) -> None:
        super().__init__(name, limits, place)
        self._load = Load(module, name)
        self._busy = False

    def check(self) -> None:
        try:
            if not self.running:
                self._launch()
        except Fault as fault:
            raise UnusableBot(f"{self._load.module}:{self._load.name} {fault.detail}") from None

    def send(self, message: Message) -> Any:
        if not self.running:
            self._launch()
        extra = self._limits.start if isinstance(message, Start) else 0
        return self._ask(message, self._limits.decision + extra, "raised an exception")

    def close(self) -> None:
        if self._process and not self._busy:
            # An orderly exit flushes the files that the bot has open.
            self._process.finish(_SECONDS_TO_EXIT)
        super().close()

    def _launch(self) -> None:
        self._start([sys.executable, "-P", "-m", "emerald_client.bot_runner.host"])
        seconds = max(self._limits.start, _SECONDS_TO_IMPORT if self._limits.game == math.inf else 1)
        try:
            self._ask(self._load, seconds, "cannot be loaded")
        except Fault:
            self.close()
            raise

    def _ask(self, message: Message | Load, seconds: float, failed: str) -> Any:
        assert self._process is not None
        self._busy = True
        reply = self._answer(message, seconds, starting=isinstance(message, Load | Start))
        self._busy = False
        # The bot shares its process with the host, so it could have written the reply itself.
        if not isinstance(reply, dict):
            self._process.stop()
            raise Fault("illegal", "wrote on the runner's own output.")
        if "error" in reply:
            self._process.check_limits(str(reply["error"]).rpartition("\n")[2])
            raise Fault("crash", f"{failed}.\n{str(reply['error'])[-_LONGEST_TRACEBACK:]}")
        return reply.get("value")
