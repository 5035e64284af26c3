"""Every game that was played for a folder of results, so that none is played twice."""

import sqlite3
import zlib
from pathlib import Path
from typing import Any, Final

from msgspec import json, msgpack

from emerald_client.arena.game import Outcome
from emerald_client.failures import Failure, usage

FORMAT: Final = 1
_TABLES: Final = f"""
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value BLOB);
CREATE TABLE IF NOT EXISTS games (key TEXT PRIMARY KEY, outcome BLOB);
CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Store:
    """An SQLite file, which one run at a time can have open."""

    def __init__(self, path: Path) -> None:
        self._path = path
        path.touch(0o600)  # It holds the seed of every deal.
        self._db = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                self.close()
                raise Failure(f"{path} was saved by a newer emerald. Upgrade to use it.", "newer-format")
            self._db.executescript(_TABLES)
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Failure(
                    f"Another run is using {path.parent}. Wait for it, or stop it.", "busy"
                ) from None
            raise Failure(f"{path} cannot be used: {error}. Give another --out.", "unreadable") from None

    def close(self) -> None:
        self._db.close()

    def setting(self, option: str) -> Any:
        row = self._db.execute("SELECT value FROM settings WHERE name = ?", (option,)).fetchone()
        return row and json.decode(row[0])

    def agree(self, settings: dict[str, Any]) -> None:
        """Games that were played under other conditions cannot be counted together."""
        has_games = self._db.execute("SELECT 1 FROM games").fetchone()
        for option, value in settings.items():
            if has_games and self.setting(option) != value:
                raise usage(
                    f"{self._path.parent} holds games that were played with another {option}. "
                    "To resume, give the same options as before. To start afresh, give another --out.",
                    "other-conditions",
                )
        rows = [(option, json.encode(value)) for option, value in settings.items()]
        self._db.executemany("REPLACE INTO settings VALUES (?, ?)", [] if has_games else rows)

    def keys(self) -> set[str]:
        return {key for (key,) in self._db.execute("SELECT key FROM games")}

    def outcome(self, key: str) -> Outcome | None:
        row = self._db.execute("SELECT outcome FROM games WHERE key = ?", (key,)).fetchone()
        return msgpack.decode(zlib.decompress(row[0]), type=Outcome) if row else None

    def keep(self, key: str, outcome: Outcome) -> None:
        self._db.execute(
            "INSERT OR IGNORE INTO games VALUES (?, ?)", (key, zlib.compress(msgpack.encode(outcome)))
        )

    def note_file(self, path: str) -> None:
        """Only files that are noted here are ever deleted."""
        self._db.execute("INSERT OR IGNORE INTO files VALUES (?)", (path,))

    def files(self) -> set[str]:
        return {path for (path,) in self._db.execute("SELECT path FROM files")}
