"""Where a bot's process runs, and what becomes of its standard error."""

import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Final

_SECRETS: Final = (
    "EMERALD_TOKEN",
    "EMERALD_KEY",
    "EMERALD_PASSWORD",
    "EMERALD_OPERATOR_KEY",
    "EMERALD_ADMIN_KEY",
    "EMERALD_GAME",
)
# With hashing fixed, a Python bot that walks a set plays the same in every run.
PYTHON_SETTINGS: Final = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}
_LONGEST_LOG: Final = 50_000


class Surroundings:
    """The user's own: their current folder, environment and rights."""

    folder: Path | None = None
    sandboxed = False

    def __init__(self, keep_log: bool = False) -> None:
        self._log = bytearray() if keep_log else None

    def command(self, bot: Sequence[str]) -> Sequence[str]:
        return bot

    def environment(self) -> dict[str, str]:
        return PYTHON_SETTINGS | {name: value for name, value in os.environ.items() if name not in _SECRETS}

    def bot_pid(self, started: int) -> int:
        """The bot's own process, given the one that `command` started."""
        return started

    def excess(self, started: int, error: str = "") -> str | None:
        """The limit that the bot has passed, in words. `error` is what it has just failed with."""
        return None

    def hear(self, output: bytes) -> None:
        if self._log is None:
            with open(2, "wb", closefd=False) as standard_error:
                standard_error.write(output)
        else:
            self._log += output
            del self._log[:-_LONGEST_LOG]

    def take_log(self) -> str:
        """The end of what the bot has written since this was last called."""
        if not (log := self._log):
            return ""
        self._log = bytearray()
        return "(Earlier output is left out.)\n" * (len(log) >= _LONGEST_LOG) + log.decode(errors="replace")

    def close(self) -> None:
        """The bot's processes have ended for good."""


class OwnFolder(Surroundings):
    """The user's rights, in a copy of a submission that lasts for one game. It starts in `inner`."""

    def __init__(self, submission: Path, inner: str) -> None:
        super().__init__(keep_log=True)
        self._copy = tempfile.TemporaryDirectory(dir=submission.parent, ignore_cleanup_errors=True)
        self.folder = Path(shutil.copytree(submission, self._copy.name, dirs_exist_ok=True), inner)

    def environment(self) -> dict[str, str]:
        own = {name: value for name, value in super().environment().items() if not name.startswith("OPENAI_")}
        return own | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])}

    def close(self) -> None:
        self._copy.cleanup()
