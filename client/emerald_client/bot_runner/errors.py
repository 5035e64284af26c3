"""The ways in which a bot can fail."""

from typing import Literal

from emerald_engine.model.errors import EmeraldError

FaultKind = Literal["crash", "hang", "flood", "illegal", "limit"]


class Fault(EmeraldError):
    """A bot failed to answer. `detail` follows the bot's name in a sentence, and may go on to quote it."""

    def __init__(self, kind: FaultKind, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind = kind
        self.detail = detail


class UnusableBot(EmeraldError):
    """A SPEC that names no bot that can be started. The message says what to change."""


class KeepsFailing(EmeraldError):
    """A bot has lost game after game by its faults, so it should take no more."""


class Refused(EmeraldError):
    """The game would not take the move, for this reason."""


class Stopped(EmeraldError):
    """The runner is stopping. This ends the thread of a game, and makes no move."""


def excerpt(output: bytes) -> str:
    """The beginning of what a bot wrote, indented to go below a fault's first line."""
    lines = output[:1000].decode(errors="replace").splitlines()[:5]
    return "".join(f"\n  {line[:200]}" for line in lines)
