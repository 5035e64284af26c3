"""A game as one request loaded it, with the changes that it has not yet committed. No I/O happens here."""

from emerald_engine import Edition, Event, Game, Move, Setup
from emerald_engine.game import secret_shown
from emerald_engine.model.events import TakenBack
from emerald_engine.model.moves import bare
from emerald_engine.record import By, Recorder, Resign, TakeBack
from emerald_engine.words.language import _
from emerald_service.games import positions
from emerald_service.problems import Problem
from emerald_service.store.games import StoredGame
from emerald_service.store.models import (
    FINISHED,
    OPEN,
    PLAYING,
    SEARCH,
    SECOND,
    Changes,
    LastMove,
    StoredMove,
)
from emerald_service.store.tokens import digest


class LoadedGame:
    """`changes` await the commit.

    `changed` asks for a new `version`, and `touched` for a commit that leaves the version alone.
    """

    def __init__(self, stored: StoredGame, edition: Edition) -> None:
        self.meta, self.snapshot, self.now, self.head = stored
        self.edition = edition
        self._game: Game | None = None
        self._is_shared = True
        self.latest_events: list[Event] = []  # those of this request's last commit
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.stored_status, self.stored_accounts = self.meta.status, self.meta.accounts
        self.changed = self.touched = self._played = False
        self.changes = Changes()

    @property
    def game(self) -> Game:
        """Only to be read. It is opened when needed: an unchanged view or a held poll does without."""
        if self._game is None:
            assert self.snapshot is not None
            self._game = positions.opened(self.snapshot, self.edition)
        return self._game

    def _game_to_change(self) -> Game:
        if self._is_shared:
            self._game, self._is_shared = self.game.copy(), False
        return self.game

    @property
    def is_due(self) -> bool:
        return self.meta.due_at is not None and self.meta.due_at <= self.now

    def is_played_by_bot(self, seat: int) -> bool:
        occupant = self.meta.seat(seat)
        return occupant.resigned or occupant.bot is not None

    def require_started(self) -> None:
        if self.meta.status == OPEN:
            raise Problem(
                "not-started", _("The game starts when its last seat is taken. Wait, or add a bot.")
            )

    def require_playing(self) -> None:
        self.require_started()
        if self.meta.status == FINISHED:
            raise Problem("game-over", _("The game has ended."))

    def deal(self, setup: Setup | None) -> None:
        meta, options = self.meta, self.meta.options
        meta.rules_version = self.edition.rules_version
        self._game = Game.new(
            options.players,
            meta.seed,
            edition=self.edition,
            setup=setup,
            max_rounds=options.max_rounds,
            rigged=meta.rigged,
        )
        self._follow(0)

    def take_over(self, past: Recorder) -> None:
        """In place of a deal: go on from moves that were made in another game."""
        self.meta.rules_version, self._game = self.edition.rules_version, past.game
        self.changes.moves = [StoredMove(0, one.seat, one.by, one.move) for one in past.moves]
        self._follow(0)

    def play(self, seat: int, move: Move, by: By) -> None:
        """Raises `IllegalMove`, and then nothing has changed."""
        logged = len(self.game.log)
        sent, made = bare(move), bare(self._game_to_change().apply(seat, move))
        self.changes.moves.append(
            StoredMove(self.meta.prompt_id, seat, by, made, None if sent == made else digest(sent))
        )
        self._follow(logged)

    def play_undoably(self, seat: int, move: Move) -> None:
        """As `play`, for the first move since the game was loaded."""
        self.play(seat, move, "player")
        if self.meta.status == PLAYING:
            self.meta.last_move = LastMove(seat, secret_shown(self.changes.events, seat))
            self.changes.earlier_snapshot = self.snapshot

    def take_back(self, seat: int, earlier_snapshot: bytes) -> None:
        undone = self._game_to_change().take_back(Game.restore(earlier_snapshot, self.edition))
        self.changes.moves.append(StoredMove(self.meta.prompt_id, seat, "player", TakeBack()))
        self._follow(len(self.game.log))
        self.log(TakenBack(seat, undone))

    def abort(self) -> None:
        logged = len(self.game.log)
        self._game_to_change().abort()
        self._follow(logged)

    def resign(self, seat: int, by: By, out_of_time: bool = False) -> None:
        logged = len(self.game.log)
        self._game_to_change().resign(seat, out_of_time=out_of_time)
        self.meta.seat(seat).resigned, self.meta.seat(seat).out_of_time = True, out_of_time
        self.changes.moves.append(StoredMove(self.meta.prompt_id, seat, by, Resign(out_of_time)))
        self._follow(logged)

    def log(self, *events: Event) -> None:
        """The service numbers the events, since table talk adds to them without touching the snapshot."""
        self.changes.events += events
        self.meta.last_seq += len(events)
        self.touched = True

    def seal(self) -> None:
        """Bring `meta` and the snapshot up to date for the commit."""
        meta = self.meta
        meta.version += self.changed
        meta.updated_at = self.now
        if self._played:
            self.changes.snapshot = self.snapshot = positions.saved(self.game, in_place_of=self.snapshot)
            self._is_shared = True
            is_bots_turn = meta.thinking is None and any(map(self.is_played_by_bot, meta.waiting_for))
            meta.due_at = 0 if is_bots_turn else meta.deadline

    def committed(self, head: bytes) -> None:
        self.head, self.latest_events = head, self.changes.events
        self._start_afresh()

    def _follow(self, logged: int) -> None:
        """Take over what the engine has just done, and start the clock if it opened a prompt."""
        meta, game = self.meta, self.game
        self.changed = self._played = True
        self.log(*game.log[logged:])
        meta.waiting_for, meta.result = tuple(game.waiting_for), game.result
        meta.status = PLAYING if meta.result is None else FINISHED
        meta.last_move = self.changes.earlier_snapshot = None
        meta.thinking = self._thinker()
        if meta.result is not None:
            meta.deadline = None
        elif game.prompt_id != meta.prompt_id:
            seconds = self.seconds_allowed() if meta.thinking is None else None
            meta.prompt_id, meta.asked_at = game.prompt_id, self.now
            meta.deadline = None if seconds is None else self.now + round(seconds * SECOND)

    @property
    def is_answer_secret(self) -> bool:
        """Whether the time that a bot took over the open prompt could show its tokens or its side."""
        return self.game.prompt_kind in ("interrupt", "keep-agent", "change-side")

    def _thinker(self) -> int | None:
        seat = next((one for one in self.meta.waiting_for if self.meta.seat(one).bot == SEARCH), None)
        return None if seat is None or self.is_answer_secret else seat

    def seconds_allowed(self) -> float | None:
        """The clock for the open prompt."""
        options = self.meta.options
        return (
            options.turn_seconds
            if self.game.prompt_kind in ("turn", "start-city")
            else options.reaction_seconds
        )
