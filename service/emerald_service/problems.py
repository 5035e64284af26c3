"""Every way in which the service refuses a request."""

from typing import Any, Final, NamedTuple


class Kind(NamedTuple):
    status: int
    meaning: str


PROBLEMS: Final = {
    "malformed": Kind(400, "The body is not one JSON object, or is nested too deeply."),
    "unauthorized": Kind(401, "A token, invite or operator key is missing or wrong."),
    "forbidden": Kind(403, "The token is good, but may not do this."),
    "not-found": Kind(404, "There is no such game, seat, edition or route. An idle lobby expires."),
    "method-not-allowed": Kind(405, "The route does not take this method."),
    "too-large": Kind(413, "The body is over the server's limit."),
    "invalid": Kind(422, "The value named in `field` is missing, unknown or wrong."),
    "not-started": Kind(409, "The game still has a free seat."),
    "game-over": Kind(409, "The game has ended."),
    "stale-prompt": Kind(409, "That prompt is not the open one."),
    "not-your-turn": Kind(409, "The game is waiting for another seat."),
    "illegal-move": Kind(422, "The move breaks the rule named in `rule`."),
    "game-full": Kind(409, "No seat is free."),
    "already-started": Kind(409, "The game is being played."),
    "already-seated": Kind(409, "The account already has a seat in this game."),
    "cannot-take-back": Kind(409, "The move must stand. `detail` says why."),
    "not-finished": Kind(409, "The game has not ended yet."),
    "name-taken": Kind(409, "An account or a built-in bot has that name, or an account once had it."),
    "rate-limited": Kind(429, "A limit was reached. Wait for `Retry-After` seconds."),
    "internal": Kind(500, "A fault in the server, which it has logged."),
    "store-unavailable": Kind(
        503, "Redis did not answer. The request may have been applied: resend it unchanged."
    ),
    "newer-format": Kind(503, "A later release stored this game. This one leaves it untouched."),
}


class Problem(Exception):
    """A refusal. `detail` says what to change, and `extra` becomes further members of the answer."""

    def __init__(self, code: str, detail: str, *, retry_after: int = 1, **extra: Any) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.retry_after = retry_after
        self.extra = extra


def invalid(field: str, detail: str) -> Problem:
    return Problem("invalid", f"{field}: {detail}", field=field)
