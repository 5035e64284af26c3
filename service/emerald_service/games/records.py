"""A finished game's record, and what can be replayed from it."""

from collections import OrderedDict
from typing import Final, NamedTuple

from emerald_engine import Game, View
from emerald_engine.model.events import Message, RematchOffered, TokenReplaced
from emerald_engine.record import Options, Record, RecordedMove, Recorder, TakeBack, positions
from emerald_engine.words.language import _
from emerald_protocol.games import ScoreHistory
from emerald_service.games import reading
from emerald_service.games.pacing import paced
from emerald_service.games.summaries import commitment
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem, invalid
from emerald_service.store.models import FINISHED
from emerald_service.wire import ReplayQuery

_GAMES_KEPT: Final = 32
_MOVES_BETWEEN_SNAPSHOTS: Final = 12
_NOT_RECORDED: Final = Message | TokenReplaced | RematchOffered


class _Course(NamedTuple):
    """What one replay of a whole game leaves behind, so that later questions about it are cheap."""

    moves: list[RecordedMove]
    scores: list[list[int]]
    snapshots: dict[int, bytes]  # by the number of moves made
    seqs: list[int]  # of the engine's events in the real log, which also has the table talk


_courses: OrderedDict[object, _Course] = OrderedDict()


def record(tx: GameTransaction) -> Record:
    require_finished(tx)
    loaded, meta, games = tx.loaded, tx.meta, tx.services.games
    assert loaded.game.result is not None
    return Record(
        rules_version=loaded.edition.rules_version,
        options=Options(
            players=meta.options.players,
            max_rounds=meta.options.max_rounds,
            setup=games.setup(meta.id),
            rigged=meta.rigged,
            seed_hash=commitment(meta),
            names=reading.seated(meta),
        ),
        edition_or_id=loaded.edition,
        seed=meta.seed,
        moves=[RecordedMove(one.seat, one.by, one.move) for one in games.moves(meta.id)],
        result=loaded.game.result,
    )


def earlier_view(tx: GameTransaction, query: ReplayQuery) -> View:
    course, meta = _course_of(tx), tx.meta
    length = len(course.moves)
    if query.at is not None and query.at > length:
        raise invalid("at", _("The game has {length} moves. Give 0 to {length}.").format(length=length))
    if query.seat is not None and query.seat >= meta.options.players:
        raise invalid("seat", _("Give a seat from 0 to {last}.").format(last=meta.options.players - 1))
    at = length if query.at is None else query.at
    start = max(number for number in course.snapshots if number <= at)
    recorder = Recorder(
        Game.restore(course.snapshots[start], tx.loaded.edition), takebacks=meta.options.takebacks
    )
    for entry in course.moves[start:at]:
        recorder.repeat(entry)
    seen = recorder.game.view(query.seat, names=reading.seated(meta))
    reading.label(seen, meta)

    seen.last_seq = course.seqs[seen.last_seq] - 1 if seen.last_seq < len(course.seqs) else meta.last_seq
    if (after := query.events_after) is not None:
        stored = tx.services.games.events(meta.id, after, seen.last_seq)
        seen.events = reading.as_seen_by(query.seat, stored, after, tx.loaded)
    return seen


def score_history(tx: GameTransaction) -> ScoreHistory:
    return ScoreHistory(_course_of(tx).scores)


def require_finished(tx: GameTransaction) -> None:
    if tx.meta.status != FINISHED:
        raise Problem("not-finished", _("This holds the game's secrets. Ask again once the game has ended."))


def _course_of(tx: GameTransaction) -> _Course:
    require_finished(tx)
    key = tx.game_id, tx.meta.created_at, tx.loaded.snapshot
    _courses[key] = course = _courses.pop(key, None) or _replay(tx)
    if len(_courses) > _GAMES_KEPT:
        _courses.popitem(last=False)
    return course


def _replay(tx: GameTransaction) -> _Course:
    whole, log = record(tx), tx.services.games.events(tx.game_id, 0, tx.meta.last_seq)
    seqs = [seq for seq, event in enumerate(log, 1) if not isinstance(event, _NOT_RECORDED)]
    course, length = _Course(whole.moves, [], {}, seqs), len(whole.moves)
    for number, game in enumerate(paced(positions(whole))):
        course.scores.append(game.scores)
        # A take-back needs the move before it, so replaying cannot start at one.
        if number == length or (
            number % _MOVES_BETWEEN_SNAPSHOTS == 0 and not isinstance(whole.moves[number].move, TakeBack)
        ):
            course.snapshots[number] = game.snapshot()
    return course
