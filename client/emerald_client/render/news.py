"""What happened since the viewer last acted: first their own losses and the talk, then the rest."""

from collections.abc import Sequence

from emerald_client.render.scene import Scene
from emerald_client.render.sentences import gist, sentence
from emerald_client.render.text import cut, paint, paragraphs, wrap
from emerald_engine.model import events as ev

# The screen, or the final count, shows what these tell.
_ROUTINE = (
    ev.CardsDrawn, ev.DeckShuffled, ev.TurnStarted, ev.IdentityDealt, ev.InterruptAnswered, ev.GameEnded,
)  # fmt: skip
# Each of these opens an action, when it is the doing of the player whose turn it is.
_ACTIONS = (
    ev.MainAgentPlaced, ev.InfluencePlaced, ev.InfluenceRetrieved, ev.InfluenceBought, ev.Claimed,
    ev.AgentsMoved, ev.MarkerMoved, ev.CardsDiscarded, ev.DoubleAgentRevealed, ev.AttemptMade,
    ev.CardPlayed, ev.Passed, ev.TurnEnded,
)  # fmt: skip


def _is_take_back(event: ev.Event) -> bool:
    return isinstance(event, ev.Message) and event.notice == "take-back"


def _is_talk(event: ev.Event) -> bool:
    """A take-back is left among the moves, since it makes sense only right after the one that it undid."""
    return isinstance(event, ev.Message) and not _is_take_back(event)


def last_action(scene: Scene) -> int | None:
    """Where in `scene.events` the viewer last acted. A move that the clock made for them does not count."""
    found, on_turn, timed_out = None, scene.seat, False
    for at, event in enumerate(scene.events):
        if isinstance(event, ev.TurnStarted):
            on_turn = event.seat
        elif (isinstance(event, _ACTIONS) and not timed_out and event.seat == scene.seat == on_turn) or (
            _is_take_back(event) and getattr(event, "seat", None) == scene.seat
        ):
            found = at
        timed_out = isinstance(event, ev.TimedOut)
    return None if scene.seat is None else found


def _last_round(scene: Scene) -> int:
    turns = [at for at, event in enumerate(scene.events) if isinstance(event, ev.TurnStarted)]
    round_of_turns = len(scene.view.seats) + 1
    return turns[-round_of_turns] if len(turns) >= round_of_turns else 0


def since_last_action(scene: Scene) -> list[ev.Event]:
    """The events worth telling since the viewer's own last action, and of one round of turns at most."""
    start = max(last_action(scene) or 0, _last_round(scene))
    dealing = (ev.TokensDrawn, ev.CardTurnedUp) if start == 0 and scene.view.round <= 1 else ()
    return [event for event in worth_telling(scene.events[start:]) if not isinstance(event, dealing)]


def headlines(scene: Scene, columns: int) -> list[str]:
    """What must never be left out, however long ago the viewer last acted: their losses, then the talk."""
    events = scene.events[_last_round(scene) if scene.seat is None else last_action(scene) or 0 :]
    talk = (sentence(scene, event) for event in events if _is_talk(event))
    return [*losses(scene, events, columns), *paragraphs(talk, columns)]


def losses(scene: Scene, events: Sequence[ev.Event], columns: int) -> list[str]:
    """A sentence for each city, agent or card that the viewer lost. An agent's card goes without saying."""
    lost: dict[str, str] = {}
    taken: dict[str, str] = {}
    for event in events:
        match event:
            case ev.Claimed(seat=seat, card=card) if seat != scene.seat:
                taken[card] = f" to {scene.player(seat)}"
            case ev.CityDestroyed(seat=seat, city=city):
                taken[city] = f": {scene.player(seat)} destroyed it"
            case ev.AgentTaken(seat=seat, agent=agent, from_seat=scene.seat):
                lost[agent] = f"your agent {scene.name(agent)} to {scene.player(seat)}"
            case ev.AgentKilled(seat=seat, agent=agent, from_seat=scene.seat):
                lost[agent] = f"your agent {scene.name(agent)}, killed by {scene.player(seat)}"
            case ev.AgentLost(seat=scene.seat, agent=agent):
                lost[agent] = f"your agent {scene.name(agent)}"
            case ev.CardSurrendered(seat=scene.seat, card=card):
                lost.setdefault(card, "the card " * (card not in scene.cities) + scene.name(card))
            case ev.TimedOut(seat=scene.seat):
                lost[""] = "a move: your time ran out"
    texts = (f"You lost {what}{taken.get(id, '') * (id in scene.cities)}." for id, what in lost.items())
    return [paint(line, "red") for line in paragraphs(texts, columns)]


def worth_telling(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [event for event in events if not isinstance(event, _ROUTINE)]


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


def _other_news(scene: Scene) -> list[ev.Event]:
    return [event for event in since_last_action(scene) if not _is_talk(event)]


def fitted_news(scene: Scene, columns: int, rows: int) -> list[str] | None:
    """All the news, as roomily as it fits so many rows; None if it does not."""
    first, events = headlines(scene, columns), _other_news(scene)
    terse = gist(scene, _essentials(events), terse=True)
    forms = ((gist(scene, events), "  "), (terse, "  "), ([" ".join(terse)] if terse else [], ""))
    layouts = ([*first, *paragraphs(texts, columns, indent)] for texts, indent in forms)
    return next((lines for lines in layouts if len(lines) <= max(rows, 0)), None)


def news(scene: Scene, columns: int, rows: int, more: str) -> list[str]:
    """The headlines, then as much of the latest as fits so many rows. `more` is what to type for the rest."""
    if (lines := fitted_news(scene, columns, rows)) is not None or rows < 1:
        return lines or []
    first, hint = headlines(scene, columns), f"({more} shows more)"
    if len(first) > rows:
        return [*first[: rows - 1], cut(f"{paint(hint, 'bold')} {first[rows - 1]}", columns)]
    if not (rows := rows - len(first)):
        return first
    sentences = gist(scene, _essentials(_other_news(scene)), terse=True)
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
