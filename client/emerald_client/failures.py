"""How a command fails: one explanation or one problem object, and an exit code. Never a traceback."""

import re
from enum import IntEnum
from typing import Any

from emerald_client.errors import Problem, Unavailable
from emerald_engine.model.errors import EmeraldError, IllegalMove
from emerald_engine.words.language import (
    N_,
    _,
)

# The server's words for these refusals ask for an HTTP header, which nobody types here.
_IN_PLACE_OF_HEADER = {
    "Emerald-Invite": N_("This game is private. Give its whole link, including the part after the #."),
    "Emerald-Operator-Key": N_("This server asks for its operator key. Set EMERALD_OPERATOR_KEY to it."),
    "Emerald-Admin-Key": "EMERALD_ADMIN_KEY is not the admin key that this server was started with.",
}


class Exit(IntEnum):
    REFUSED = 1
    USAGE = 2
    UNREACHABLE = 3
    TIMED_OUT = 4
    GAME_OVER = 5
    INTERRUPTED = 130


class Failure(Problem):
    """Raise this to end a command. `detail` says what to change; `extra` joins the problem object.

    `lines` are printed below the detail, for people only.
    """

    def __init__(
        self,
        detail: str,
        code: str = "refused",
        exit_code: Exit = Exit.REFUSED,
        lines: list[str] | None = None,
        **extra: Any,
    ) -> None:
        super().__init__(Problem.of(code, detail).body | extra)
        self.exit_code = exit_code
        self.lines = lines or []

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.detail,), vars(self)


def usage(detail: str, code: str = "usage", **extra: Any) -> Failure:
    """A failure that is cured by typing the command differently: exit code 2."""
    return Failure(detail, code, Exit.USAGE, **extra)


def as_failure(error: BaseException) -> Failure:
    """Whatever was raised, in words for the person at the keyboard."""
    match error:
        case Failure():
            return error
        case Problem():
            exit_code = Exit.UNREACHABLE if isinstance(error, Unavailable) else Exit.REFUSED
            detail, *advice = _without_headers(error)
            failure = Failure(detail, error.code, exit_code, advice)
            failure.body = error.body
            return failure
        case IllegalMove():
            return Failure(error.detail, error.code, rule=error.rule)
        case EmeraldError():
            return Failure(str(error), "invalid")
        case KeyboardInterrupt():
            return Failure(_("Interrupted."), "interrupted", Exit.INTERRUPTED)
        case OSError(filename=name, strerror=why) if why:
            return Failure(f"Cannot use {name}: {why}." if name else f"{why}.", "file-error")
    detail = f"Unexpected {type(error).__name__}: {error}. Set EMERALD_DEBUG=1 to see where, and report it."
    return Failure(detail, "internal-error")


def _without_headers(problem: Problem) -> list[str]:
    """A refusal's detail and any advice, in terms of options and variables."""
    field = str(problem.body.get("field"))
    if field != "Authorization":
        return [_(_IN_PLACE_OF_HEADER[field]) if field in _IN_PLACE_OF_HEADER else problem.detail]
    if problem.body.get("reason") in ("removed", "replaced"):
        advice = _("'emerald leave' forgets this seat.")
    elif problem.code == "forbidden":
        advice = _("If you have it, give it with --token.")
    else:
        advice = _("Give a seat's token with --token, or use 'emerald login'.")
    told = re.split(r"(?<=\. )|(?<=\N{IDEOGRAPHIC FULL STOP})", problem.detail)
    return ["".join(one for one in told if "Bearer" not in one).strip() or problem.detail, advice]
