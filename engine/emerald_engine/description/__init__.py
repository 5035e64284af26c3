"""A view as plain text, for `curl`, screen readers and language models."""

from collections.abc import Iterator

from emerald_engine.description.actions import actions
from emerald_engine.description.table import Table, in_quotes, who
from emerald_engine.model import events as ev
from emerald_engine.model.components import Edition
from emerald_engine.model.view import View
from emerald_engine.rules.sample import ruleset_for
from emerald_engine.words.narration import Narrator, verdict


def sections(view: View, edition: Edition) -> Iterator[list[str]]:
    table, names = Table(view, ruleset_for(view, edition)), [who(seat.seat) for seat in view.seats]
    if view.status == "open":
        yield ["The game has not started: it is waiting for players."]
        yield table.lobby()
    else:
        yield from (table.heading(), table.players(), table.cities(), table.supplies(), table.secrets())
    if view.events:
        narrator = Narrator(edition, names)
        yield ["News:", *[_told(event, narrator) for event in view.events]]
    if view.result:
        viewer = view.you.seat if view.you else None
        yield [*table.final_count(view.result), *verdict(view.result, names, viewer)]
    elif view.prompt:
        yield actions(view, edition)
    elif view.waiting_for:
        yield [f"Waiting for {', '.join(map(who, view.waiting_for))}."]


def _told(event: ev.Event, narrator: Narrator) -> str:
    """An event's own `text` holds players' names, so it is told again without them."""
    if not isinstance(event, ev.Message):
        return narrator.tell(event)
    return f"{who(event.seat)} says: {in_quotes(event.text)}"
