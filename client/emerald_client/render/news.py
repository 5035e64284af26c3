"""Events as sentences: the whole log, and the gist of what happened since the viewer last acted."""

import re
from collections.abc import Sequence

from emerald_client.render.scene import Scene
from emerald_client.render.text import cut, paint, paragraphs, safe, wrap
from emerald_engine import events as ev

_ROUTINE = (ev.CardsDrawn, ev.DeckShuffled, ev.TurnStarted, ev.IdentityDealt, ev.InterruptAnswered)
# Each of these opens an action, when it is the doing of the player whose turn it is.
_ACTIONS = (
    ev.MainAgentPlaced, ev.InfluencePlaced, ev.InfluenceRetrieved, ev.InfluenceBought, ev.Claimed,
    ev.AgentsMoved, ev.MarkerMoved, ev.CardsDiscarded, ev.DoubleAgentRevealed, ev.AttemptMade,
    ev.CardPlayed, ev.Passed, ev.TurnEnded,
)  # fmt: skip
_PAYMENT = re.compile(r" \(paying [^()]*\)")


def sentence(scene: Scene, event: ev.Event) -> str:
    if isinstance(event, ev.Message):
        return f'{scene.coloured(event.seat, scene.player(event.seat))} says: "{safe(event.text)}"'
    return safe(event.text)


def log_lines(scene: Scene, events: Sequence[ev.Event], columns: int) -> list[str]:
    """Every event on a line of its own, with the start of each turn as a heading."""
    texts = (
        paint(sentence(scene, event), "bold") if isinstance(event, ev.TurnStarted) else sentence(scene, event)
        for event in events
    )
    return paragraphs(texts, columns)


def since_last_action(scene: Scene) -> list[ev.Event]:
    """The events worth telling, from the viewer's own last action on. At first, from the end of the deal."""
    start, on_turn = 0, scene.seat
    for at, event in enumerate(scene.events):
        if isinstance(event, ev.TurnStarted):
            on_turn = event.seat
        elif isinstance(event, _ACTIONS) and event.seat == scene.seat == on_turn and event.seat is not None:
            start = at
    dealing = (ev.TokensDrawn, ev.CardTurnedUp) if start == 0 and scene.view.round <= 1 else ()
    return [event for event in worth_telling(scene.events[start:]) if not isinstance(event, dealing)]


def worth_telling(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [event for event in events if not isinstance(event, _ROUTINE)]


def gist(scene: Scene, events: Sequence[ev.Event], *, payments: bool = False) -> list[str]:
    """Sentences in which one player's deeds are run together."""
    sentences: list[str] = []
    subject = None
    for event in events:
        text = sentence(scene, event)
        seat = None if isinstance(event, ev.Message) else getattr(event, "seat", None)
        if seat is None or not text.startswith(f"{scene.player(seat)} "):
            sentences.append(text)
            subject = None
            continue
        deed = text.removeprefix(scene.player(seat))
        deed = deed if payments else _PAYMENT.sub("", deed)
        if seat == subject:
            sentences[-1] = f"{sentences[-1].removesuffix('.')},{deed}"
        else:
            sentences.append(scene.coloured(seat, scene.player(seat)) + deed)
        subject = seat
    return sentences


def news(scene: Scene, columns: int, rows: int, more: str) -> list[str]:
    """As much of the latest as fits so many rows, as roomily as it fits. `more` says where the rest is."""
    events = since_last_action(scene)
    if rows < 1 or not events:
        return []
    sentences = gist(scene, events)
    for lines in (
        paragraphs(gist(scene, events, payments=True), columns),
        paragraphs(sentences, columns),
        wrap(" ".join(sentences), columns),
    ):
        if len(lines) <= rows:
            return lines
    for first in range(max(1, len(sentences) - 4 * rows), len(sentences)):
        lines = wrap(" ".join([paint(f"({more})", "dim"), *sentences[first:]]), columns)
        if len(lines) <= rows:
            return lines
    return [*lines[: rows - 1], cut(" ".join(lines[rows - 1 :]), columns)]
