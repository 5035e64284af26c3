"""The one game that the model is in, on a server or against bots, and what it has been told of it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Event
from time import monotonic

from msgspec import to_builtins

from emerald_client.errors import Problem, Unavailable
from emerald_client.failures import Failure
from emerald_client.mcp import replies
from emerald_client.mcp.deal import Deal, Fixed
from emerald_client.parsing.bots import against_bots, find_bots
from emerald_client.parsing.links import Where, read_link
from emerald_client.render.briefing import position
from emerald_client.render.scene import Scene
from emerald_client.sessions import GameSession
from emerald_client.sessions.server import ServerGame
from emerald_client.sessions.solo import SoloGame
from emerald_client.storage import seating
from emerald_client.storage.seats import Seat, connect, saved_seats
from emerald_client.storage.solo import path_for
from emerald_engine.bots import BUILT_IN
from emerald_engine.game import Game
from emerald_engine.model.components import Edition
from emerald_engine.model.events import Message
from emerald_engine.record import Record, load_record

# The server's ways of saying that the game has moved on since the last look.
_MOVED_ON = ("stale-prompt", "not-your-turn", "game-over")
# Offline bots play for this long in a call. `wait` lets them go on.
BOT_SECONDS: float = 5


class Session:
    """The server, the name and what is `fixed` are the user's choice: no words at the table change them."""

    def __init__(self, server: str, name: str, edition: Edition, fixed: Fixed, hints: bool = True) -> None:
        self._hints = hints
        self._coach = ThreadPoolExecutor(1)
        self._review: Future[str] | None = None
        self._server, self._name, self._edition, self._fixed = server, name, edition, fixed
        self._solo_save = path_for(name, edition, *fixed) if fixed.anything else path_for(name)
        self._source: GameSession | None = None
        self._seat: Seat | None = None  # None against bots
        self._told = 0  # the last event that has reached the model
        self._said: tuple[str, int] | None = None
        self.begin(Event())

    def begin(self, abandoned: Event) -> None:
        """Start a call. `abandoned` is set once nobody awaits it; else `on_delivery` is called at its end."""
        self._abandoned, self._deadline = abandoned, monotonic() + BOT_SECONDS
        self.on_delivery: Callable[[], None] = lambda: None

    def _out_of_time(self) -> bool:
        return self._abandoned.is_set() or monotonic() >= self._deadline

    @property
    def edition(self) -> Edition:
        return self._source.scene.edition if self._source else self._edition

    def start(self, asked: Deal) -> str:
        players, bots, online, max_rounds = deal = self._fixed.applied_to(asked)
        names = find_bots(",".join(bots), BUILT_IN)
        # Online too, this refuses bots that would leave no seat.
        rivals = against_bots(names, players, usual="heuristic")
        if self._is_playing():
            return f"You already have a game. Finish it or resign before you start another.\n\n{self.look()}"
        if online:
            made = connect(self._server).create(
                players, bots=names, edition=self._edition.id, max_rounds=max_rounds
            )
            self._sit(seating.host(self._server, made, self._name))
        else:
            game = Game.new(players, self._fixed.seed, edition=self._edition, max_rounds=max_rounds)
            self._open(SoloGame(self._solo_save, game, self._name, rivals, seat=self._fixed.seat or 0))
        return (
            "The user has fixed this game's options, in place of yours.\n\n" * (deal != asked) + self.look()
        )

    def join(self, link: str) -> str:
        if self._fixed.anything:
            raise Failure("The user has fixed which game you play. Call start_game.")
        # Only the id is taken from a link, so no key is ever sent to a server that the user did not name.
        where, invite = read_link(Where(game=link))
        if where.token or not where.game:
            raise Failure("Give the game's id, or a link that is meant for sharing: one with no token in it.")
        if self._is_playing() and not (self._seat and self._seat.game == where.game):
            raise Failure("You already have a game. Finish it or resign before you join another.")
        seat = Seat(server=self._server, game=where.game, name=self._name, invite=invite)
        self._sit(seating.enter(seat, lambda summary: None))
        return self.look()

    def table(self) -> Scene:
        """The game as it was at the last look."""
        return self._game().scene

    def look(self) -> str:
        self._game().refresh()
        return self._shown()

    def move(self, prompt_id: int, picks: list[str]) -> str:
        source = self._game()
        if not (source.scene.view.prompt and source.scene.view.prompt.id == prompt_id):
            raise self._not_open(prompt_id)
        move = replies.whole_move(source.scene, picks)
        try:
            source.act(to_builtins(move))
        except Problem as problem:
            if problem.code in _MOVED_ON:
                raise self._not_open(prompt_id) from None
            raise
        return f"Played: {move.label}.\n\n{self._shown_if_needed()}"

    def wait(self, seconds: float) -> str:
        source = self._game()
        self._deadline = monotonic() + seconds
        if self._seat:
            game = self._seat.remote()
            # In short polls, so that a cancelled call soon makes way for the next.
            while not self._out_of_time() and not ((view := game.wait(1, moves=False)).prompt or view.result):
                pass
        source.refresh()
        return self._shown_if_needed()

    def hint(self) -> str:
        source = self._game()
        if not self._hints:
            raise Failure("The user has turned hints off.")
        if self._seat:
            source.hint()  # The server refuses where the game has no hints. Its words would name players.
        return replies.hint(source.scene)

    def review(self, seconds: float) -> str:
        source = self._game()
        source.refresh()
        if source.scene.view.result is None or source.scene.seat is None:
            raise Failure("A game has a review only once it is over.")
        # On a thread of its own, since it may take longer than one call.
        self._review = self._review or self._coach.submit(replies.review, self._record(), source.scene.seat)
        self._deadline = monotonic() + seconds
        while not (self._review.done() or self._out_of_time()):
            wait([self._review], timeout=0.1)
        return (
            self._review.result() if self._review.done() else "The coach is still at work. Call review again."
        )

    def _record(self) -> Record:
        if isinstance(self._source, SoloGame):
            return self._source.record()
        assert self._seat is not None
        return load_record(self._seat.remote().record())

    def say(self, text: str) -> str:
        source = self._game()
        if self._said != (text, source.scene.view.version):
            source.say(text)
            self._said = (text, source.scene.view.version)
        return "Said."

    def resign(self) -> str:
        source = self._game()
        source.refresh()
        if self._seat and source.scene.view.status == "open":
            seating.leave(self._seat)
            self._source = self._seat = None
            return "You have left the game before its start."
        if self._is_playing():
            source.resign()
        return f"You are out of this game, and may start or join another.\n\n{self._shown()}"

    def _game(self) -> GameSession:
        if source := self._source or self._resumed():
            return source
        raise Failure("You have no game. Call start_game or join_game.")

    def _resumed(self) -> GameSession | None:
        """The game from before this process started. A game against bots has a save until it is over."""
        if self._solo_save.exists():
            self._open(SoloGame.resume(self._solo_save))
        elif self._fixed.anything:
            return None
        elif seat := next((one for one in saved_seats(self._server) if one.name == self._name), None):
            try:
                self._sit(seat)
            except Problem as problem:
                if not _is_lost(problem):
                    raise
        return self._source

    def _is_playing(self) -> bool:
        try:
            if (source := self._source or self._resumed()) and self._seat:
                source.refresh()
        except Problem as problem:
            # A lost or unreachable game must not keep the model from every other.
            if not (_is_lost(problem) or isinstance(problem, Unavailable)):
                raise
            return False
        if source is None:
            return False
        view = source.scene.view
        return view.result is None and not (view.you and view.seats[view.you.seat].resigned)

    def _sit(self, seat: Seat) -> None:
        self._open(ServerGame(seat))
        self._seat = seat

    def _open(self, source: GameSession) -> None:
        if isinstance(source, SoloGame):
            source.out_of_time = self._out_of_time
        source.refresh()
        self._source, self._seat, self._told, self._said, self._review = source, None, 0, None, None

    def _not_open(self, prompt_id: int) -> Failure:
        return Failure(
            f"Prompt {prompt_id} is not open, so this call played nothing. "
            f"If you answered it before, that answer stands.\n\n{self.look()}"
        )

    def _shown(self) -> str:
        scene = self.table()
        text = position(scene.view, scene.edition, [one for one in scene.events if one.seq > self._told])
        self.on_delivery = partial(self._mark_told, self._source, scene.view.last_seq)
        if self._seat and scene.view.status == "open":
            text += f"\nOthers can join at {self._seat.remote().summary().url}\nCall wait."
        return text

    def _mark_told(self, source: GameSession | None, seq: int) -> None:
        if source is self._source:
            self._told = max(self._told, seq)

    def _shown_if_needed(self) -> str:
        """The whole table only when there is something to decide or to read."""
        scene = self.table()
        view = scene.view
        talk = [one for one in scene.events if one.seq > self._told and isinstance(one, Message)]
        if view.prompt or view.result or any(one.seat != scene.seat for one in talk):
            return self._shown()
        return "It is not your move yet. Call wait."


def _is_lost(problem: Problem) -> bool:
    return problem.code in ("not-found", "unauthorized")
