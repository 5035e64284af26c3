"""What a move, an action and a question are."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from emerald_engine.rules.means import Means
from emerald_engine.rules.state import Player, Table
from emerald_engine.vocabulary import CardId, about, kebab

if TYPE_CHECKING:
    from emerald_engine.moves import Move

Pay = Annotated[
    tuple[CardId, ...] | None,
    about(
        "The cards to play for their symbols. Left out, it is the fewest cards, then the fewest with "
        "actions, then the fewest spare symbols, then by id."
    ),
]
NOT_EMPTY = Meta(min_length=1)


class BaseMove(
    Struct, frozen=True, kw_only=True, tag_field="action", tag=kebab, omit_defaults=True, gc=False
):
    """Moves are immutable, so the move lists of all games share them."""

    prompt_id: Annotated[int | None, about("The prompt that this answers. With it, resending is safe.")] = (
        None
    )
    label: Annotated[str, about("The move in words, for people. Ignored on input.")] = ""

    @property
    def action(self) -> str:
        return str(self.__struct_config__.tag)


M = TypeVar("M", bound=BaseMove)


def bare(move: M) -> M:
    """What the move does, without its label and prompt."""
    return replace(move, prompt_id=None, label="")


def same_move(one: BaseMove, other: BaseMove) -> bool:
    return bare(one) == bare(other)


def is_among(move: BaseMove, listed: Sequence[BaseMove]) -> bool:
    return move in listed or bare(move) in map(bare, listed)


class Action(NamedTuple):
    """One kind of move. Without `take` it only answers questions, and is no action of a turn."""

    example: "Move"
    # Raises `IllegalMove` before it changes anything, or makes the move and returns it with its defaults.
    take: Callable[[Table, Player, Any], "Move"] | None = None
    listed: Callable[[Table, Player, Means], Sequence["Move"]] | None = None
    quiet: bool = False  # cannot change a score, who is known, or which places exist

    @property
    def move(self) -> type["Move"]:
        return type(self.example)


class Question(NamedTuple):
    """A prompt other than a turn. An answer is legal exactly when `moves` lists it."""

    kind: str
    rule: str
    text: Callable[[Table, Player], str]
    moves: Callable[[Table, Player], list["Move"]]
    answer: Callable[[Table, Player, Any], None]


QUESTIONS: dict[str, Question] = {}


def register_question(question: Question) -> None:
    QUESTIONS[question.kind] = question
