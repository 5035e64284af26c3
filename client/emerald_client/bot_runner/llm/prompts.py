"""What the model is asked, and how its reply is read."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final

from emerald_client.bot_runner.llm.transcript import Messages
from emerald_client.render import briefing
from emerald_client.render.rulebook import rulebook
from emerald_engine.model.components import Edition
from emerald_engine.model.events import Event, Message
from emerald_engine.model.view import View
from emerald_engine.words.notes import PrintedNotes

# Under 8,000 tokens: a token is over three bytes of the game's own text, and at least one of talk.
MOST_BYTES: Final = 23_000
_MOST_TALK_BYTES: Final = 1_000
_MOST_ECHOED_BYTES: Final = 200
_MOST_PICKS: Final = 40
# The view shows who sees what, and each card's own text is given when the card is in sight.
_SECTIONS_LEFT_OUT: Final = ("", "11", "12")

_HOW_TO_REPLY: Final = """\
A move is a list of picks. The options for the next pick are listed after "- ". You may think first. End \
your reply with one line that gives your picks, such as:
MOVE: place-influence city:paris cubes:2
If you give only the first picks of a move, you are shown the options for the next. The fewest cards pay, \
unless you add the picks of the cards to pay with."""
_ASK: Final = "End with: MOVE: <picks>"


@cache
def system() -> dict[str, str]:
    """The same in every request, so that an endpoint can cache it."""
    rules = [
        f"{rule.number} {rule.text}".replace(" (House)", "")
        for rule in rulebook()
        if rule.number.partition(".")[0] not in _SECTIONS_LEFT_OUT
    ]
    parts = [briefing.GOAL, "\n".join(["The rules:", *rules]), briefing.ABOUT_TALK, _HOW_TO_REPLY]
    return {"role": "system", "content": "\n\n".join(parts)}


def request(view: View, edition: Edition, step: str = "", refused: tuple[str, str] | None = None) -> Messages:
    """The messages for one reply. They hold no earlier decision, so they do not grow with the game.

    `step` asks for a later pick than the first. `refused` is the last reply, and why it was illegal.
    """
    again = []
    if refused:
        reply, why = refused
        again = [
            {"role": "assistant", "content": _end_of(reply, _MOST_ECHOED_BYTES) or "(nothing)"},
            {"role": "user", "content": f"That is not a legal move. {why}\n{_ASK}"},
        ]
    ending = "\n\n".join(filter(None, ["", step, _ASK]))
    room = MOST_BYTES - sum(_size(one["content"]) for one in [system(), *again]) - _size(ending) - 2
    events = _with_little_talk(view.events)
    # The news gives way first, and then the cards' texts. Only a huge edition loses the top of its table.
    tables = (briefing.position(view, edition, events, lines) for lines in (briefing.MOST_NEWS, 10, 1))
    for table in tables:
        if _size(table) <= room:
            break
    for card in _cards_in_sight(view, edition):
        if _size(card) + _size(table) < room:
            table = f"{card}\n{table}"
    return [system(), {"role": "user", "content": f"{_end_of(table, room)}\n\n{ending}"}, *again]


def _with_little_talk(events: Sequence[Event]) -> list[Event]:
    """Without the older talk, once the newer has filled its share."""
    kept, room = list[Event](), _MOST_TALK_BYTES
    for event in reversed(events):
        if isinstance(event, Message):
            size = _size(repr(event.text))
            if size > room:
                continue
            room -= size
        kept.append(event)
    return kept[::-1]


def _cards_in_sight(view: View, edition: Edition) -> Iterator[str]:
    """What the cards in hand and on offer do, beyond the symbols that the table shows."""
    assert view.you is not None
    notes = PrintedNotes(edition)
    face_up = [card.id for card in (*(city.card for city in view.cities), *view.effects) if card]
    for id in dict.fromkeys([*view.you.hand, *face_up]):
        if notes.cards[id].effect or notes.cards[id].on_claim:
            yield f"{notes.called[id]}: {notes.meaning(id)}"


def _size(text: str) -> int:
    return len(text.encode())


def _end_of(text: str, size: int) -> str:
    return text.encode()[-size:].decode(errors="ignore")


def picks_in(reply: str) -> list[str]:
    """The words after the last "MOVE:", or else those of the last line. Case and punctuation are ignored."""
    answer = reply.rpartition("</think>")[2].lower()
    lines = re.findall(r"\bmove\W{0,2}:\W*(.*)", answer) or re.findall(r".*\w.*", answer) or [""]
    # An option that was copied whole ends with a colon and its label.
    line = re.sub(r"\b(city|stack|effect|card|agent|seat|track|cubes|mode|side): +", r"\1:", lines[-1])
    return re.findall(r"\w[\w-]*(?::[\w-]+)?", line.partition(": ")[0])[:_MOST_PICKS]
