"""The record of a finished game: enough to replay it, and to prove that the deal was fixed beforehand."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from typing import Annotated, Any, Final, Literal

from msgspec import UNSET, Struct, UnsetType, field

from emerald_engine import migrations, saving
from emerald_engine.edition import BUILT_IN_FILES, built_in_edition
from emerald_engine.game import Game
from emerald_engine.model.components import Edition
from emerald_engine.model.errors import IllegalMove, InvalidOption, NewerFormat, UnreadableData
from emerald_engine.model.events import Message, TakenBack, TimedOut
from emerald_engine.model.moves import BaseMove, Move, bare
from emerald_engine.model.setup import Setup
from emerald_engine.model.values import Result
from emerald_engine.model.vocabulary import Seat, about, quoted
from emerald_engine.rules.chance import seed_hash
from emerald_engine.rules.ruleset import RULINGS
from emerald_engine.rules.take_back import secret_shown
from emerald_engine.words.language import _, sentences
from emerald_engine.words.refusals import why_it_stands

__all__ = ["Record", "load_record", "replay", "steps", "verify"]

RECORD_FORMAT: Final = 3
RULES_VERSION: Final = max(RULINGS)  # the newest that this release can replay

By = Literal["player", "bot", "timeout"]


class Resign(BaseMove, frozen=True):
    """The seat resigned, was removed or lost on time. Only a record holds this."""

    out_of_time: bool = False


class TakeBack(BaseMove, frozen=True):
    """The seat took back the latest move that still stood. Only a record holds this."""


class RecordedMove(Struct, frozen=True, gc=False):
    """One move, with its payment resolved."""

    seat: Seat
    by: By
    move: Move | Resign | TakeBack


class Options(Struct, kw_only=True):
    """What the game was made with."""

    players: int
    max_rounds: int
    setup: Setup | None = None
    rigged: bool
    seed_hash: Annotated[str | None, about("As it was shown from the start. Null if rigged.")]
    names: Annotated[list[str], about("By seat.")]


class Record(Struct, kw_only=True):
    """A finished game, with all that it takes to replay it."""

    format: int = RECORD_FORMAT
    rules_version: int = 1
    options: Options
    edition_or_id: Annotated[Edition | str, about("The id of a built-in edition, or any other in full.")] = (
        field(name="edition")
    )
    seed: str
    moves: list[RecordedMove]
    result: Result
    game: Annotated[str, about("Only in an export: the game's id.")] | UnsetType = UNSET
    created_at: Annotated[str, about("Only in an export: RFC 3339, in UTC.")] | UnsetType = UNSET
    your_seat: Annotated[Seat, about("Only in a seat's own export.")] | UnsetType = UNSET
    talk: Annotated[list[Message], about("Only in a seat's own export: the table talk.")] | UnsetType = UNSET

    def __post_init__(self) -> None:
        given, self.format = self.edition_or_id, RECORD_FORMAT
        if isinstance(given, Edition) and given.id in BUILT_IN_FILES and given == built_in_edition(given.id):
            self.edition_or_id = given.id

    @property
    def edition(self) -> Edition:
        given = self.edition_or_id
        return built_in_edition(given) if isinstance(given, str) else given


class Recorder:
    """Makes the moves of a game from its start, and keeps them for its record."""

    def __init__(self, game: Game, setup: Setup | None = None, takebacks: bool = False) -> None:
        self.game = game
        self.setup = setup
        self.moves: list[RecordedMove] = []
        self._takebacks = takebacks
        # Who made each of the latest moves, and the game before it. No turn has nearly so many.
        self._standing: deque[tuple[int, Game]] = deque(maxlen=64)

    def apply(self, seat: int, move: Move | Mapping[str, Any], by: By = "player") -> Move:
        before = self.game.copy() if self._takebacks else None
        if by == "timeout":
            self.game.note(TimedOut(int(seat)))
        made = self.game.apply(seat, move)
        self.moves.append(RecordedMove(int(seat), by, bare(made)))
        if before:
            self._standing.append((seat, before))
        return made

    def take_back(self, seat: int) -> None:
        """Undo the seat's last move. Raises `IllegalMove` if it showed a secret or is not the last."""
        if not self._standing or self._standing[-1][0] != seat:
            raise IllegalMove("2.8", _("Only the last move can be taken back, by the player who made it."))
        before = self._standing[-1][1]
        if why := secret_shown(self.game.log[len(before.log) :], seat):
            raise IllegalMove("2.8", sentences([_("That move cannot be taken back."), why_it_stands(why)]))
        self.game.note(TakenBack(seat, self.game.take_back(before)))
        self._standing.pop()
        self.moves.append(RecordedMove(seat, "player", TakeBack()))

    def repeat(self, entry: RecordedMove) -> None:
        """Do what an entry of a record did."""
        if isinstance(entry.move, TakeBack):
            self.take_back(entry.seat)
        elif isinstance(entry.move, Resign):
            self.resign(entry.seat, entry.by, entry.move.out_of_time)
        else:
            self.apply(entry.seat, entry.move, entry.by)

    def resign(self, seat: int, by: By = "player", out_of_time: bool = False) -> None:
        self.game.resign(seat, out_of_time=out_of_time)
        self.moves.append(RecordedMove(seat, by, Resign(out_of_time)))

    def record(self, names: Sequence[str] | None = None) -> Record:
        game, view = self.game, self.game.view(names=names)
        if view.result is None:
            raise InvalidOption("game", "A game has a record only once it is finished.")
        options = Options(
            players=game.players,
            max_rounds=view.max_rounds,
            setup=self.setup,
            rigged=view.rigged,
            seed_hash=view.seed_hash,
            names=[str(seat.name) for seat in view.seats],
        )
        return Record(
            rules_version=game.rules_version,
            options=options,
            edition_or_id=game.edition,
            seed=game.seed,
            moves=self.moves,
            result=view.result,
        )


def load_record(data: str | bytes) -> Record:
    """Raises `UnreadableData`, or its subclass `NewerFormat`."""
    record = saving.decode(data, Record, RECORD_FORMAT, "game record")
    if record.rules_version > RULES_VERSION:
        raise NewerFormat(
            _("This record was played under later rules ({version}). Upgrade to open it.").format(
                version=record.rules_version
            )
        )
    if isinstance(given := record.edition_or_id, Edition):
        saving.check_stored_edition(given, "game record")
    elif given not in BUILT_IN_FILES:
        raise NewerFormat(
            _("This record's edition, {id}, is not built in here. Upgrade to open it.").format(
                id=quoted(given)
            )
        )
    if len(record.options.names) != record.options.players:
        raise UnreadableData(_("This record is damaged: it needs one name for each player."))
    return record


def replay(record: Record, at: int | None = None) -> Game:
    """The game after its first `at` moves, or after all. Raises `UnreadableData` if one is illegal."""
    stop = len(record.moves[:at])
    return next(islice(positions(record), stop, None))


def steps(record: Record) -> Iterator[tuple[Game, int, Move | Resign | TakeBack]]:
    """The game, the seat and its move, just before each of the record's moves, in one pass.

    It is one and the same game, which is over once the loop is. Keep a `copy` of any moment that you need.
    """
    for game, entry in zip_longest(positions(record), record.moves):
        if entry:
            yield game, entry.seat, entry.move


def positions(record: Record) -> Iterator[Game]:
    """One and the same game, as dealt and then after each of the record's moves."""
    options = record.options
    if record.rules_version != record.edition.rules_version:
        raise UnreadableData(_("This record was altered: its rules are not those of its edition."))
    try:
        game = Game.new(
            options.players,
            record.seed,
            edition=record.edition,
            setup=options.setup,
            max_rounds=options.max_rounds,
            rigged=options.rigged,
        )
    except InvalidOption as error:
        raise UnreadableData(sentences([_("This record was altered."), str(error)])) from None
    recorder = Recorder(game, takebacks=any(isinstance(entry.move, TakeBack) for entry in record.moves))
    for number, entry in enumerate(record.moves, start=1):
        yield game
        try:
            recorder.repeat(entry)
        except (IllegalMove, InvalidOption) as error:
            fault = _("This record was altered: move {number} is illegal.").format(number=number)
            raise UnreadableData(sentences([fault, str(error)])) from None
    if record.result.reason == "aborted" and game.result is None:
        game.abort()
    yield game


def verify(record: Record, paced: Callable[[Iterable[Game]], Iterable[Game]] = iter) -> Game:
    """Replay a record and check its seed hash and its result. Raises `UnreadableData` for an altered one.

    A server passes `paced` to do other work between the moves.
    """
    options = record.options
    if options.seed_hash != (None if options.rigged else seed_hash(record.seed)):
        raise UnreadableData(_("This record was altered: its seed does not match its seed hash."))
    if options.setup is not None and not options.rigged:
        raise UnreadableData(_("This record was altered: it has a setup, yet says that it was not rigged."))
    *_earlier, game = paced(positions(record))
    if game.result is None or not migrations.same_result(record.result, game.result):
        raise UnreadableData(_("This record was altered: its moves do not lead to its result."))
    return game
