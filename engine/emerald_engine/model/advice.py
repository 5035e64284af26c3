"""What the coach says: hints during a game, and a review after it."""

from typing import Annotated

from msgspec import Struct

from emerald_engine.model.moves import Move
from emerald_engine.model.vocabulary import Seat, about


class Advice(Struct, frozen=True):
    """A good move."""

    move: Annotated[Move, about("With its payment, label and `prompt_id`. Send it unchanged.")]
    chance: Annotated[float, about("Your chance of winning after it, from 0 to 1.")]
    why: Annotated[str, about("What it wins, stops and risks, in sentences.")]


class Decision(Struct, frozen=True):
    """One move, judged on what its seat then knew."""

    at: Annotated[int, about("How many of the record's moves came before it, as in `replay`.")]
    move: Annotated[Move, about("The move that was made.")]
    chance: Annotated[float, about("The seat's chance of winning before the move, from 0 to 1.")]
    best: Annotated[Move, about("The best move that the coach found. It may be `move`.")]
    loss: Annotated[float, about("The chance of winning that `move` gave up against `best`.")]
    why: Annotated[str, about("What `best` wins, stops and risks, in sentences.")]


class Review(Struct, frozen=True):
    """One seat's play in a finished game."""

    seat: Seat
    mean_loss: Annotated[float, about("The mean `loss` of its decisions while the game was in doubt.")]
    decisions: Annotated[
        list[Decision], about("In order. Moves that were forced, timed out or taken back are left out.")
    ]
    turning_points: Annotated[list[int], about("The `at` of its few worst mistakes, in order.")]
