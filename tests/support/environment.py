"""Where the project and its command are, and the variables with which tests run programs."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
EMERALD = Path(sys.executable).with_name("emerald")


def clean_environment(**overrides):
    """This process's environment without the developer's own settings. None removes a variable."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("EMERALD_", "REDIS_"))}
    return {name: str(value) for name, value in (kept | overrides).items() if value is not None}


def user_environment(folder, server_url=None):
    """A new user's: this Python's `emerald` first on the path, and no saved seat."""
    return clean_environment(
        PATH=f"{EMERALD.parent}{os.pathsep}{os.environ['PATH']}",
        EMERALD_HOME=Path(folder) / "emerald-home",
        EMERALD_SERVER=server_url,
        COLUMNS=80,
        LINES=24,
    )
