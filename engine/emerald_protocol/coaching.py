"""The coach's replies."""

from typing import Annotated, Literal

from msgspec import Struct

from emerald_engine.model.advice import Advice, Review
from emerald_engine.model.vocabulary import Seat, about


class Hints(Struct):
    """The best few answers to your prompt."""

    prompt_id: int
    moves: Annotated[list[Advice], about("The best first.")]


class Reviews(Struct):
    """The review of a finished game."""

    status: Literal["waiting", "ready"]
    seats: Annotated[list[Review], about("By seat. Empty while it is `waiting`.")]


class Practice(Struct):
    """A private game that goes on from a moment of a finished one, and your seat in it."""

    id: str
    url: Annotated[str, about("Its page. Add `#token=` and the token to play there.")]
    seat: Seat
    token: Annotated[str, about("Send it as `Authorization: Bearer <token>`.")]
