"""Looks at the data folder before Redis does, since Redis starts empty rather than say what it ignores.

Up to 6.2 the journal is one file, `appendonly.aof`. From 7.0 it is the files that a manifest in
`appendonlydir` lists, and a lone `appendonly.aof` is moved there.
"""

import logging
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from emerald_service.launcher.errors import LaunchError

log = logging.getLogger(__name__)

_SINGLE_FILE = "appendonly.aof"
_PARTS = "appendonlydir"
_MANIFEST = f"{_PARTS}/appendonly.aof.manifest"
_BLOCK = 65536


def refuse_ignored_data(folder: Path, redis_version: Callable[[], int]) -> None:
    single, manifest, snapshot = folder / _SINGLE_FILE, folder / _MANIFEST, folder / "dump.rdb"
    has_parts = any(_holds_data(part) for part in folder.glob(f"{_PARTS}/*.[ar][od][fb]"))
    if has_parts and not manifest.exists():
        raise LaunchError(f"{manifest} is missing, so Redis would ignore the games there: restore a backup.")
    if has_parts and redis_version() < 7:
        raise LaunchError(
            f"Redis 7 or later wrote {folder}, and this older Redis would ignore its games:"
            " install Redis 7 or Valkey, or give another --data-dir."
        )
    if has_parts and _holds_data(single):
        raise LaunchError(
            f"Redis would ignore {single}, because {_PARTS} is there too: move away the one you don't want."
        )
    if _holds_data(snapshot) and not (has_parts or _holds_data(single)):
        raise LaunchError(
            f"Redis would ignore {snapshot}: to start from it, put it in an empty folder as {_SINGLE_FILE}."
        )


def has_snapshot(folder: Path) -> bool:
    """Whether the journal begins with a snapshot, which only the same build or a later one can read."""
    for file in (folder / _SINGLE_FILE, *_listed(folder, "b")):
        if file.is_file():
            with file.open("rb") as journal:
                if journal.read(6).startswith((b"REDIS", b"VALKEY")):
                    return True
    return False


def _listed(folder: Path, type: str) -> list[Path]:
    """The manifest's files of one type: `b` is the base, and `i` what has been appended since."""
    if not (folder / _MANIFEST).exists():
        return []
    lines = [line.split() for line in (folder / _MANIFEST).read_text(errors="replace").splitlines()]
    return [
        folder / _PARTS / words[1]
        for words in lines
        if words[:1] == ["file"] and words[4:6] == ["type", type]
    ]


def last_journal(folder: Path) -> Path | None:
    """The file that Redis was appending to."""
    journals = _listed(folder, "i") if (folder / _MANIFEST).exists() else [folder / _SINGLE_FILE]
    return journals[-1] if journals and journals[-1].is_file() else None


def cut_padding(folder: Path) -> None:
    """Remove the zeros that a power cut can leave at the journal's end, on which Redis refuses to start.

    A whole command ends in a line break, so they are never part of a write that was acknowledged.
    """
    if not (journal := last_journal(folder)):
        return
    with journal.open("r+b") as file:
        if journal.parent == folder and file.read(1) != b"*":  # A snapshot, which may rightly end in zeros.
            return
        size = file.seek(0, os.SEEK_END)
        if (end := _end_of_data(file, size)) < size:
            copy = folder / f"before-repair-{time.strftime('%Y%m%d-%H%M%S')}-{journal.name}"
            shutil.copy(journal, copy)
            file.truncate(end)
            log.warning(
                "Cut %d zeros off the end of %s. The file as it was is %s.", size - end, journal, copy
            )


def _end_of_data(file: BinaryIO, end: int) -> int:
    while end:
        start = file.seek(max(0, end - _BLOCK))
        if data := file.read(end - start).rstrip(b"\0"):
            return start + len(data)
        end = start
    return 0


def _holds_data(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0
