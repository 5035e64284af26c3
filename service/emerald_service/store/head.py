"""What the service stores about a game beside the engine's snapshot.

These fields are a stored format: a change that an earlier release would misread needs a new `FORMAT`.
Times are microseconds since 1970, by Redis's clock.
"""

from typing import Final

from msgspec import Struct

from emerald_engine.moves import Move
from emerald_engine.record import By, Resign
from emerald_service.wire import Options

FORMAT: Final = 1
SECOND: Final = 1_000_000
OPEN: Final = "open"
PLAYING: Final = "playing"
FINISHED: Final = "finished"
STATUSES: Final = (OPEN, PLAYING, FINISHED)


class Chair(Struct, omit_defaults=True, gc=False):
    """A seat that has been taken."""

    name: str
    token_hash: bytes | None = None
    bot: str | None = None
    resigned: bool = False
    timeouts: int = 0  # in a row
    messages: int = 0


class StoredMove(Struct, array_like=True, gc=False):
    """A move of the record, with what it takes to know it if it is sent again."""

    prompt_id: int
    seat: int
    by: By
    move: Move | Resign  # with its defaults filled in
    as_sent: bytes | None = None  # a digest, if it left some out


class Head(Struct, omit_defaults=True, kw_only=True):
    """Enough to know the caller, keep the clock and answer a poll without opening the snapshot."""

    id: str
    created_at: int
    options: Options
    edition_hash: str
    rules_version: int | None = None  # those in force when the cards were dealt
    seed: str
    rigged: bool
    host_hash: bytes
    invite_hash: bytes | None
    chairs: list[Chair | None]

    status: str = OPEN
    revision: int = 0  # counts every commit, and is what a commit compares
    version: int = 0  # counts those that were more than table talk
    last_seq: int = 0
    expires_at: int | None = None

    prompt_id: int = 0
    waiting_for: tuple[int, ...] = ()
    asked_at: int = 0
    due_at: int | None = None  # when the next request must play for a bot or an absent player
    deadline: int | None = None

    def chair(self, seat: int) -> Chair:
        chair = self.chairs[seat]
        assert chair is not None
        return chair

    @property
    def names(self) -> list[str | None]:
        return [chair.name if chair else None for chair in self.chairs]
