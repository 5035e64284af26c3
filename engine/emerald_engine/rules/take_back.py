"""Whether a move can be taken back: only if nobody learned from it what they could not have foreseen."""

from collections.abc import Iterable
from typing import Final

from emerald_engine.model import events as ev

# An event that is not named here prevents a take-back, so a new kind is safe until someone has judged it.
_FORESEEABLE: Final = (
    ev.MainAgentPlaced | ev.TurnStarted | ev.InfluencePlaced | ev.InfluenceRetrieved | ev.InfluenceBought
    | ev.Claimed | ev.StackRanOut | ev.AgentsMoved | ev.MarkerMoved | ev.BecameKnown | ev.AttemptMade
    | ev.RoyaltyAssassinated | ev.RoyaltyHidden | ev.AgentKilled | ev.AgentLost | ev.CardPlayed
    | ev.BlockChanged | ev.CardRemoved | ev.CubesPurged | ev.CitySealed | ev.CityDestroyed | ev.VampireMade
    | ev.ZombiePlaced | ev.Declined | ev.Passed | ev.TurnEnded | ev.Message | ev.AgentTaken | ev.TakenBack
)  # fmt: skip


def secret_shown(events: Iterable[ev.Event], seat: int) -> str | None:
    """Of the events that a move of this seat logged, the type of the first that makes it stand, if any.

    It depends only on what everyone saw, so a refusal gives nothing away.
    """
    for event in events:
        own_discard = isinstance(event, ev.CardsDiscarded) and event.seat == seat
        if not (own_discard or isinstance(event, _FORESEEABLE)):
            return event.type
    return None
