"""The two folders that a running service holds: its data, and scratch space for this run."""

import fcntl
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from emerald_service.launcher.errors import LaunchError

# A unix socket's whole path must fit in about 100 bytes.
_LONGEST_SOCKET_FOLDER = 80
# The Redis of a launcher that was just killed holds the lock until it has closed its files.
_LOCK_WAIT_SECONDS = 2


@contextmanager
def locked_data_folder(folder: Path) -> Iterator[int]:
    """Make the folder, private to this user, and yield a descriptor that keeps other servers out of it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("ab")
    except OSError as error:
        raise LaunchError(
            f"Cannot keep games in {folder} ({error.strerror}): give a folder you can write with --data-dir."
        ) from error
    with lock:
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
        while not _try_lock(lock.fileno()):
            if time.monotonic() > deadline:
                raise LaunchError(f"Another server is using {folder}: stop it, or give another --data-dir.")
            time.sleep(0.05)
        yield lock.fileno()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private folder with a short path, removed afterwards."""
    parent = None if _is_short(Path(tempfile.gettempdir(), "emerald-12345678", "data")) else "/tmp"
    with tempfile.TemporaryDirectory(prefix="emerald-", dir=parent) as name:
        descriptor = os.open(name, os.O_RDONLY)
        _try_lock(descriptor)  # systemd's sweep of old temporary files leaves a locked folder alone.
        try:
            yield Path(name)
        finally:
            os.close(descriptor)


def short_path_to(folder: Path, scratch: Path) -> Path:
    """A name for `folder` under which a unix socket in it can be reached."""
    if _is_short(folder):
        return folder
    link = scratch / "data"
    link.symlink_to(folder)
    return link


def _is_short(folder: Path) -> bool:
    return len(os.fsencode(folder)) <= _LONGEST_SOCKET_FOLDER


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
