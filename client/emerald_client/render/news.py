"""The engine's recap, fitted to a screen: first the viewer's losses and the talk, then the rest."""

from collections.abc import Iterable, Sequence

from emerald_client.render.scene import Scene
from emerald_client.render.sentences import gist, sentence
from emerald_client.render.text import cut, paint, paragraphs, safe, wrap
from emerald_engine.model.events import Event
from emerald_engine.words.language import _
from emerald_engine.words.recap import essentials


def in_red(texts: Iterable[str], columns: int) -> list[str]:
    return [paint(line, "red") for line in paragraphs(map(safe, texts), columns)]


def headlines(scene: Scene, columns: int) -> list[str]:
    """What must never be left out, however long ago the viewer last acted: their losses, then the talk."""
    talk = (sentence(scene, event) for event in scene.recap.talk)
    return [*in_red(scene.recap.losses, columns), *paragraphs(talk, columns)]


def _other_news(scene: Scene) -> list[Event]:
    return [*scene.recap.own, *scene.recap.news]


def fitted_news(scene: Scene, columns: int, rows: int) -> list[str] | None:
    """All the news, as roomily as it fits so many rows; None if it does not."""
    first, events = headlines(scene, columns), _other_news(scene)
    terse = gist(scene, essentials(events), terse=True)
    forms = ((gist(scene, events), "  "), (terse, "  "), ([" ".join(terse)] if terse else [], ""))
    layouts = ([*first, *paragraphs(texts, columns, indent)] for texts, indent in forms)
    return next((lines for lines in layouts if len(lines) <= max(rows, 0)), None)


def news(scene: Scene, columns: int, rows: int, more: str) -> list[str]:
    """The headlines, then as much of the latest as fits so many rows. `more` is what to type for the rest."""
    if (lines := fitted_news(scene, columns, rows)) is not None or rows < 1:
        return lines or []
    first, hint = headlines(scene, columns), _("({key} shows more)").format(key=more)
    if len(first) > rows:
        return [*first[: rows - 1], cut(f"{paint(hint, 'bold')} {first[rows - 1]}", columns)]
    if not (rows := rows - len(first)):
        return first
    sentences = [sentence(scene, event, terse=True) for event in essentials(_other_news(scene))]
    for start in range(max(0, len(sentences) - 4 * rows), len(sentences)):
        lines = wrap(" ".join([paint(hint, "dim"), *sentences[start:]]), columns)
        if len(lines) <= rows:
            return [*first, *lines]
    assert lines is not None
    return [*first, *lines[: rows - 1], cut(" ".join(lines[rows - 1 :]), columns)]


def hides_headlines(scene: Scene, columns: int, shown: Sequence[str]) -> bool:
    return not set(headlines(scene, columns)) <= set(shown)


def news_page(scene: Scene, columns: int) -> list[str]:
    return [*headlines(scene, columns), *paragraphs(gist(scene, _other_news(scene)), columns)]
