"""Games against bots: a save for each one in play, and a record for each finished one."""

import time
from pathlib import Path

import msgspec

from emerald_client.migrations import solo_options_as_first_saved
from emerald_client.storage import home
from emerald_engine.model.setup import Setup
from emerald_engine.record import Record, RecordedMove


class SoloSave(msgspec.Struct, kw_only=True):
    format: int = home.FORMAT
    name: str
    bots: list[str]
    game: msgspec.Raw
    seat: int = 0
    # The first release kept neither of these, so a game that it saved ends with no record.
    moves: list[RecordedMove] | None = None
    setup: Setup | None = None


def last_played() -> Path | None:
    return next(iter(home.newest_first("solo", "*.json")), None)


def path_for(*options: object) -> Path:
    """Each choice of options has a save of its own, so that trying another never costs a game."""
    return home.home() / "solo" / f"{home.digest_of(solo_options_as_first_saved(options))}.json"


def keep_record(record: Record) -> Path:
    name = f"solo-{time.strftime('%Y-%m-%d-%H%M')}-{home.digest(record.seed, record.moves)[:4]}.json"
    path = home.home() / "records" / name
    home.write(path, record)
    return path
