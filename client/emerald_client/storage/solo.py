"""Games against bots: a save for each one in play, and a record for each finished one."""

import time
from pathlib import Path

import msgspec

from emerald_client.storage import home
from emerald_engine.model.setup import Setup
from emerald_engine.record import Record, RecordedMove

# Left out of a save's name, so that the first release's saves are still found by their options.
_FIELDS_ADDED_TO_EDITIONS = (", rules_version=1", ", on_claim=None")


class SoloSave(msgspec.Struct, kw_only=True):
    format: int = home.FORMAT
    name: str
    bots: list[str]
    game: msgspec.Raw
    # The first release kept neither of these, so a game that it saved ends with no record.
    moves: list[RecordedMove] | None = None
    setup: Setup | None = None


def last_played() -> Path | None:
    return next(iter(home.newest_first("solo", "*.json")), None)


def path_for(*options: object) -> Path:
    """Each choice of options has a save of its own, so that trying another never costs a game."""
    key = ascii(options)
    for unset in _FIELDS_ADDED_TO_EDITIONS:
        key = key.replace(unset, "")
    return home.home() / "solo" / f"{home.digest_of(key)}.json"


def keep_record(record: Record) -> Path:
    name = f"solo-{time.strftime('%Y-%m-%d-%H%M')}-{home.digest(record.seed, record.moves)[:4]}.json"
    path = home.home() / "records" / name
    home.write(path, record)
    return path
