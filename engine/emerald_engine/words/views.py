"""Adds the words to what the rules let a seat see."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from emerald_engine.model.components import Edition
from emerald_engine.model.events import Event, GameEnded, Message
from emerald_engine.model.values import Result
from emerald_engine.model.view import View
from emerald_engine.rules import visibility
from emerald_engine.rules.position import Position
from emerald_engine.words.language import current_language
from emerald_engine.words.lists import labels_of
from emerald_engine.words.narration import Narrator, verdict
from emerald_engine.words.prompts import prompt_text
from emerald_engine.words.scores import part_titles

_TOLD_AFRESH = (GameEnded, Message)  # A result cannot be hashed, and talk is its own text.


def event_for(event: Event, seq: int, viewer: int | None, edition: Edition, names: Sequence[str]) -> Event:
    """A logged event as this viewer may read it, with its number and its sentence."""
    event = visibility.seen_by(event, viewer)
    if isinstance(event, GameEnded):
        event = replace(event, result=titled(event.result, edition))
    if isinstance(event, _TOLD_AFRESH):
        return replace(event, seq=seq, text=Narrator(edition, names).tell(event))
    return replace(event, seq=seq, text=_sentence(event, edition, tuple(names), current_language()))


@lru_cache(maxsize=4096)
def _sentence(event: Event, edition: Edition, names: tuple[str, ...], language: str) -> str:
    """Every seat and spectator of a game asks for the same one."""
    return Narrator(edition, names).tell(event)


def titled(result: Result, edition: Edition) -> Result:
    titles = part_titles(edition)
    return replace(result, part_names={part: titles[part] for one in result.scores for part in one.parts})


def view_of(
    position: Position,
    viewer: int | None,
    events_after: int | None,
    names: Sequence[str],
    moves: bool,
    board: visibility.Board,
) -> View:
    edition = position.ruleset.edition
    view = visibility.view_of(position, viewer, names, labels_of(edition) if moves else None, board)
    if view.prompt and viewer is not None:
        view.prompt.text = prompt_text(position, position.players[viewer])
    if events_after is not None:
        skipped = max(0, events_after - position.earlier_events)
        numbered = enumerate(position.log[skipped:], start=position.earlier_events + skipped + 1)
        view.events = [event_for(event, seq, viewer, edition, names) for seq, event in numbered]
    if view.result:
        view.result, view.verdict = titled(view.result, edition), verdict(view.result, names)
    return view
