"""A bot at a seat on a server. It waits out restarts and rate limits for as long as they last."""

import time
from collections.abc import Callable
from functools import partial
from typing import Final, TypeVar

from msgspec import Struct

from emerald_client.bot_runner.bot_seat import BotSeat
from emerald_client.bot_runner.drivers import Driver
from emerald_client.bot_runner.errors import Fault, Refused, Stopped
from emerald_client.bot_runner.messages import Start
from emerald_client.errors import Problem, Unavailable
from emerald_client.remote_game import RemoteGame
from emerald_client.transport import POLL_SECONDS
from emerald_engine.game import new_seed
from emerald_engine.model.events import TimedOut
from emerald_engine.model.moves import Move
from emerald_engine.model.view import Prompt, View
from emerald_engine.model.vocabulary import TIMEOUTS_TO_RESIGN

Reply = TypeVar("Reply")
Tell = Callable[[str], None]

_PAUSE_SECONDS: Final = 1
# The prompt closed while the bot thought: its clock ran out, or its seat was resigned.
_TOO_LATE: Final = ("stale-prompt", "not-your-turn", "game-over")
_BAD_MOVE: Final = ("illegal-move", "invalid", "malformed", "too-large")


class Outcome(Struct):
    """One game on a server. `win` is the bot's share of it."""

    id: str
    seat: int
    win: float
    reason: str
    faults: int


def persist(request: Callable[[], Reply], tell: Tell) -> Reply:
    """Repeat a request, which must be safe to repeat, until the server can answer it."""
    waited = False
    while True:
        try:
            reply = request()
        except Problem as outage:
            if not isinstance(outage, Unavailable) and outage.body.get("status") != 500:
                raise
            if not waited:
                tell(f"{outage.detail} Trying until it answers.")
            waited = True
            time.sleep(outage.body.get("retry_after", _PAUSE_SECONDS))
        else:
            if waited:
                tell("The server answers again.")
            return reply


def is_gone(problem: Problem) -> bool:
    """The game was deleted, or the seat is no longer the bot's."""
    return problem.body.get("status") in (401, 403, 404)


def _reason(view: View, seat: int) -> str:
    """Why the game ended for this seat: the result's reason, or `timeout` if a clock decided it."""
    reason = view.result.reason if view.result else "resignation"
    is_won_on_time = reason == "resignation" and all(one.out_of_time for one in view.seats if one.resigned)
    return "timeout" if is_won_on_time or view.seats[seat].out_of_time else reason


class OnlineSeat:
    """A bot's seat in one game, from wherever it stands until it is over or the seat has resigned.

    With `rest_after`, the bot's process is ended whenever the game has been silent for so many seconds.
    """

    def __init__(self, game: RemoteGame, driver: Driver, tell: Tell, rest_after: float | None = None) -> None:
        self.game = game
        self.driver = driver
        self.started = False
        self.resigned_for_faults = False
        self._tell = tell
        self._rest_after = rest_after
        self._faults = 0
        self._stopped = False
        self._last_seq = 0
        self._silent_since: float | None = None

    @property
    def silence(self) -> float:
        """For how many seconds the bot has been waiting for the other players, with no move by any."""
        since = self._silent_since
        return 0 if since is None else time.monotonic() - since

    def play(self) -> Outcome:
        """Raises `Problem` if the seat or the game is gone, and `Stopped` after `stop`."""
        edition = self._request(self.game.edition)
        view = self._look(0, 0)
        while view.status == "open":
            view = self._look(0, POLL_SECONDS)
        if view.you is None:
            raise Problem.of("unauthorized", "You have no seat in this game.")
        self.started = True
        seat, side = view.you.seat, view.you.identity
        bot = BotSeat(self.driver, Start(edition, seat, new_seed()), self._on_fault)

        def make(move: Move) -> View:
            self._silent_since = time.monotonic()
            return self._act(move, bot.last_seq)

        def miss(prompt: Prompt, _default: Move) -> View:
            """The server is told, so that a bot which only fails is not taken for one that plays."""
            return self._request(lambda: self.game.time_out(prompt.id, events_after=bot.last_seq))

        timeouts = set[int | None]()
        while True:
            timeouts |= {one.seq for one in view.events if isinstance(one, TimedOut) and one.seat == seat}
            if view.result or view.seats[seat].resigned:
                break
            if view.prompt:
                self._silent_since = None
                view = bot.play(view, make, time_out=partial(miss, view.prompt))
            else:
                self._note_silence(view)
                view = self._look(bot.last_seq, POLL_SECONDS)
        self._silent_since = None
        is_called_off = view.result is not None and not view.result.winners
        self.resigned_for_faults = bot.must_resign or (is_called_off and bot.faults_in_a_row > 0)
        if bot.must_resign:
            self._tell(f"{self.driver.name} resigns after {TIMEOUTS_TO_RESIGN} faults in a row.")
        if view.result:
            bot.end(view)
        winners, reason = view.result.winners if view.result else [], _reason(view, seat)
        win = 1 / len(winners) if seat in winners else 0
        verdict = (
            "won" if win == 1 else "shared the win of" if win else "left" if reason == "aborted" else "lost"
        )
        how = "on time" if reason == "timeout" else reason
        self._tell(f"{self.driver.name} {verdict} game {self.game.id} as a {side.title()} ({how}).")
        # Each fault at a prompt is logged as a timeout, and so is each prompt that the clock took.
        return Outcome(self.game.id, seat, win, reason, max(self._faults, len(timeouts)))

    def stop(self) -> None:
        """From another thread: end the bot, and send nothing more."""
        self._stopped = True
        self.driver.retire()

    def _note_silence(self, view: View) -> None:
        if self._silent_since is None or view.last_seq != self._last_seq:
            self._silent_since, self._last_seq = time.monotonic(), view.last_seq
        elif self._rest_after is not None and self.silence > self._rest_after:
            self.driver.close()

    def _request(self, request: Callable[[], Reply]) -> Reply:
        def unless_stopped() -> Reply:
            if self._stopped:
                raise Stopped
            return request()

        return persist(unless_stopped, self._tell)

    def _look(self, seen: int, seconds: int) -> View:
        return self._request(lambda: self.game.wait(seconds, events_after=seen))

    def _act(self, move: Move, seen: int) -> View:
        """The same request waits for the next prompt."""
        try:
            return self._request(lambda: self.game.act(move, events_after=seen, wait=POLL_SECONDS))
        except Problem as problem:
            if problem.code in _BAD_MOVE:
                raise Refused(problem.detail) from None
            view = self._look(seen, 0)
            if problem.code not in _TOO_LATE and not (view.you and view.seats[view.you.seat].resigned):
                raise
            self._tell(f"{self.driver.name} answered too late, and the game has moved on.")
            return view

    def _on_fault(self, fault: Fault) -> None:
        if self._stopped:
            raise Stopped
        self._faults += 1
        self._tell(f"Fault ({fault.kind}) in game {self.game.id}: {self.driver.name} {fault.detail}")
