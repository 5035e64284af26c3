"""The words that a front end needs beside a view."""

from typing import Annotated

from msgspec import Struct

from emerald_engine.model.vocabulary import about
from emerald_engine.words.scores import ScoreTable
from emerald_engine.words.tips import Tip


class Guide(Struct):
    """The game explained to one viewer. It changes only when the game starts or ends."""

    introduction: Annotated[list[str], about("Paragraphs that are enough to make a first move.")]
    tips: list[Tip]
    scoring: Annotated[dict[str, str], about("By side: a sentence that says what it scores for.")]
    cards: Annotated[dict[str, str], about("By id: all that the card gives.")]
    final_count: Annotated[ScoreTable | None, about("Null until the game is finished.")]
