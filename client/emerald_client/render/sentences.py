"""The engine's sentences for events, coloured and made safe for a terminal."""

import json
from collections.abc import Sequence
from itertools import groupby

from emerald_client.render.scene import Scene
from emerald_client.render.text import paint, paragraphs, safe
from emerald_engine.model import events as ev
from emerald_engine.text import Narrator
from emerald_engine.words.language import _, sentences


def sentence(scene: Scene, event: ev.Event, terse: bool = False) -> str:
    if isinstance(event, ev.Message):
        # The letter stops anyone from speaking as another, and the quotes from going on in the game's voice.
        speaker = f"[{scene.letter(event.seat)}] {safe(event.name)}"
        words = json.dumps(safe(event.text), ensure_ascii=False)
        return _("{speaker} says: {words}").format(speaker=speaker, words=words)
    try:
        text = safe(Narrator(scene.edition, scene.player_names, terse).tell(event))
    except KeyError:  # A later server's word, for which only its own sentence will do.
        text = safe(event.text)
    if (seat := getattr(event, "seat", None)) is None:
        return text
    return text.replace(scene.player(seat), scene.coloured(seat, scene.player(seat)), 1)


def gist(scene: Scene, events: Sequence[ev.Event], *, terse: bool = False) -> list[str]:
    """A paragraph for each run of one player's deeds. Terse sentences omit payments and a card's city."""
    runs = groupby(events, lambda one: one if isinstance(one, ev.Message) else getattr(one, "seat", None))
    return [sentences(sentence(scene, event, terse) for event in run) for _seat, run in runs]


def log_lines(scene: Scene, events: Sequence[ev.Event], columns: int) -> list[str]:
    """Every event on a line of its own, with the start of each turn as a heading."""
    texts = (
        paint(safe(event.text), "bold") if isinstance(event, ev.TurnStarted) else sentence(scene, event)
        for event in events
    )
    return paragraphs(texts, columns)
