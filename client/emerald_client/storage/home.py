"""The folder where seats and solo games are kept, and the one way in which its files are written."""

import hashlib
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from emerald_client.failures import Failure

FORMAT = 1
Saved = TypeVar("Saved")


class _Header(msgspec.Struct):
    format: int


def home() -> Path:
    if folder := os.environ.get("EMERALD_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_state_path

    return user_state_path("emerald", appauthor=False)


def digest(*parts: object) -> str:
    """A file name for these values that is safe on any system, whatever they hold."""
    return digest_of(ascii(parts))


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def newest_first(folder: str, pattern: str) -> list[Path]:
    stamps = {}
    for path in (home() / folder).glob(pattern):
        with suppress(FileNotFoundError):  # Another command has just removed it.
            stamps[path] = path.stat().st_mtime_ns
    return sorted(stamps, key=stamps.__getitem__, reverse=True)


def check_writable() -> None:
    """Raise now what saving a file would raise later."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=home()).close()


def write(path: Path, value: object) -> None:
    """Replace the file in one step, readable by its owner alone: a crash leaves the old one or the new."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(msgspec.json.encode(value))
            file.flush()
            os.fsync(handle)
        # The newest file is the current seat, and the system's own stamps are too coarse to order two writes.
        os.utime(draft, ns=(time.time_ns(),) * 2)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read(path: Path, kind: type[Saved]) -> Saved:
    """The file's content. One that is damaged, or from a later release, is refused and left as it is."""
    refuse_newer(path)
    try:
        return _decode(path, kind)
    except ValueError as error:
        raise Failure(f"{path} is damaged ({error}). Move it away or delete it.", "unreadable") from None


def refuse_newer(path: Path) -> None:
    """Call this before overwriting a file that a later release may have written."""
    with suppress(ValueError, FileNotFoundError):
        if _decode(path, _Header).format > FORMAT:
            raise Failure(f"{path} was saved by a newer emerald. Upgrade to use it.", "newer-format")


def _decode(path: Path, kind: type[Saved]) -> Saved:
    return msgspec.json.decode(path.read_text("utf-8-sig"), type=kind)
