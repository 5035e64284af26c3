"""Events as sentences: the whole log, and the gist of what happened since the viewer last acted."""

import json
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
        # Quoted so that nobody can close the quotation and go on in the game's voice.
        quoted = json.dumps(safe(event.text), ensure_ascii=False)
        return f"{scene.coloured(event.seat, safe(event.name))} says: {quoted}"
    return safe(event.text)


def log_lines(scene: Scene, events: Sequence[ev.Event], columns: int) -> list[str]:
    """Every event on a line of its own, with the start of each turn as a heading."""
    texts = (
        paint(sentence(scene, event), "bold") if isinstance(event, ev.TurnStarted) else sentence(scene, event)
        for event in events
    )
    return paragraphs(texts, columns)


def since_last_action(scene: Scene) -> list[ev.Event]:
    """The events worth telling since the viewer's own last action, and of one round of turns at most."""
    turns = [at for at, event in enumerate(scene.events) if isinstance(event, ev.TurnStarted)]
    round_of_turns = len(scene.view.seats) + 1
    start, on_turn = turns[-round_of_turns] if len(turns) >= round_of_turns else 0, scene.seat
    for at, event in enumerate(scene.events[start:], start):
        if isinstance(event, ev.TurnStarted):
            on_turn = event.seat
        elif isinstance(event, _ACTIONS) and event.seat == scene.seat == on_turn and event.seat is not None:
            # A move that the clock made is news to the player too.
            start = start if at and isinstance(scene.events[at - 1], ev.TimedOut) else at
    dealing = (ev.TokensDrawn, ev.CardTurnedUp) if start == 0 and scene.view.round <= 1 else ()
    return [event for event in worth_telling(scene.events[start:]) if not isinstance(event, dealing)]


def worth_telling(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [event for event in events if not isinstance(event, _ROUTINE)]


def gist(scene: Scene, events: Sequence[ev.Event], *, terse: bool = False) -> list[str]:
    """Each player's deeds run together. Terse sentences leave out payments, and the cities of cards."""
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
        if terse:
            city = (getattr(event, "target", None) or "").partition("stack:")[2]
            deed = _PAYMENT.sub("", deed.replace(f" in {scene.name(city)}", "") if city else deed)
        if seat == subject:
            sentences[-1] = f"{sentences[-1].removesuffix('.')},{deed}"
        else:
            sentences.append(scene.coloured(seat, scene.player(seat)) + deed)
        subject = seat
    return sentences


def _essentials(events: Sequence[ev.Event]) -> list[ev.Event]:
    """Without what the board shows anyway, or what goes without saying."""
    kept: list[ev.Event] = []
    for event in events:
        succeeded = isinstance(event, ev.RoyaltyAssassinated | ev.RoyaltyHidden | ev.AgentKilled)
        if succeeded and kept and isinstance(kept[-1], ev.AttemptMade):
            kept.pop()
        if isinstance(event, ev.TurnEnded) and kept and getattr(kept[-1], "seat", None) == event.seat:
            continue
        if not isinstance(event, ev.BecameKnown | ev.CardTurnedUp | ev.CardSurrendered | ev.Declined):
            kept.append(event)
    return kept


def fitted_news(scene: Scene, columns: int, rows: int) -> list[str] | None:
    """All the news, as roomily as it fits so many rows; None if it does not."""
    events = since_last_action(scene)
    terse = gist(scene, _essentials(events), terse=True)
    forms = ((gist(scene, events), "  "), (terse, "  "), ([" ".join(terse)] if terse else [], ""))
    layouts = (paragraphs(texts, columns, indent) for texts, indent in forms)
    return next((lines for lines in layouts if len(lines) <= max(rows, 0)), None)


def news(scene: Scene, columns: int, rows: int, more: str) -> list[str]:
    """As much of the latest as fits so many rows. `more` is what to type for the rest."""
    if (lines := fitted_news(scene, columns, rows)) is not None or rows < 1:
        return lines or []
    sentences = gist(scene, _essentials(since_last_action(scene)), terse=True)
    for first in range(max(0, len(sentences) - 4 * rows), len(sentences)):
        lines = wrap(" ".join([paint(f"({more}: earlier news)", "dim"), *sentences[first:]]), columns)
        if len(lines) <= rows:
            return lines
    assert lines is not None
    return [*lines[: rows - 1], cut(" ".join(lines[rows - 1 :]), columns)]
