"""Everything the engine raises. Each message says what to change."""

from collections.abc import Sequence
from typing import Any, ClassVar


class EmeraldError(Exception):
    """The base of every error that the engine or the client raises."""


class Refusal(EmeraldError):
    """Why the rules refuse a move, as data. `words.refusals` makes it the `IllegalMove` that users see."""

    def __init__(self, rule: str, kind: str, **facts: Any) -> None:
        self.rule, self.kind, self.facts = rule, kind, facts


class IllegalMove(EmeraldError):
    """A well-formed move that the rules refuse. The game is unchanged.

    `rule` is the number of the rule broken. `legal_actions` and `legal_moves` say what would
    work: the actions open to the seat, and its listed moves of the action that it tried.
    """

    code: ClassVar[str] = "illegal-move"

    def __init__(self, rule: str, detail: str) -> None:
        super().__init__(rule, detail)
        self.rule = rule
        self.detail = detail
        self.legal_actions: Sequence[str] = ()
        self.legal_moves: Sequence[Any] = ()  # each a `Move`

    def __str__(self) -> str:
        return f"{self.detail} (rule {self.rule})"


class GameOver(IllegalMove):
    """The game has ended."""

    code = "game-over"


class StalePrompt(IllegalMove):
    """The move answers a prompt that is not the open one."""

    code = "stale-prompt"


class NotYourTurn(IllegalMove):
    """The game is waiting for another seat."""

    code = "not-your-turn"


class MalformedMove(EmeraldError, ValueError):
    """Not a move at all: an unknown action, or a field that is missing, unknown or of the wrong type."""


class InvalidOption(EmeraldError, ValueError):
    """A game cannot be made with this value of `field`."""

    def __init__(self, field: str, detail: str) -> None:
        super().__init__(field, detail)
        self.field = field
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.field}: {self.detail}"


def other_edition() -> InvalidOption:
    return InvalidOption("edition", "This view is of another edition. Pass that one.")


class UnreadableData(EmeraldError, ValueError):
    """A saved game or record that is damaged, altered or something else altogether."""


class NewerFormat(UnreadableData):
    """Written by a later release. Upgrade to open it."""


class EditionError(EmeraldError, ValueError):
    """An edition that cannot be played. `faults` has every fault, each with its place."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__(faults)
        self.faults = tuple(faults)

    def __str__(self) -> str:
        return "\n".join(self.faults)
