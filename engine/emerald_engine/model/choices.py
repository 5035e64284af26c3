"""A step in the tree of choices, and the preview of a move."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from emerald_engine.model.moves import Move
from emerald_engine.model.vocabulary import about

FIRST: Final = "first"  # the question of the first step, which is the prompt itself
# The picks that name no action and no thing.
DONE: Final = "done"  # add nothing more to this move
ALL: Final = "all"  # discard the whole hand
PAY: Final = "pay"  # pay in the best way that uses the cards picked so far


class Option(Struct, frozen=True, gc=False):
    """One answer to a step."""

    pick: Annotated[
        str,
        about(
            "Add it to `picks` to take this option. A pick that names a thing is `kind:id`, where the kind "
            "is `city`, `stack`, `effect`, `card`, `agent`, `seat`, `track`, `cubes` or `mode`."
        ),
    ]
    label: Annotated[str, about("A few words, for a button.")]
    rule: Annotated[str | None, about("In the first step, the number of the rule that explains it.")] = None


class Choices(Struct, frozen=True):
    """The next step towards a move, or the move once the picks make a whole one."""

    prompt_id: int
    text: Annotated[str, about("The step's question. Empty once there is a `move`.")]
    options: Annotated[list[Option], about("Empty once there is a `move`.")]
    move: Annotated[Move | None, about("Null until the picks make a whole move. Send it unchanged.")]


class Preview(Struct, frozen=True):
    """What a move would do, as far as its player can know."""

    move: Annotated[Move, about("With its payment, assassin, label and `prompt_id` filled in.")]
    score: Annotated[int, about("Your public score if the move succeeds.")]
    ends_game: Annotated[
        Literal["yes", "maybe", "no"], about("`maybe` if it depends on something hidden or on a rival.")
    ]
    risks: Annotated[list[str], about("What you might not want, in sentences.")]
