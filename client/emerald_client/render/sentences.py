"""Events as sentences, one by one or run together."""

import json
from collections.abc import Sequence

from emerald_client.render.scene import Scene
from emerald_client.render.text import paint, paragraphs, safe
from emerald_engine.model import events as ev

_NOTICES = {"take-back": "took back the last move", "rematch": "asked for a rematch"}


def sentence(scene: Scene, event: ev.Event) -> str:
    if not isinstance(event, ev.Message):
        return gist(scene, [event])[0] if _deed(scene, event, False) else safe(event.text)
    if event.notice in _NOTICES:
        return f"{scene.coloured(event.seat, scene.player(event.seat))} {_NOTICES[event.notice]}."
    # The letter stops anyone from speaking as another, and the quotes from going on in the game's voice.
    speaker = f"[{scene.letter(event.seat)}] {safe(event.name)}"
    if event.notice:
        return f"{speaker}: {safe(event.text)}"
    return f"{speaker} says: {json.dumps(safe(event.text), ensure_ascii=False)}"


def gist(scene: Scene, events: Sequence[ev.Event], *, terse: bool = False) -> list[str]:
    """Each player's deeds run together. Terse sentences leave out payments, and the cities of cards."""
    runs: list[tuple[int | None, list[str]]] = []
    for event in events:
        deed, seat = _deed(scene, event, terse), getattr(event, "seat", None)
        if not deed:
            runs.append((None, [sentence(scene, event)]))
        elif runs and runs[-1][0] == seat:
            runs[-1][1].append(deed)
        else:
            runs.append((seat, [deed]))
    return [
        words[0] if seat is None else f"{scene.coloured(seat, scene.player(seat))} {', '.join(words)}."
        for seat, words in runs
    ]


def log_lines(scene: Scene, events: Sequence[ev.Event], columns: int) -> list[str]:
    """Every event on a line of its own, with the start of each turn as a heading."""
    texts = (
        paint(safe(event.text), "bold") if isinstance(event, ev.TurnStarted) else sentence(scene, event)
        for event in events
    )
    return paragraphs(texts, columns)


def _deed(scene: Scene, event: ev.Event, terse: bool) -> str | None:
    try:
        deed = None if isinstance(event, ev.Message) else scene.narrator.deed(event, terse=terse)
    except KeyError:  # A later server's word, for which only its own sentence will do.
        return None
    return deed and safe(deed)
