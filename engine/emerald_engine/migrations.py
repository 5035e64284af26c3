"""All that the engine needs to read what earlier releases wrote.

Snapshots and records in format 1 lack only fields that have defaults, and part of a result. Saves in formats
1 and 2 log a take-back as a message with a `notice`. Records before format 3 hold even a built-in
edition in full, as today's may.
"""

from collections.abc import Callable
from typing import Final

from msgspec import Struct, json
from msgspec.structs import fields

from emerald_engine.model.events import Event, Message, RematchOffered, TakenBack, TokenReplaced
from emerald_engine.model.state import SNAPSHOT_FORMAT
from emerald_engine.rules.ending import final_count
from emerald_engine.rules.position import Position

_NOTICES: Final[dict[str | None, Callable[[int], Event]]] = {
    "take-back": TakenBack,
    "new-token": TokenReplaced,
    "rematch": RematchOffered,
}


class OldMessage(Struct):
    """Reads the one field that a stored message may have beyond today's."""

    notice: str | None = None

    def upgraded(self, event: Event) -> Event:
        kind = _NOTICES.get(self.notice)
        return kind(event.seat) if kind and isinstance(event, Message) else event


class _OldSave(Struct):
    log: list[OldMessage]


def upgraded_log(log: list[Event], save: str) -> list[Event]:
    return list(map(OldMessage.upgraded, json.decode(save, type=_OldSave).log, log))


def upgrade_position(position: Position) -> None:
    position.format = SNAPSHOT_FORMAT
    if position.result and position.result.last is None:
        position.result = final_count(position, position.result.reason, None)


def same_result(kept: object, played: object) -> bool:
    """Equal, except that an optional field may be null in what was kept."""
    if isinstance(kept, Struct):
        given = [one.name for one in fields(kept) if one.required or getattr(kept, one.name) is not None]
        return all(same_result(getattr(kept, name), getattr(played, name)) for name in given)
    if isinstance(kept, list) and isinstance(played, list):
        return len(kept) == len(played) and all(map(same_result, kept, played))
    return kept == played
