"""The tree of choices, and the preview of a move. Both are worked out from a view and its edition alone."""

from collections.abc import Iterable, Mapping
from typing import Any

from emerald_engine.choices.consequences import foresee
from emerald_engine.choices.path import path_to
from emerald_engine.choices.pick_list import vocabulary
from emerald_engine.choices.walk import Walk, asked
from emerald_engine.model.choices import Choices, Option, Preview
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import BaseMove, Move, parse_move, plain
from emerald_engine.model.view import View
from emerald_engine.rules import referee
from emerald_engine.words.refusals import explained
from emerald_engine.words.steps import Wording

__all__ = ["Choices", "Option", "Preview", "choices", "picks", "preview", "vocabulary"]


def choices(view: View, edition: Edition, picks: Iterable[str] = ()) -> Choices:
    """The step that follows these picks, or the move once they make a whole one.

    Every path ends in a legal move, and every legal outcome has a path. A step with one option is skipped,
    unless it is the first; giving its pick anyway does no harm. Raises `IllegalMove` if the view has no
    prompt, or a pick is not on offer.
    """
    position, seat = asked(view, edition)
    walk = Walk(position, seat)
    for pick in picks:
        if pick in walk.skipped and pick not in walk.step.options:
            walk.skipped.remove(pick)
        else:
            walk.take(pick)
    words = Wording(position, view, seat)
    if walk.move is not None:
        return Choices(position.prompt_id, "", [], words.finished(walk.move))
    return Choices(position.prompt_id, words.question(*walk.step), words.options(*walk.step), None)


def picks(view: View, edition: Edition, move: Move | Mapping[str, Any]) -> list[str]:
    """The picks that make this move, one for each step that is asked. Raises as `Game.apply` would."""
    position, seat = asked(view, edition)
    with explained(position):
        made = referee.apply(
            position.fork(), seat, plain(move) if isinstance(move, BaseMove) else parse_move(move)
        )
    walk, taken = Walk(position, seat), []
    for pick in path_to(walk, made):
        walk.take(pick)
        taken.append(pick)
    return taken


def preview(view: View, edition: Edition, move: Move | Mapping[str, Any]) -> Preview:
    """What the move would do, as far as its player can know. Raises as `Game.apply` would."""
    position, seat = asked(view, edition)
    made, score, ends_game, risks = foresee(
        position, view, seat, plain(move) if isinstance(move, BaseMove) else parse_move(move)
    )
    return Preview(Wording(position, view, seat).finished(made), score, ends_game, risks)
