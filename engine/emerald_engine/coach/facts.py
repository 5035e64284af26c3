"""What a move wins, stops and risks, found by making it in a game that fits the view."""

from collections.abc import Iterator
from typing import Final

from emerald_engine.bots.heuristic.plots import READY, Plots
from emerald_engine.bots.heuristic.situation import Situation
from emerald_engine.bots.heuristic.worth import TRACK_OF
from emerald_engine.choices import preview
from emerald_engine.choices.walk import asked
from emerald_engine.model import events as ev
from emerald_engine.model import moves as mv
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import LOYALIST, SIDES
from emerald_engine.rules import referee
from emerald_engine.rules.places import influences, leads
from emerald_engine.rules.position import Position
from emerald_engine.rules.score import track_points
from emerald_engine.words.language import sentences
from emerald_engine.words.reasons import Fact, fact_text

MOST_FACTS: Final = 2
MOST_RISKS: Final = 2


def explain(view: View, edition: Edition, move: Move) -> tuple[Move, str]:
    """A legal move with its label, and the reason for it."""
    before, seat = asked(view, edition)
    foreseen = preview(view, edition, move)
    after = before.fork()
    referee.apply(after, seat, move)
    while after.attempt or after.follow_up:  # The facts are those of a move that nobody stops.
        awaited = after.players[after.waiting_for[0]]
        referee.apply(after, awaited.seat, referee.timeout_move(referee.all_moves(after, awaited)))
    facts = [*_gains(before, after, seat), *_contests(before, after, seat, move)]
    facts = facts or [_purpose(before, after, seat, move)]
    names = [str(one.name) for one in view.seats]
    told = [fact_text(fact, edition, names) for fact in facts[:MOST_FACTS]]
    return foreseen.move, sentences(told + foreseen.risks[:MOST_RISKS])


def _gains(before: Position, after: Position, seat: int) -> Iterator[Fact]:
    """Only from events that do not depend on how the secrets were dealt."""
    ruleset, side = before.ruleset, before.players[seat].identity
    for event in after.log:
        match event:
            case ev.Claimed(card=card) if card in ruleset.cities:
                holder = before.cities[card].controller
                yield Fact(
                    "city" if holder is None else "city-taken", card, ruleset.cities[card].points, holder
                )
            case ev.Claimed(card=card):
                kind = ruleset.cards[card].kind
                yield Fact(kind if kind in ("agent", "permanent") else "card", card)
            case ev.RoyaltyAssassinated() | ev.RoyaltyHidden() if event.seat == seat:
                scores = isinstance(event, ev.RoyaltyHidden) == (side == LOYALIST)
                points = ruleset.cities[event.city].royalty.points
                yield Fact("royalty" if scores else "royalty-denied", event.city, points)
            case ev.AttemptFailed() if event.seat != seat:
                yield Fact("foils", rival=event.seat)
            case ev.AgentTaken() if event.seat == seat:
                yield Fact("agent-taken", event.agent, rival=event.from_seat)
            case ev.AgentKilled() if event.seat == seat and not ruleset.agents[event.agent].main:
                yield Fact("agent-killed", event.agent, rival=event.from_seat)
            case ev.AgentKept() if event.seat == seat:
                yield Fact("agent-kept", event.agent)
    for one in SIDES:
        change = track_points(after, one) - track_points(before, one)
        if one == side and change > 0:
            yield Fact("track", TRACK_OF[one], change)
        elif one != side and change < 0:
            yield Fact("track-lowered", TRACK_OF[one], -change)


def _claimants(position: Position) -> dict[str, int]:
    """By place: who could claim it."""
    cities, by_seat = position.cities, influences(position)
    return {
        target: seat
        for seat, places in enumerate(position.open_places)
        for target in filter(places.__contains__, leads(position.players[seat], by_seat))
        if places[target] not in cities or cities[places[target]].controller != seat
    }


def _contests(before: Position, after: Position, seat: int, move: Move) -> Iterator[Fact]:
    was, now = _claimants(before), _claimants(after)
    for target, card in before.places.items():
        old, new = was.get(target), now.get(target)
        if old not in (None, seat, new):
            yield Fact("stops", target, rival=old, card=card)
        if new == seat != old:
            points = before.ruleset.cities[card].points if card in before.cities else 0
            yield Fact("leads-city" if points else "leads", target, points, card=card)
        elif isinstance(move, mv.PlaceInfluence) and move.target == target and new == old:
            yield Fact("guards" if new == seat else "builds", target, card=card)
        elif target in after.blocked and target not in before.blocked and old in (None, seat):
            yield Fact("blocks", target, card=card)


def _purpose(before: Position, after: Position, seat: int, move: Move) -> Fact:
    """For a move that wins nothing yet."""
    me, ruleset = after.players[seat], before.ruleset
    if me.stock > before.players[seat].stock:
        return Fact("stock", number=me.stock)
    match move:
        case (
            mv.MoveAgents(routes=[mv.Route(agent=agent, city=city), *_])
            | mv.PlayCard(does="fly", agent=str(agent), city=str(city))
        ):
            plots = Plots(Situation(before, before.players[seat]))
            is_plot = plots.arrival_worth(agent, city, getattr(move, "pay", None) or ()) > 1 - READY
            return Fact("plot" if is_plot else "presence", city)
        case mv.PlaceMainAgent():
            return Fact("presence", move.city)
        case mv.AssassinateAgent():
            return Fact(
                "unmasks", rival=next(one.seat for one in before.players if move.victim in one.agents)
            )
        case mv.Discard():
            return Fact("fresh-cards", number=len(move.cards))
        case mv.PlayCard(does="draw-cards"):
            return Fact("draws", number=ruleset.cards[move.card].amount)
        case mv.PlayCard(does="force-discard"):
            return Fact("spoils-hand", rival=move.target_seat)
        case mv.PlayCard(does="unblock", target=str(target)):
            return Fact("unblocks", target, card=before.places[target])
        case mv.PlayCard(does="make-vampire", agent=str(agent)):
            return Fact("vampire", agent)
        case mv.PlayCard(does="sacrifice") if me.identity == LOYALIST:
            return Fact("points", number=ruleset.numbers.sacrifice_points)
        case mv.PlayCard():
            return Fact(move.does if move.does in ("pick-tokens", "spread-zombies") else "effect", move.card)
        case mv.RevealIdentity():
            return Fact("reveals", number=before.players[seat].side_score)
        case mv.MoveMarkers():
            return Fact("markers")
        case mv.Choose() if before.prompt_kind in ("keep-token", "zombie-place"):
            return Fact(before.prompt_kind, move.option)
        case mv.Choose() if before.prompt_kind == "madness":
            return Fact("scapegoat")
        case mv.Choose() | mv.Decline() if before.prompt_kind == "change-side":
            return Fact("side", number=me.side_score)
        case mv.Decline() if before.prompt_kind in ("interrupt", "keep-agent"):
            return Fact(f"declines-{before.prompt_kind}")
    return Fact("waits" if before.prompt_kind == "turn" else "spends-nothing")
