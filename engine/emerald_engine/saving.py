"""The stored forms of a game. Each carries a format version, and a newer one is refused."""

from codecs import BOM_UTF8
from typing import Final, TypeVar

from msgspec import DecodeError, Struct, json
from msgspec.structs import astuple

from emerald_engine.components import Edition
from emerald_engine.edition.check import check_edition
from emerald_engine.errors import EditionError, NewerFormat, UnreadableData
from emerald_engine.events import Event
from emerald_engine.referee import all_moves
from emerald_engine.rules.book import book_of
from emerald_engine.rules.places import survey
from emerald_engine.rules.state import SNAPSHOT_FORMAT, State, Table

_STATE_FIELDS: Final = len(State.__struct_fields__)


class Versioned(Struct):
    format: int


class SavedGame(Versioned):
    """All that it takes to carry on elsewhere."""

    edition: Edition
    state: State
    log: list[Event]


V = TypeVar("V", bound=Struct)


def decode(data: str | bytes, kind: type[V], newest: int, what: str) -> V:
    """Read stored JSON whose `format` is at most `newest`."""
    try:
        data = (data if isinstance(data, bytes) else data.encode()).removeprefix(BOM_UTF8)
        if (format := json.decode(data, type=Versioned).format) > newest:
            raise NewerFormat(
                f"This {what} has format {format}, and this release reads up to {newest}. Upgrade to open it."
            )
        return json.decode(data, type=kind)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise UnreadableData(f"This is not a {what}, or it is damaged: {error}.") from None


def check_stored_edition(edition: Edition, what: str) -> None:
    try:
        check_edition(edition)
    except EditionError as error:
        raise UnreadableData(f"The edition in this {what} is damaged: {error.faults[0]}") from None


def _state_of(table: Table) -> State:
    return State(*astuple(table)[:_STATE_FIELDS])


def _table_of(state: State, edition: Edition, log: list[Event]) -> Table:
    table = Table(*astuple(state), book=book_of(edition), log=log)
    survey(table)
    return table


def snapshot(table: Table) -> bytes:
    state = _state_of(table)
    state.earlier_events = table.last_seq
    return json.encode(state)


def restore(data: bytes, edition: Edition) -> Table:
    return _table_of(decode(data, State, SNAPSHOT_FORMAT, "saved game"), edition, [])


def to_json(table: Table) -> str:
    return json.encode(SavedGame(SNAPSHOT_FORMAT, table.book.edition, _state_of(table), table.log)).decode()


def from_json(text: str | bytes) -> Table:
    saved = decode(text, SavedGame, SNAPSHOT_FORMAT, "saved game")
    check_stored_edition(saved.edition, "saved game")
    try:
        table = _table_of(saved.state, saved.edition, saved.log)
        # Listing the moves looks up most of what a hand edit could have broken.
        for seat in table.waiting_for:
            all_moves(table, table.players[seat])
    except LookupError:
        raise UnreadableData("This saved game is damaged: its position does not fit its edition.") from None
    return table
