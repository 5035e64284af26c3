"""A bot in one seat of one game, whose faults never stop that game. The same offline and online."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec import json
from msgspec.structs import replace

from emerald_client.bot_runner.drivers import Driver
from emerald_client.bot_runner.errors import Fault, Refused, excerpt
from emerald_client.bot_runner.messages import Decide, End, Start
from emerald_engine.bots import as_move
from emerald_engine.game import timeout_move
from emerald_engine.match import Match
from emerald_engine.model.errors import IllegalMove, MalformedMove
from emerald_engine.model.events import Event
from emerald_engine.model.moves import Move
from emerald_engine.model.view import Prompt, View
from emerald_engine.model.vocabulary import TIMEOUTS_TO_RESIGN

Outcome = TypeVar("Outcome")


class BotSeat:
    """Give it views whose `events` are those after `last_seq`. `on_fault` hears of each fault."""

    def __init__(self, driver: Driver, start: Start, on_fault: Callable[[Fault], None]) -> None:
        self.last_seq = 0
        self.decisions = 0
        self.seconds = 0.0
        self._driver = driver
        self._start = start
        self._on_fault = on_fault
        self._started = False
        self._events: list[Event] = []
        self.faults_in_a_row = 0

    @property
    def must_resign(self) -> bool:
        return self.faults_in_a_row >= TIMEOUTS_TO_RESIGN

    def play(
        self, view: View, make: Callable[[Move], Outcome], time_out: Callable[[Move], Outcome]
    ) -> Outcome:
        """`make` the bot's move, which may raise `Refused`. After a fault, `time_out` makes another.

        Only a contest sets limits. Passing one loses the game, so that `Fault` is raised.
        """
        assert view.prompt is not None
        try:
            move = self._decide(view, view.prompt)
            try:
                outcome = make(move)
            except (IllegalMove, Refused) as refusal:
                detail = f"made an illegal move: {refusal}{excerpt(json.encode(move))}"
                raise Fault("illegal", detail) from None
        except Fault as fault:
            self.faults_in_a_row += 1
            self._on_fault(fault)
            if fault.kind == "limit":
                raise
            return time_out(timeout_move(view.prompt.moves))
        self.faults_in_a_row = 0
        return outcome

    def play_in(self, match: Match) -> None:
        """Answer the seat's prompt in an offline game, and resign the seat if that was one fault too many."""
        seat, game = self._start.seat, match.game
        make = partial(match.apply, seat)
        view = game.view(seat, self.last_seq, match.names)
        try:
            self.play(view, partial(make, by="bot"), partial(make, by="timeout"))
        except Fault:
            self.faults_in_a_row = TIMEOUTS_TO_RESIGN
        if self.must_resign and game.result is None:
            match.resign(seat, "timeout")

    def end(self, view: View) -> None:
        """Show the finished game to a bot that is still there to see it."""
        if self._started and self._driver.running:
            try:
                self._driver.send(End(view))
            except Fault as fault:
                self._on_fault(fault)

    def _decide(self, view: View, prompt: Prompt) -> Move:
        self._events += view.events
        self.last_seq = view.last_seq
        if not (self._started and self._driver.running):
            self._started = False
            self._driver.send(self._start)
            self._started = True
            # A bot that had to be restarted catches up from the first event.
            view = replace(view, events=list(self._events))
        began = self._driver.clock()
        try:
            answer = self._driver.send(Decide(view))
        finally:
            self.decisions += 1
            self.seconds += self._driver.clock() - began
        try:
            return as_move(answer, prompt.id)
        except MalformedMove as error:
            raise Fault("illegal", f"did not answer with a move. {error}\n  {answer!r:.300}") from None
