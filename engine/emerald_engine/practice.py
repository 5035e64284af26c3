"""Playing on from a moment of a finished game."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from emerald_engine.model.errors import InvalidOption
from emerald_engine.record import Record, RecordedMove, Recorder, replay
from emerald_engine.words.language import _

Moves = Iterable[RecordedMove]


def rewind(record: Record, at: int, seat: int, paced: Callable[[Moves], Moves] = iter) -> Recorder:
    """The game after its first `at` moves, for `seat` to play on. It is rigged, since its seed is known.

    Raises `InvalidOption` unless that seat could still play then. A server passes `paced` to do other work
    between the moves.
    """
    if not 0 <= seat < record.options.players:
        raise InvalidOption(
            "seat", _("Give a seat from 0 to {last}.").format(last=record.options.players - 1)
        )
    if not 0 <= at < len(record.moves):
        detail = _("The game was over after move {last}. Give an earlier one.")
        raise InvalidOption("at", detail.format(last=len(record.moves)))
    dealt = replay(replace(record, options=replace(record.options, rigged=True)), 0)
    recorder = Recorder(dealt, record.options.setup, takebacks=True)
    for entry in paced(record.moves[:at]):
        recorder.repeat(entry)
    if dealt.resigned(seat):
        raise InvalidOption("at", _("That seat had resigned by then. Give an earlier move."))
    return recorder
