"""Cards in a few cells, in a line, and in full."""

from collections import Counter
from collections.abc import Iterable

from emerald_client.render.scene import Box, Scene
from emerald_client.render.text import flow, paint, paragraphs, safe
from emerald_client.render.verbs import command_for
from emerald_engine.model.components import Card
from emerald_engine.words.language import (
    ENGLISH,
    _,
    commas,
    current_language,
)
from emerald_engine.words.names import track_name


def shorthand(card: Card, brief: bool = False) -> str:
    """Such as "agent 1c 2g War+1 assassinate/hide". If `brief`, a star stands for its action."""
    words = [_("agent")] * (card.kind == "agent")
    # Translators: short for cubes, gold and bombs.
    amounts = ((card.cubes, _("{count}c")), (card.gold, _("{count}g")), (card.bombs, _("{count}b")))
    words += [text.format(count=count) for count, text in amounts if count]
    words += [f"{track_name(arrow.track)[:3]}{arrow.steps:+}" for arrow in card.arrows]
    # A card that can assassinate only royalty, or only agents, says which.
    either = {"assassinate-royalty", "assassinate-agent"} <= set(card.attempts)
    verbs = dict.fromkeys(
        command_for(one) if either or one == "hide-royalty" else one for one in card.attempts
    )
    if card.effect == "points":
        words.append(_("{count}p").format(count=card.points))
    elif effect := card.effect or card.on_claim:
        verbs[safe(effect)] = None
    if verbs:
        # The verbs are ids, which only a reader of English can make out.
        words.append("*" if brief or current_language() != ENGLISH else "/".join(verbs))
    return " ".join(words)


def card_lines(box: Box, ids: Iterable[str], columns: int) -> list[str]:
    """A paragraph for each kind of card."""
    return paragraphs(
        (f"{_titled(box, id, n)}: {safe(box.notes.meaning(id))}" for id, n in Counter(ids).items()), columns
    )


def hand_in_brief(scene: Scene, columns: int) -> list[str]:
    items = [
        f"{_titled(scene, id, n)} {shorthand(scene.cards[id])}".strip()
        for id, n in Counter(scene.hand).items()
    ]
    items = items or [_("empty")]
    items[0] = _("Hand: {cards}").format(cards=items[0])
    if scene.view.you and (tokens := scene.view.you.double_agents):
        items.append(_("Tokens: {agents}").format(agents=commas(map(scene.surname, tokens))))
    return flow(items, columns, " · ", "  ")


def _titled(box: Box, id: str, copies: int) -> str:
    return paint(box.name(id), "bold") + (f" x{copies}" if copies > 1 else "")


def card_page(box: Box, id: str, columns: int) -> list[str]:
    """Everything that is known of one card, city or agent."""
    note = box.notes.part(id)
    title = f"{paint(safe(note.title), 'bold')} ({note.kind})"
    return paragraphs([title, *map(safe, note.lines)], columns)
