"""A view as plain text, for `curl`, screen readers and language models."""

from collections.abc import Iterator

from emerald_engine.model import events as ev
from emerald_engine.model.view import View
from emerald_engine.rules.ruleset import Ruleset
from emerald_engine.words.language import _, commas
from emerald_engine.words.narration import Narrator, verdict
from emerald_engine.words.text_view.table import Table, in_quotes, who


def sections(view: View, ruleset: Ruleset) -> Iterator[list[str]]:
    """All but what the viewer can do."""
    table, names = Table(view, ruleset), [who(seat.seat) for seat in view.seats]
    if view.status == "open":
        yield [_("The game has not started: it is waiting for players.")]
        yield table.lobby()
    else:
        yield from (table.heading(), table.players(), table.cities(), table.supplies(), table.secrets())
    if view.events:
        narrator = Narrator(ruleset.edition, names)
        yield [_("News:"), *[_told(event, narrator) for event in view.events]]
    if view.result:
        viewer = view.you.seat if view.you else None
        yield [*table.final_count(view.result), *verdict(view.result, names, viewer)]
    elif view.waiting_for and not view.prompt:
        yield [_("Waiting for {players}.").format(players=commas(map(who, view.waiting_for)))]


def _told(event: ev.Event, narrator: Narrator) -> str:
    """An event's own `text` holds players' names, so it is told again without them."""
    if isinstance(event, ev.Message):
        return _("{player} says: {talk}").format(player=who(event.seat), talk=in_quotes(event.text))
    return narrator.tell(event)
