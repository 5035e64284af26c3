"""What a request to the service can end in, other than an answer."""

from typing import Any, Self

from emerald_engine.model.errors import EmeraldError

# The service's refusals that a client can also foresee. They look the same whichever side makes them.
_STATUSES = {
    "unauthorized": 401,
    "not-started": 409,
    "already-started": 409,
    "game-over": 409,
    "stale-prompt": 409,
    "not-your-turn": 409,
    "illegal-move": 422,
}


class Problem(EmeraldError):
    """The service refused a request, and applied nothing of it.

    `body` is the whole problem object: an illegal move's also names the rule and what would be legal.
    """

    def __init__(self, body: dict[str, Any]) -> None:
        self.body = body
        self.code = str(body.get("code", "unknown"))
        self.detail = str(body.get("detail", "The server gave no reason."))
        super().__init__(body)

    @classmethod
    def of(cls, code: str, detail: str) -> Self:
        """A problem found on this side of the wire, in the shape of the service's own."""
        title = code.replace("-", " ").capitalize()
        status = {"status": _STATUSES[code]} if code in _STATUSES else {}
        return cls({"type": "about:blank", "title": title, **status, "code": code, "detail": detail})

    def __str__(self) -> str:
        return self.detail


class Unavailable(Problem):
    """The service could not be reached, or stayed busy, through every retry.

    The request may have been applied. A move that carries its `prompt_id` is safe to send again.
    """
