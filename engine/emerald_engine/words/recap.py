"""What has happened since the viewer last acted."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated

from msgspec import Struct

from emerald_engine.model import events as ev
from emerald_engine.model.components import Edition
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import about
from emerald_engine.words.language import _
from emerald_engine.words.names import names_of

# The table, or the final count, shows what these tell.
_ROUTINE = (
    ev.CardsDrawn, ev.DeckShuffled, ev.TurnStarted, ev.IdentityDealt, ev.InterruptAnswered, ev.GameEnded,
)  # fmt: skip
# Each of these opens an action, when it is the doing of the player whose turn it is.
_ACTIONS = (
    ev.MainAgentPlaced, ev.InfluencePlaced, ev.InfluenceRetrieved, ev.InfluenceBought, ev.Claimed,
    ev.AgentsMoved, ev.MarkerMoved, ev.CardsDiscarded, ev.DoubleAgentRevealed, ev.AttemptMade,
    ev.CardPlayed, ev.Passed, ev.TurnEnded,
)  # fmt: skip


class Recap(Struct, frozen=True):
    """Losses and talk go back to the viewer's last action; the rest, one round of turns at most."""

    losses: Annotated[list[str], about("A sentence for each city, agent, card or move that you lost.")]
    talk: Annotated[list[ev.Event], about("What the players said, and offers such as a rematch.")]
    own: Annotated[list[ev.Event], about("Your last action, and what came of it at once.")]
    news: Annotated[list[ev.Event], about("What happened next, less the routine.")]


def recap(view: View, edition: Edition, events: Sequence[ev.Event], names: Sequence[str]) -> Recap:
    """`events` are the viewer's log, or its end. `names` are the players' names, by seat."""
    seat = view.you.seat if view.you else None
    turns = [at for at, event in enumerate(events) if isinstance(event, ev.TurnStarted)]
    last_round = turns[-len(view.seats) - 1] if len(turns) > len(view.seats) else 0
    acted = last_action(events, seat)
    missed = events[last_round if seat is None else acted or 0 :]
    start = max(acted or 0, last_round)
    dealing = (ev.TokensDrawn, ev.CardTurnedUp) if start == 0 and view.round <= 1 else ()
    told = [one for one in worth_telling(events[start:]) if not (_is_talk(one) or isinstance(one, dealing))]
    own = list(takewhile(lambda one: getattr(one, "seat", seat) in (seat, None), told)) * (start == acted)
    return Recap(losses(missed, seat, edition, names), list(filter(_is_talk, missed)), own, told[len(own) :])


def last_action(events: Sequence[ev.Event], seat: int | None) -> int | None:
    """Where in `events` this seat last acted. A move that the clock made for it does not count."""
    found, on_turn, timed_out = None, seat, False
    for at, event in enumerate(events):
        if isinstance(event, ev.TurnStarted):
            on_turn = event.seat
        acts = isinstance(event, ev.TakenBack) or (
            isinstance(event, _ACTIONS) and on_turn == seat and not timed_out
        )
        if acts and seat is not None and getattr(event, "seat", None) == seat:
            found = at
        timed_out = isinstance(event, ev.TimedOut)
    return found


def _is_talk(event: ev.Event) -> bool:
    return isinstance(event, ev.Message | ev.TokenReplaced)


def worth_telling(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [event for event in events if not isinstance(event, _ROUTINE)]


def essentials(events: Sequence[ev.Event]) -> list[ev.Event]:
    """For a small screen: without what the board shows anyway, or what goes without saying."""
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


def losses(events: Sequence[ev.Event], seat: int | None, edition: Edition, names: Sequence[str]) -> list[str]:
    """A sentence for each city, agent, card or move that this seat lost."""
    called = names_of(edition)
    cities = {city.id for city in edition.cities}
    # By id: the sentence, and the rival that it names. A city's fate is told apart from the loss of its card.
    lost: dict[str, tuple[str, int]] = {}
    fates: dict[str, tuple[str, int]] = {}
    for event in events:
        match event:
            case ev.Claimed() if event.seat != seat and event.card in cities:
                fates[event.card] = _("You lost {name} to {rival}."), event.seat
            case ev.CityDestroyed():
                fates[event.city] = _("You lost {name}: {rival} destroyed it."), event.seat
            case ev.AgentTaken() if event.from_seat == seat:
                lost[event.agent] = _("You lost your agent {name} to {rival}."), event.seat
            case ev.AgentKilled() if event.from_seat == seat:
                lost[event.agent] = _("You lost your agent {name}, killed by {rival}."), event.seat
            case ev.AgentLost() if event.seat == seat:
                lost[event.agent] = _("You lost your agent {name}."), event.seat
            case ev.CardSurrendered() if event.seat == seat:
                plain = _("You lost {name}.") if event.card in cities else _("You lost the card {name}.")
                lost.setdefault(event.card, (plain, event.seat))
            case ev.TimedOut() if event.seat == seat:
                lost[""] = _("You lost a move: your time ran out."), event.seat
    told = {id: fates.get(id, loss) for id, loss in lost.items()}
    return [text.format(name=called.get(id), rival=names[rival]) for id, (text, rival) in told.items()]
