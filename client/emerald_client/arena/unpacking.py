"""Copies one submission, as it was handed in, to a clean folder. None of its code is run."""

import io
import os
import re
import shutil
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, takewhile
from pathlib import Path, PurePosixPath
from typing import IO, Final, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from emerald_client.bot_runner.errors import UnusableBot

MOST_MB: Final = 200
MOST_FILES: Final = 10_000
_DEEPEST: Final = 40
_LITTER: Final = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", ".ds_store", ".git", ".venv")
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800


class _File(NamedTuple):
    parts: tuple[str, ...]
    size: int
    executable: bool
    open: Callable[[], IO[bytes]]


def is_litter(name: str) -> bool:
    """What a system or a tool leaves beside a person's own files."""
    return name.lower() in _LITTER or name.startswith(("._", ".ipynb_checkpoints"))


def unpack(source: Path, folder: Path) -> None:
    """`source` is a folder, a zip, a folder that holds only a zip, or a Python file. Raises `UnusableBot`."""
    try:
        if source.is_dir():
            files = list(islice(_in_folder(source), MOST_FILES + 1))
            if len(files) > 1 or not any(file.parts[-1].lower().endswith(".zip") for file in files):
                return _write(files, folder)
            source = source.joinpath(*files[0].parts)
        if source.suffix.lower() == ".py":
            # Under its own name, a file such as json.py would hide a module.
            return _write(
                [_File(("bot.py",), source.stat().st_size, False, partial(io.FileIO, source))], folder
            )
        with ZipFile(source) as archive:
            return _write(_in_zip(archive), folder)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise UnusableBot(f"The zip is damaged, or is not a zip: {error}.") from None
    except OSError as error:
        raise UnusableBot(f"It cannot be unpacked: {error.strerror or error}.") from None


def _in_folder(source: Path) -> Iterator[_File]:
    for parent, folders, names in os.walk(source):
        folders[:] = [name for name in folders if not is_litter(name)]
        if len(Path(parent).relative_to(source).parts) > _DEEPEST:
            raise UnusableBot(f"Its folders are nested over {_DEEPEST} deep.")
        for path in (Path(parent, name) for name in names if not is_litter(name)):
            # A link could point at a rival's files, or the user's.
            if path.is_file() and path.resolve().is_relative_to(source.resolve()):
                about, parts = path.stat(), path.relative_to(source).parts
                yield _File(parts, about.st_size, bool(about.st_mode & 0o100), partial(io.FileIO, path))


def _in_zip(archive: ZipFile) -> Iterator[_File]:
    for entry in archive.infolist():
        # Windows PowerShell separates folders with backslashes.
        name = _name_of(entry).replace("\\", "/")
        parts, mode = PurePosixPath(name).parts, entry.external_attr >> 16
        if name.startswith("/") or ".." in parts or any(re.match("[A-Za-z]:", part) for part in parts):
            raise UnusableBot(f"The zip is refused, since {name[:100]!r} would land outside its folder.")
        if not parts or name.endswith("/") or stat.S_ISLNK(mode) or any(map(is_litter, parts)):
            continue
        # The other methods' decompressors take no limit on their output.
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise UnusableBot("The zip has a password or an unusual compression. Make an ordinary zip.")
        if len(parts) > _DEEPEST:
            raise UnusableBot(f"Its folders are nested over {_DEEPEST} deep.")
        # zipfile reads no more than the size that an entry states.
        yield _File(parts, entry.file_size, bool(mode & 0o100), partial(archive.open, entry))


def _name_of(entry: ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so."""
    if entry.flag_bits & _NAMED_IN_UTF_8:
        return entry.filename
    return entry.filename.encode("cp437").decode(errors="backslashreplace").replace("\\x", "%")


def _write(found: Iterable[_File], folder: Path) -> None:
    files = list(islice(found, MOST_FILES + 1))
    if len(files) > MOST_FILES or sum(file.size for file in files) > MOST_MB * 1024 * 1024:
        raise UnusableBot(f"It is refused, since it unpacks to over {MOST_MB} MB or {MOST_FILES:,} files.")
    folders = (file.parts[:-1] for file in files)
    wrapping = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))))
    folder.mkdir()
    for file in files:
        # macOS stores an accent apart from its letter, but a program's text joins them.
        path = folder.joinpath(*(unicodedata.normalize("NFC", part) for part in file.parts[wrapping:]))
        path.parent.mkdir(parents=True, exist_ok=True)
        with file.open() as original, path.open("wb") as copy:
            shutil.copyfileobj(original, copy)
        path.chmod(0o755 if file.executable else 0o644)
    # A sandbox may run as another user. The folder above this one keeps everyone else out.
    for parent, _, _ in os.walk(folder):
        Path(parent).chmod(0o755)
