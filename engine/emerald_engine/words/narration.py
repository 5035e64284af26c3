"""Puts events into sentences. It is handed only what the reader may see."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from emerald_engine.model import events as ev
from emerald_engine.model.components import Edition
from emerald_engine.model.values import Result
from emerald_engine.model.vocabulary import count
from emerald_engine.rules.naming import joined, naming_of

ENDINGS = {
    "main-agent-killed": "a Restorationist's main agent was killed",
    "madness": "a Restorationist went mad",
    "zombies": "the zombies overran the world",
    "war": "War reached the top",
    "revolution": "Revolution reached the top",
    "points": "a score reached the threshold",
    "round-limit": "the last round was played",
    "resignation": "all but one player resigned",
    "aborted": "it was called off",
}
_ELIMINATIONS = {
    "lowest-score": "the side of the last player loses as a whole",
    "tie-for-lowest": "a tie between the sides goes against them",
}
_DEATHS = {
    "madness": "lost {} to madness",
    "sacrifice": "sacrificed {}",
    "destruction": "lost {} in the ruins",
}
_TOKENS = {
    "mad": "drew a Mad token",
    "sane": "drew a Sane token",
    None: "found no sanity token left and went mad",
}


class Narrator:
    """`names` are the players' names, by seat."""

    def __init__(self, edition: Edition, names: Sequence[str], terse: bool = False) -> None:
        self.naming = naming_of(edition)
        self.names = names
        self.terse = terse

    def tell(self, event: ev.Event) -> str:
        if isinstance(event, ev.Message):
            return event.text
        words, seat = _SENTENCES[type(event)](event, self), getattr(event, "seat", None)
        return f"{words}." if seat is None else f"{self.names[seat]} {words}."

    def deed(self, event: ev.Event, terse: bool = False) -> str | None:
        """What the event's seat did, such as "claimed Paris". `terse` omits payments and a card's city."""
        if isinstance(event, ev.Message) or getattr(event, "seat", None) is None:
            return None
        return _SENTENCES[type(event)](event, Narrator(self.naming.edition, self.names, terse))

    def name(self, id: str) -> str:
        return self.naming.names[id]

    def aside(self, ids: Iterable[str] | None, lead: str = "") -> str:
        return f" ({lead}{self.naming.listing(ids)})" if ids else ""

    def paid(self, cards: Iterable[str]) -> str:
        return "" if self.terse else self.aside(cards, "paying ")

    def place(self, event: ev.InfluencePlaced | ev.Claimed | ev.CardTurnedUp | ev.BlockChanged) -> str:
        return self.name(event.card) if self.terse else self.naming.card_in_place(event.target, event.card)


def _marker(event: ev.MarkerMoved, n: Narrator) -> str:
    track = event.track.title()
    if event.seat is None or event.card is None:
        return f"{track} rose to {event.space}"
    verb = "raised" if event.steps > 0 else "lowered"
    return f"{verb} {track} to {event.space} with {n.name(event.card)}"


def _identity(event: ev.IdentityDealt, n: Narrator) -> str:
    if event.identity is None:
        return "chose in secret whether to change sides" if event.chosen else "got an identity"
    return f"{'chose to be' if event.chosen else 'is secretly'} a {event.identity.title()}"


def _attempt(event: ev.AttemptMade, n: Narrator) -> str:
    aim = n.naming.aim(event.action, event.city, event.victim)
    card = "" if event.card == event.assassin else f" with {n.name(event.card)}"
    return f"sent {n.name(event.assassin)} to {aim}{card}{n.paid(event.pay)}"


def _card_played(event: ev.CardPlayed, n: Narrator) -> str:
    against = "" if event.target_seat is None else f" against {n.names[event.target_seat]}"
    return f"played {n.name(event.card)}{against}"


def _game_ended(event: ev.GameEnded, n: Narrator) -> str:
    winners = " and ".join(n.names[seat] for seat in event.result.winners) or "Nobody"
    return f"The game ended: {ENDINGS[event.result.reason]}. {winners} won"


def _retrieved(event: ev.InfluenceRetrieved, n: Narrator) -> str:
    parts = (f"{count(one.cubes, 'cube')} from {n.naming.place_name(one.source)}" for one in event.sources)
    return f"retrieved {' and '.join(parts)}{n.paid(event.pay)}"


def _moved(event: ev.AgentsMoved, n: Narrator) -> str:
    parts = (f"{n.name(route.agent)} to {n.name(route.city)}" for route in event.routes)
    return f"moved {' and '.join(parts)}{n.paid(event.pay)}"


def _discarded(event: ev.CardsDiscarded, n: Narrator) -> str:
    return f"discarded {count(event.count, 'card')}{n.aside(event.cards) or n.aside([event.top], 'on top: ')}"


_SENTENCES: dict[type, Callable[[Any, Narrator], str]] = {
    ev.GameStarted: lambda e, n: f"The game began. {n.names[e.first_seat]} goes first",
    ev.IdentityDealt: _identity,
    ev.TokensDrawn: lambda e, n: f"drew {count(e.count, 'double-agent token')}{n.aside(e.agents)}",
    ev.TokenKept: lambda e, n: f"kept the token of {n.name(e.agent)}" if e.agent else "kept a token",
    ev.CardsDrawn: lambda e, n: f"drew {count(e.count, 'card')}{n.aside(e.cards)}",
    ev.CardsDiscarded: _discarded,
    ev.CardSurrendered: lambda e, n: f"gave up the card {n.name(e.card)}{n.aside(e.replacement, 'drawing ')}",
    ev.DeckShuffled: lambda e, n: "shuffled their discards into a new deck",
    ev.MainAgentPlaced: lambda e, n: f"started in {n.name(e.city)} with {n.name(e.agent)}",
    ev.TurnStarted: lambda e, n: f"began their turn in round {e.round}",
    ev.InfluencePlaced: lambda e, n: f"placed {count(e.cubes, 'cube')} on {n.place(e)}{n.paid(e.pay)}",
    ev.InfluenceRetrieved: _retrieved,
    ev.InfluenceBought: lambda e, n: (
        f"{'bought' if e.pay else 'gained'} {count(e.cubes, 'cube')}{n.paid(e.pay)}"
    ),
    ev.Claimed: lambda e, n: f"claimed {n.place(e)}",
    ev.CardTurnedUp: lambda e, n: f"Turned up: {n.place(e)}",
    ev.StackRanOut: lambda e, n: f"The stack in {n.name(e.city)} ran out",
    ev.AgentsMoved: _moved,
    ev.MarkerMoved: _marker,
    ev.IdentityRevealed: lambda e, n: f"was revealed as a {e.identity.title()}",
    ev.BecameKnown: lambda e, n: "became Known to the Authorities",
    ev.DoubleAgentRevealed: lambda e, n: f"revealed {n.name(e.agent)} as a double agent",
    ev.AgentKept: lambda e, n: f"kept {n.name(e.agent)}",
    ev.AgentTaken: lambda e, n: f"took {n.name(e.agent)} from {n.names[e.from_seat]}",
    ev.AttemptMade: _attempt,
    ev.InterruptAnswered: lambda e, n: "answered the call for interrupts",
    ev.AttemptFailed: lambda e, n: "failed in the attempt",
    ev.RoyaltyAssassinated: lambda e, n: f"assassinated {n.naming.royal_name(e.city)}",
    ev.RoyaltyHidden: lambda e, n: f"hid {n.naming.royal_name(e.city)}",
    ev.AgentKilled: lambda e, n: f"killed {n.name(e.agent)}, an agent of {n.names[e.from_seat]}",
    ev.AgentLost: lambda e, n: _DEATHS[e.cause].format(n.name(e.agent)),
    ev.SanityDrawn: lambda e, n: _TOKENS[e.token],
    ev.CardPlayed: _card_played,
    ev.BlockChanged: lambda e, n: f"{'blocked' if e.blocked else 'unblocked'} {n.place(e)}",
    ev.CardRemoved: lambda e, n: f"removed {n.name(e.card)} from the game",
    ev.CubesPurged: lambda e, n: f"sent every cube on {n.name(e.card)} to Limbo",
    ev.CitySealed: lambda e, n: f"sealed {n.name(e.city)}",
    ev.CityDestroyed: lambda e, n: f"destroyed {n.name(e.city)}",
    ev.VampireMade: lambda e, n: f"turned {n.name(e.agent)} into a vampire",
    ev.ZombiePlaced: lambda e, n: f"placed a zombie in {n.name(e.city)}",
    ev.Declined: lambda e, n: f"declined the {e.kind} prompt",
    ev.Passed: lambda e, n: "passed",
    ev.TurnEnded: lambda e, n: "ended their turn",
    ev.TimedOut: lambda e, n: "ran out of time",
    ev.Resigned: lambda e, n: "resigned",
    ev.TakenBack: lambda e, n: "took back the last move",
    ev.TokenReplaced: lambda e, n: "was replaced: the host gave the seat to someone else",
    ev.RematchOffered: lambda e, n: "asked for a rematch",
    ev.GameEnded: _game_ended,
}


def verdict(result: Result, names: Sequence[str], viewer: int | None = None) -> list[str]:
    """Sentences: first why the game ended, then who could not win and why, and last who won."""

    def named(seats: Iterable[int]) -> str:
        return joined([names[seat] for seat in seats])

    texts = [f"The game ended: {ENDINGS.get(result.reason, result.reason)}."]
    if not result.winners:
        return [*texts, "Nobody wins."]
    side = str(result.eliminated_side).title()
    if result.last and result.elimination in _ELIMINATIONS:
        lowest, why = result.scores[result.last[0]].total, _ELIMINATIONS[result.elimination]
        texts.append(
            f"{named(result.last)} had the lowest score, {lowest}, so the {side}s are eliminated: {why}."
        )
    elif result.eliminated_side:
        texts.append(f"The {side}s are eliminated.")
    elif result.elimination == "one-side":
        texts.append("Everyone was on the same side, so none is eliminated.")
    if resigned := [score.seat for score in result.scores if score.resigned]:
        texts.append(f"{named(resigned)} resigned, and cannot win.")
    best = result.scores[result.winners[0]]
    if best.identity == result.eliminated_side:
        texts.append("Nobody on the other side can win, so the best of the rest does.")
    if len(result.tied or ()) > len(result.winners):
        texts.append("The tie for first place went to the most control discs on the board.")
    if result.winners == [viewer]:
        return [*texts, f"You win, with {best.total}."]
    verb = "wins" if len(result.winners) == 1 else "share the win"
    return [*texts, f"{named(result.winners)} {verb}, with {best.total}."]
