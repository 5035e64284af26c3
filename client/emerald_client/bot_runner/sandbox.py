"""Runs a stranger's bot under bubblewrap, and measures what it uses.

The bot loses when a measurement is over a limit. The kernel's own limits are set a little higher, and stop a
bot that would outrun the measuring.
"""

import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from secrets import choice
from typing import Final

from msgspec import Struct

from emerald_client.bot_runner.surroundings import PYTHON_SETTINGS, Surroundings
from emerald_client.failures import usage

_MB: Final = 1024 * 1024
_PAGE: Final = 4096
_WRITABLE: Final = ("/tmp", "/dev/shm")
_SOFTWARE: Final = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share")
_SETTINGS: Final = ("alternatives", "ld.so.cache", "java*", "mono", "R")
# Ids that Linux distributions give to no account.
_SPARE_USERS: Final = range(61_184, 65_520)
_INSTALL: Final = "Install bubblewrap 0.8 or later and util-linux (apt install bubblewrap)"
_OR_TRUST: Final = "To run the entrants with your own rights and no sandbox, pass --trust."


class Limits(Struct, frozen=True):
    """For one game. `memory` and `disk` are in MB, and `processes` counts threads too."""

    memory: int = 1024
    disk: int = 100
    processes: int = 64


class Walls(Struct, frozen=True):
    """A sandbox shows the installed software and what is `exposed`, but never what is `hidden`."""

    limits: Limits = Limits()
    exposed: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()


class Sandbox(Surroundings):
    """A copy of a submission, in memory, with no network. The bot starts in its folder `inner`."""

    sandboxed = True

    def __init__(self, submission: Path, inner: str, walls: Walls, processor_seconds: float) -> None:
        super().__init__(keep_log=True)
        self._submission, self._inner, self._walls = submission, inner, walls
        self._processor_seconds = processor_seconds
        own_size = sum(path.stat().st_size + 2 * _PAGE for path in submission.rglob("*"))
        self._room = own_size + walls.limits.disk * _MB

    def command(self, bot: Sequence[str]) -> Sequence[str]:
        limits, size = self._walls.limits, str(self._room + _MB)
        words = [str(shutil.which("bwrap")), "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
        words += [f"--unshare-{kind}" for kind in ("net", "pid", "ipc", "uts", "cgroup-try")]
        words += ["--proc", "/proc", "--dev", "/dev"]
        for folder in _WRITABLE:
            words += ["--perms", "1777", "--size", size, "--tmpfs", folder]
        words += [*_mounts(self._walls), "--ro-bind", str(self._submission), "/submission"]
        words += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]
        if os.getuid() == 0:
            # The kernel does not limit root's processes, even in a user namespace.
            user = choice(_SPARE_USERS)
            words += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--"]
            words += ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups", "--inh-caps=-all"]
        else:
            words += ["--unshare-user", "--disable-userns", "--"]
        # Each thread's stack counts as data, used or not.
        data = (2 * limits.memory + 8 * limits.processes) * _MB
        words += ["prlimit", f"--data={data}", f"--nproc={limits.processes + 8}", f"--fsize={size}"]
        enter = 'cp -R /submission bot && cd "bot/$1" && shift && exec "$@"'
        return [*words, "--nofile=256", "--core=0", "sh", "-c", enter, "sh", self._inner, *bot]

    def environment(self) -> dict[str, str]:
        exposed = [f"{folder}{inner}" for folder in self._walls.exposed for inner in ("/bin", "")]
        path = [str(Path(sys.executable).parent), *exposed, "/usr/local/bin", "/usr/bin", "/bin"]
        return PYTHON_SETTINGS | {
            "PATH": ":".join(path),
            "PYTHONPATH": ":".join(dict.fromkeys(str(package.parent) for package in _packages())),
            "PYTHONUSERBASE": site.getuserbase(),
            "HOME": "/tmp",
            "LANG": "C.UTF-8",
            # NumPy would otherwise start a thread for each core.
            "OMP_NUM_THREADS": "1",
        }

    def bot_pid(self, started: int) -> int:
        return next(_inside(started), started)

    def excess(self, started: int, error: str = "") -> str | None:
        limits, pids = self._walls.limits, list(_inside(started))
        threads = pages = ticks = 0
        for pid in [*_children(started), *pids]:
            with suppress(OSError, IndexError):
                # The fields that proc(5) numbers from 3, after the program's name.
                stat = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
                ticks += sum(map(int, stat[11:15]))
                threads, pages = threads + int(stat[17]), pages + int(stat[21])
        if threads - 1 > limits.processes or "Resource temporarily unavailable" in error:
            return f"ran over {limits.processes} processes and threads (--processes)"
        if pages * os.sysconf("SC_PAGE_SIZE") > limits.memory * _MB or "MemoryError" in error:
            return f"used over {limits.memory} MB of memory (--memory)"
        if (pids and _written(pids[0]) > self._room) or "No space left" in error or "File too large" in error:
            return f"wrote over {limits.disk} MB of files (--disk)"
        if ticks / os.sysconf("SC_CLK_TCK") > self._processor_seconds:
            return f"used over {self._processor_seconds:g} s of processor time (--game-timeout)"
        return None


@cache
def require_sandbox(walls: Walls) -> None:
    """Start an empty sandbox. Raises a `Failure` that says what to do if this machine cannot."""
    if sys.platform != "linux":
        why = "The sandbox needs Linux: run this in WSL 2 or a Linux virtual machine."
    elif not shutil.which("bwrap"):
        why = f"The sandbox needs bubblewrap. {_INSTALL}."
    elif not Path("/proc/thread-self/children").exists():
        why = "The sandbox cannot measure bots on this kernel, which lacks CONFIG_PROC_CHILDREN."
    elif complaint := _complaint(walls):
        why = (
            f"The sandbox does not start here: {complaint}\n{_INSTALL}. Ubuntu 24.04 and later also need its "
            "AppArmor profile, bwrap-userns-restrict, from the package apparmor-profiles. "
            "A container must allow namespaces."
        )
    else:
        return
    raise usage(f"{why}\n{_OR_TRUST}", "no-sandbox")


def _complaint(walls: Walls) -> str:
    with tempfile.TemporaryDirectory() as empty:
        Path(empty).chmod(0o755)
        box = Sandbox(Path(empty), ".", walls, 0)
        command = box.command([sys.executable, "-c", "import msgspec, emerald_client.bot_runner"])
        done = subprocess.run(command, env=box.environment(), stdin=subprocess.DEVNULL, capture_output=True)
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or f"exit code {done.returncode}") if done.returncode else ""


def _packages() -> list[Path]:
    return [Path(str(files(name))) for name in ("emerald_client", "emerald_engine", "emerald_protocol")]


@cache
def _mounts(walls: Walls) -> list[str]:
    """Only the folders that hold software: a prefix such as /usr or a virtual environment can hold more."""
    pythons = (sys.prefix, sys.base_prefix, Path(sys.executable).resolve().parents[1])
    shown = [Path(prefix, part) for prefix in ("/", "/usr", "/usr/local") for part in _SOFTWARE]
    shown += [Path(prefix, part) for prefix in pythons for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    shown += [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    shown += [*_packages(), *map(Path, walls.exposed)]
    if site.ENABLE_USER_SITE:
        shown.append(Path(site.getusersitepackages()))
    shown = [path for path in dict.fromkeys(shown) if path.exists()]
    shown = [path for path in shown if not any(parent in shown for parent in path.parents)]
    words = []
    # bubblewrap would make these parents for their owner alone.
    for parent in sorted({parent for path in shown for parent in path.parents[:-1]}):
        words += ["--dir", str(parent)]
    for path in shown:
        words += ["--ro-bind", str(path), str(path)]
        for secret in (Path(one).resolve() for one in (*walls.hidden, tempfile.gettempdir())):
            if secret.is_relative_to(path.resolve()) and secret.is_dir():
                cover = str(path / secret.relative_to(path.resolve()))
                words += ["--size", str(_PAGE), "--tmpfs", cover]
    return words


def _children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):  # It has just ended.
        for thread in Path(f"/proc/{pid}/task").iterdir():
            found += map(int, (thread / "children").read_bytes().split())
    return found


def _inside(started: int) -> Iterator[int]:
    """The bot and all that it started. Between `started` and them is the sandbox's own first process."""
    waiting = [pid for first in _children(started) for pid in _children(first)]
    for pid in waiting:
        yield pid
        waiting += _children(pid)


def _written(pid: int) -> int:
    """In bytes. Each file counts as one page more, so that empty ones are not free."""
    with suppress(OSError):
        disks = [os.statvfs(f"/proc/{pid}/root{folder}") for folder in _WRITABLE]
        return sum(
            (disk.f_blocks - disk.f_bfree) * disk.f_frsize + (disk.f_files - disk.f_ffree) * _PAGE
            for disk in disks
        )
    return 0
