"""The stored forms of a game. Each carries a format version, and a newer one is refused."""

from typing import Final, TypeVar

from msgspec import DecodeError, Struct, json
from msgspec.structs import astuple

from emerald_engine import migrations
from emerald_engine.edition.check import check_edition
from emerald_engine.model.components import Edition
from emerald_engine.model.errors import EditionError, NewerFormat, UnreadableData
from emerald_engine.model.events import Event
from emerald_engine.model.state import SNAPSHOT_FORMAT, State
from emerald_engine.rules.places import survey
from emerald_engine.rules.position import Position
from emerald_engine.rules.referee import all_moves, ruleset_of

SAVE_FORMAT: Final = 3
_STATE_FIELDS: Final = len(State.__struct_fields__)


class Versioned(Struct):
    format: int


class SavedGame(Versioned):
    """All that it takes to carry on elsewhere."""

    edition: Edition
    state: State
    log: list[Event]


V = TypeVar("V", bound=Struct)


def _text(data: str | bytes) -> str:
    return data.decode("utf-8-sig") if isinstance(data, bytes) else data.removeprefix("\ufeff")


def decode(data: str | bytes, kind: type[V], newest: int, what: str) -> V:
    """Read stored JSON whose `format` is at most `newest`."""
    try:
        if (format := json.decode(text := _text(data), type=Versioned).format) > newest:
            raise NewerFormat(
                f"This {what} has format {format}, and this release reads up to {newest}. Upgrade to open it."
            )
        return json.decode(text, type=kind)
    except UnicodeError:
        raise UnreadableData(f"This {what} is not UTF-8 text, or it is damaged. Save it as UTF-8.") from None
    except (DecodeError, RecursionError) as error:
        raise UnreadableData(f"This is not a {what}, or it is damaged: {error}.") from None


def check_stored_edition(edition: Edition, what: str) -> None:
    try:
        check_edition(edition)
    except EditionError as error:
        raise UnreadableData(f"The edition in this {what} is damaged: {error.faults[0]}") from None


def _state_of(position: Position) -> State:
    return State(*astuple(position)[:_STATE_FIELDS])


def _position_of(state: State, edition: Edition, log: list[Event]) -> Position:
    if state.rules_version != edition.rules_version:
        raise UnreadableData("This saved game follows other rules than this edition. Pass its own edition.")
    position = Position(*astuple(state), ruleset=ruleset_of(edition), log=log)
    survey(position)
    migrations.upgrade_position(position)
    return position


def snapshot(position: Position) -> bytes:
    state = _state_of(position)
    state.earlier_events = position.last_seq
    return json.encode(state)


def restore(data: bytes, edition: Edition) -> Position:
    return _position_of(decode(data, State, SNAPSHOT_FORMAT, "saved game"), edition, [])


def to_json(position: Position) -> str:
    return json.encode(
        SavedGame(SAVE_FORMAT, position.ruleset.edition, _state_of(position), position.log)
    ).decode()


def from_json(text: str | bytes) -> Position:
    saved = decode(text, SavedGame, SAVE_FORMAT, "saved game")
    if saved.format < SAVE_FORMAT:
        saved.log = migrations.upgraded_log(saved.log, _text(text))
    check_stored_edition(saved.edition, "saved game")
    try:
        position = _position_of(saved.state, saved.edition, saved.log)
        # Listing the moves looks up most of what a hand edit could have broken.
        for seat in position.waiting_for:
            all_moves(position, position.players[seat])
    except LookupError:
        raise UnreadableData("This saved game is damaged: its position does not fit its edition.") from None
    return position
