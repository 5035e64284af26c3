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
_REASONS: Final = {
    ev.CardsDrawn: "Cards were drawn.",
    ev.DeckShuffled: "A deck was shuffled.",
    ev.CardTurnedUp: "A card was turned up.",
    ev.CardsDiscarded: "Another player had to discard.",
    ev.CardSurrendered: "A player had to find a card and give it up.",
    ev.SanityDrawn: "A sanity token was drawn.",
    ev.TokensDrawn: "Double-agent tokens were drawn.",
    ev.TokenKept: "A double-agent token was kept.",
    ev.DoubleAgentRevealed: "A double agent was revealed.",
    ev.IdentityRevealed: "An identity was revealed.",
    ev.IdentityDealt: "A side was chosen in secret.",
    ev.InterruptAnswered: "The call for interrupts was answered.",
    ev.TimedOut: "A player ran out of time.",
    ev.Resigned: "A player resigned.",
    ev.GameEnded: "The game is over.",
}


def secret_shown(events: Iterable[ev.Event], seat: int) -> str | None:
    """Why a move of this seat that logged these events must stand, as a sentence. None if it need not.

    It depends only on what everyone saw, so a refusal gives nothing away.
    """
    for event in events:
        own_discard = isinstance(event, ev.CardsDiscarded) and event.seat == seat
        if not (own_discard or isinstance(event, _FORESEEABLE)):
            return _REASONS.get(type(event), "It showed something that was hidden.")
    return None
