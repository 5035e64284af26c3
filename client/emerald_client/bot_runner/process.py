"""A bot's own process, which can neither block its caller nor fill its memory."""

import errno
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Condition, Thread, current_thread, main_thread
from typing import IO, Any, Final

import msgspec

from emerald_client.bot_runner.errors import Fault, excerpt
from emerald_client.bot_runner.surroundings import Surroundings

# Bytes that a bot may write to each of its two streams for one decision.
MOST_OUTPUT: Final = 1_000_000
_SECONDS_TO_DIE: Final = 1
STOP_SIGNALS: Final = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
# A wait is made of slices, so that one which was suspended can be left out.
_SLICE_SECONDS: Final = 0.25
_SECONDS_BETWEEN_MEASUREMENTS: Final = 0.05
# The system's own words for these two do not point to the script's first line.
_CANNOT_START: Final = {
    errno.ENOENT: "it or the interpreter on its #! line does not exist, or that line has a Windows line end",
    errno.ENOEXEC: "it is not a program for this machine. A script needs a #! line",
}


class _Guard:
    """A small process that kills a bot's process group if this process dies first, even by SIGKILL.

    It reads the group's id, and then waits for its input to close. Windows has no such groups.
    """

    _SCRIPT: Final = 'read group && { read _; kill -s KILL -- "-$group"; }'

    def __init__(self) -> None:
        self._shell = None
        if sys.platform != "win32":
            command = ["/bin/sh", "-c", self._SCRIPT]
            self._shell = Popen(
                command, 0, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
            )

    def watch(self, group: int) -> None:
        if self._shell and self._shell.stdin:
            self._shell.stdin.write(b"%d\n" % group)

    def dismiss(self) -> None:
        if self._shell:
            with self._shell:
                self._shell.kill()


class Process:
    """Speaks JSON lines. Each pipe has a thread, since Windows cannot wait on a pipe with a time limit."""

    def __init__(self, command: Sequence[str], place: Surroundings) -> None:
        self.waited = 0.0  # for the last answer, in seconds
        self._place = place
        self._guard = _Guard()
        try:
            self._child = Popen(
                place.command(command),
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                cwd=place.folder,
                env=place.environment(),
                start_new_session=True,
            )
        except OSError as error:
            self._guard.dismiss()
            why = _CANNOT_START.get(error.errno or 0, error.strerror)
            raise Fault("crash", f"could not be started: {why}.") from None
        self._guard.watch(self._child.pid)
        if place.sandboxed:
            # The bot may run as another user, and must still be able to open /dev/stdin and the like.
            for pipe in filter(None, (self._child.stdin, self._child.stdout, self._child.stderr)):
                os.fchmod(pipe.fileno(), 0o666)
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._news = Condition()
        self._output = b""
        self._logged = 0
        self._last_words = b""
        self._excess: str | None = None
        self._ended = False
        self._stopped = False
        _in_background(self._write, self._child.stdin)
        _in_background(self._read, self._child.stdout)
        self._logger = _in_background(self._pass_on, self._child.stderr)
        if place.sandboxed:
            Thread(target=self._watch, daemon=True).start()

    @property
    def running(self) -> bool:
        return not self._stopped

    @property
    def last_words(self) -> str:
        return self._last_words.decode(errors="replace").strip()

    def tell(self, message: object) -> None:
        self._outbox.put(msgspec.json.encode(message) + b"\n")

    def ask(self, message: object, seconds: float) -> Any:
        """The one line of JSON that answers the message. Anything else stops the process and is a `Fault`."""
        with self._news:
            self._logged = 0
            self.tell(message)
            in_time = self._await_answer(seconds)
            flooded, output, self._output = self._flooded(), self._output.strip(), b""
        try:
            self.check_limits()
            if flooded:
                raise Fault("flood", f"wrote over {MOST_OUTPUT:,} bytes for one decision.{excerpt(output)}")
            if not in_time:
                # Asked politely, it may say where it was stuck.
                with suppress(OSError):
                    os.kill(self._place.bot_pid(self._child.pid), signal.SIGTERM)
                self._wait(_SECONDS_TO_DIE)
                unfinished = f" It had not ended this line:{excerpt(output)}" if output else ""
                raise Fault("hang", f"gave no answer in {seconds:g} s.{unfinished}")
            if not output:
                how = self._how_it_ended()
                self._logger.join(_SECONDS_TO_DIE)
                self.check_limits(self.last_words.rpartition("\n")[2])
                raise Fault("crash", f"{how} without answering.")
            return _one_value(output)
        except Fault:
            # Whatever it wrote next would be taken as the answer to another prompt.
            self.stop()
            raise

    def check_limits(self, error: str = "") -> None:
        """Raises a `Fault` if the bot has passed a limit, or `error` says that it ran into one."""
        if excess := self._excess or self._place.excess(self._child.pid, error):
            self.stop()
            raise Fault("limit", f"{excess}.")

    def finish(self, seconds: float) -> None:
        """End its input, and give it so long to exit by itself."""
        self._outbox.put(b"")
        self._wait(seconds)
        self.stop()

    def stop(self) -> None:
        """End the process and all that it started."""
        if self._stopped:
            return
        self._child.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._stopped = True
        self._guard.dismiss()
        self._outbox.put(b"")
        self._wait(_SECONDS_TO_DIE)
        # Its last words come before the report of its fault.
        self._logger.join(_SECONDS_TO_DIE)

    def _await_answer(self, seconds: float) -> bool:
        """False once so many seconds have passed, not counting any that this process spent under Ctrl-Z."""
        self.waited = 0
        while self.waited < seconds:
            began, slice = time.monotonic(), min(seconds - self.waited, _SLICE_SECONDS)
            answered = self._news.wait_for(self._has_answered, slice)
            if (waited := time.monotonic() - began) < slice + _SLICE_SECONDS:
                self.waited += waited
            if answered:
                return True
        return False

    def _has_answered(self) -> bool:
        return b"\n" in self._output.lstrip() or self._ended or self._flooded()

    def _flooded(self) -> bool:
        return max(len(self._output), self._logged) > MOST_OUTPUT

    def _wait(self, seconds: float) -> None:
        with suppress(TimeoutExpired):
            self._child.wait(seconds)

    def _how_it_ended(self) -> str:
        self._wait(_SECONDS_TO_DIE)
        if (code := self._child.returncode) is None:
            return "closed its output"
        return f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"

    def _watch(self) -> None:
        """It measures between decisions too, when a bot could harm its rival."""
        while not (self._stopped or self._ended):
            if excess := self._place.excess(self._child.pid):
                self._excess = excess
                self._child.kill()
                return
            time.sleep(_SECONDS_BETWEEN_MEASUREMENTS)

    def _write(self, pipe: IO[bytes]) -> None:
        while line := self._outbox.get():
            pipe.write(line)
            pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        while not self._ended:
            chunk = os.read(pipe.fileno(), 65_536)
            with self._news:
                self._output += chunk
                self._ended = not chunk or len(self._output) > MOST_OUTPUT
                self._news.notify()

    def _pass_on(self, pipe: IO[bytes]) -> None:
        while chunk := os.read(pipe.fileno(), 65_536):
            with self._news:
                self._logged += len(chunk)
                self._last_words = (self._last_words + chunk)[-500:]
                if self._flooded():
                    self._news.notify()
                    continue
            self._place.hear(chunk)


@contextmanager
def stops_deferred() -> Iterator[None]:
    """Hold back the stop signals until the block is over. Not by a signal mask: children inherit that."""
    stops = STOP_SIGNALS if current_thread() is main_thread() else ()
    held: list[int] = []
    handlers = {stop: signal.signal(stop, lambda number, _: held.append(number)) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
        for number in held:
            signal.raise_signal(number)


def _in_background(work: Callable[[IO[bytes]], None], pipe: IO[bytes] | None) -> Thread:
    def run() -> None:
        assert pipe is not None
        # A broken pipe means that the bot has gone, which `ask` reports.
        with suppress(OSError), pipe:
            work(pipe)

    thread = Thread(target=run, daemon=True)
    thread.start()
    return thread


def _one_value(output: bytes) -> Any:
    if b"\n" in output:
        raise Fault("flood", f"wrote more than one line. Log to standard error instead.{excerpt(output)}")
    try:
        return msgspec.json.decode(output.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        advice = "Answer with one move on one line, and log to standard error."
        raise Fault("illegal", f"wrote a line that is not JSON. {advice}{excerpt(output)}") from None
