"""Who plays in a match, under which name, and how to tell that their code has changed."""

import os
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import PathFinder
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from msgspec import Struct

from emerald_client.bot_runner.drivers import BuiltIn, TimeLimits
from emerald_client.bot_runner.llm.driver import LanguageModel
from emerald_client.bot_runner.spec import driver_for, named
from emerald_client.bot_runner.submission import Submission


class Entrant(Struct, frozen=True):
    """`alias` is what a bot that was given no name is called at the table, before its seat's number."""

    name: str
    spec: str
    fingerprint: str
    submission: Submission | None = None
    # The user's own code, outside any sandbox, can keep notes in files from game to game.
    can_keep_notes: bool = False
    alias: str | None = None

    def name_at(self, seat: int) -> str:
        return f"{self.alias}-{seat}" if self.alias else self.name


class Absentee(Struct):
    name: str
    status: Literal["did-not-load", "missing"]
    reason: str


def entrants_of(specs: Sequence[str], taken: Iterable[str] = (), aliases: bool = True) -> list[Entrant]:
    """Raises `UnusableBot`. Bots whose classes share a name get no alias."""
    drivers = {spec: driver_for(spec, TimeLimits(0)) for spec in specs}
    namesakes = Counter(driver.name for driver in drivers.values())
    names = told_apart([*taken, *(named(spec)[0] or spec for spec in specs)])
    entrants = []
    for spec, name in zip(specs, names[len(names) - len(specs) :], strict=True):
        driver, (given, bare) = drivers[spec], named(spec)
        ours = isinstance(driver, BuiltIn | LanguageModel)
        code = [version("study-in-emerald").encode()] if ours else [*map(Path.read_bytes, _files_of(bare))]
        if isinstance(driver, LanguageModel):  # One name can mean another model at another endpoint.
            code.append(os.fsencode(os.environ.get("OPENAI_BASE_URL", "")))
        alias = driver.name if aliases and not given and namesakes[driver.name] == 1 else None
        entrants.append(
            Entrant(name, bare, fingerprint([ascii(bare).encode(), *code]), None, not ours, alias)
        )
    return entrants


def told_apart(names: Iterable[str]) -> list[str]:
    """A second "random" becomes "random (2)". Letter case does not count, as in many file systems."""
    result: dict[str, str] = {}
    for name in names:
        numbered, number = name, 1
        while numbered.casefold() in result:
            number += 1
            numbered = f"{name} ({number})"
        result[numbered.casefold()] = numbered
    return list(result.values())


def fingerprint(parts: Iterable[bytes]) -> str:
    whole = sha256()
    for part in parts:
        whole.update(sha256(part).digest())
    return whole.hexdigest()[:32]


def _files_of(spec: str) -> list[Path]:
    """The files that a SPEC names. What those import is not known."""
    if spec.startswith("exec:"):
        words = shlex.split(spec.removeprefix("exec:").replace("\\", "/"))
    else:
        words = [module := spec.strip().rpartition(":")[0], f"{module.replace('.', '/')}.py"]
        if found := PathFinder.find_spec(module):
            words.append(found.origin or "")
    files = []
    for word in words:
        with suppress(OSError, RuntimeError):  # A word that is too long for a name, or an unknown ~user.
            if (path := Path(word).expanduser()).is_file():
                files.append(path)
    return files
