"""Turns a prompt into short steps.

The tree knows no rule. It sorts the listed moves by one field at a time, and asks the actions themselves
whether a longer move, or another payment, is legal. Each branch is a generator that yields a `Step`, is
sent the pick, and returns the finished move.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from emerald_engine.model import moves as mv
from emerald_engine.model.choices import ALL, DONE, FIRST, PAY
from emerald_engine.model.errors import Refusal
from emerald_engine.model.moves import Move
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import city_target
from emerald_engine.rules import referee
from emerald_engine.rules.actions import TURN_ACTIONS
from emerald_engine.rules.payment import settle, ways_to_pay
from emerald_engine.rules.position import Position


class Step(NamedTuple):
    """A question, and for each pick the moves that it leaves in question, the most usual first."""

    question: str  # a name, for which `words.steps` has the sentence
    options: Mapping[str, Sequence[Move]]


Steps = Generator[Step, str, Move]


class Facet(NamedTuple):
    """One way in which moves differ."""

    question: str
    pick: Callable[[Any], str]


def steps(position: Position, player: Player) -> Steps:
    listed = referee.all_moves(position, player)
    if position.prompt_kind != "turn":
        answers = _grouped(listed, partial(_answer_pick, position))
        return answers[(yield Step(FIRST, answers))][0]
    actions = {moves[0].action: moves for moves in _grouped(listed, type).values()}
    moves = actions[(yield Step(FIRST, actions))]
    kind = type(moves[0])
    if kind in LISTS:
        move = yield from _grow(position, player, LISTS[kind], moves)
    else:
        move = yield from _narrow(moves, _FACETS.get(kind, ()))
    return (yield from _pay(position, player, move))


def _answer_pick(position: Position, move: Move) -> str:
    match move:
        case mv.Choose(option=id) if position.prompt_kind == "change-side":
            return f"side:{id}"
        case mv.PlaceMainAgent(city=id) | mv.Choose(option=id) if id in position.cities:
            return city_target(id)
        case mv.RevealDoubleAgent(agent=id) | mv.Choose(option=id):
            return f"agent:{id}"
    return move.action


def _grouped(moves: Iterable[Move], key: Callable[[Any], Any]) -> dict[Any, list[Move]]:
    groups: dict[Any, list[Move]] = {}
    for move in moves:
        groups.setdefault(key(move), []).append(move)
    return groups


# Moves that are all in the list.


def _narrow(moves: Sequence[Move], facets: Sequence[Facet]) -> Steps:
    for facet in facets:
        options = _grouped(moves, facet.pick)
        moves = options[(yield Step(facet.question, options))]
    return moves[0]


def _by(field: str, kind: str) -> Facet:
    """Tells moves apart by a field. `kind` is the start of its picks; `done` leaves the field out."""
    return Facet(field, lambda move: DONE if (value := getattr(move, field)) is None else f"{kind}{value}")


_CARD, _AGENT, _CITY = _by("card", "card:"), _by("agent", "agent:"), _by("city", "city:")
_TARGET, _CUBES, _ASSASSIN = _by("target", ""), _by("cubes", "cubes:"), _by("assassin", "agent:")
_FACETS: Final[Mapping[type, Sequence[Facet]]] = {
    mv.Claim: [_TARGET],
    mv.PlaceInfluence: [_TARGET, _CUBES],
    mv.BuyInfluence: [_CUBES],
    mv.AssassinateRoyalty: [_CITY, _CARD, _ASSASSIN],
    mv.HideRoyalty: [_CITY, _CARD, _ASSASSIN],
    mv.AssassinateAgent: [_by("victim", "agent:"), _CARD, _ASSASSIN],
    mv.PlayCard: [_CARD, _by("mode", "mode:"), _AGENT, _CITY, _TARGET, _by("target_seat", "seat:")],
    mv.RevealDoubleAgent: [_AGENT],
}


# Moves that hold a list, of which the move list shows only a few.


class Growth(NamedTuple):
    """How such a move grows, one entry at a time."""

    field: str
    # The entries worth trying, given the listed moves of this action and the entries so far.
    entries: Callable[[Position, Player, Sequence[Any], Sequence[Any]], Iterable[Any]]
    facets: Sequence[Facet]


def _grow(position: Position, player: Player, growth: Growth, listed: Sequence[Move]) -> Steps:
    first, *rest = growth.facets
    make: Callable[..., Move] = type(listed[0])
    entries: tuple[Any, ...] = ()
    while True:
        longer = [make((*entries, one)) for one in growth.entries(position, player, listed, entries)]
        options = _grouped([move for move in longer if _is_legal(position, player, move)], first.pick)
        if entries:
            options = {DONE: [make(entries)], **options}
        elif make is mv.Discard and len(options) > 1:
            options[ALL] = [make(player.hand)]
        pick = yield Step("another" if entries else first.question, options)
        if pick in (DONE, ALL):
            return options[pick][0]
        entries = getattr((yield from _narrow(options[pick], rest)), growth.field)


def _is_legal(position: Position, player: Player, move: Move) -> bool:
    """Entries of listed moves fit together if the hand can pay. Any other move has to be tried."""
    action = TURN_ACTIONS[type(move)]
    try:
        if action.price:
            settle(position.ruleset, action.price(position, player, move), None, "2.5")
        else:
            trial = position.fork()
            action.take(trial, trial.players[player.seat], move)
    except Refusal:
        return False
    return True


def _sources(position: Position, player: Player, listed: Sequence[Any], taken: Sequence[Any]) -> list[Any]:
    used = [one.source for one in taken]
    return [move.sources[0] for move in listed if move.sources[0].source not in used]


def _routes(position: Position, player: Player, listed: Sequence[Any], taken: Sequence[Any]) -> list[Any]:
    moved = [route.agent for route in taken]
    return [move.routes[0] for move in listed if move.routes[0].agent not in moved]


def _arrows(position: Position, player: Player, listed: Sequence[Any], taken: Sequence[Any]) -> list[Any]:
    cards = position.ruleset.cards
    return [*{mv.PlayedArrow(id, arrow.track): None for id in player.hand for arrow in cards[id].arrows}]


def _cards(position: Position, player: Player, listed: Sequence[Any], taken: Sequence[Any]) -> list[Any]:
    return [*dict.fromkeys(player.hand)]


LISTS: Final[Mapping[type, Growth]] = {
    mv.RetrieveInfluence: Growth(
        "sources",
        _sources,
        [
            Facet("source", lambda move: move.sources[-1].source),
            Facet("cubes", lambda move: f"cubes:{move.sources[-1].cubes}"),
        ],
    ),
    mv.MoveAgents: Growth(
        "routes",
        _routes,
        [
            Facet("agent", lambda move: f"agent:{move.routes[-1].agent}"),
            Facet("city", lambda move: city_target(move.routes[-1].city)),
        ],
    ),
    mv.MoveMarkers: Growth(
        "arrows",
        _arrows,
        [
            Facet("card", lambda move: f"card:{move.arrows[-1].card}"),
            Facet("track", lambda move: f"track:{move.arrows[-1].track}"),
        ],
    ),
    mv.Discard: Growth("cards", _cards, [Facet("card", lambda move: f"card:{move.cards[-1]}")]),
}


# Payment.


def _pay(position: Position, player: Player, move: Any) -> Steps:
    price = TURN_ACTIONS[type(move)].price
    if price is None:
        unpaid: Move = move
        return unpaid
    ways = [replace(move, pay=way) for way in ways_to_pay(position.ruleset, price(position, player, move))]
    pick = None
    while pick != PAY:
        options = {PAY: ways[:1], **_by_card(ways)}
        pick = yield Step("pay", options)
        ways = options[pick]
    paid: Move = ways[0]
    return paid


def _by_card(ways: Sequence[Any]) -> dict[str, list[Any]]:
    """For each card that only some of these payments use, or use more copies of: those payments."""
    if len(ways) == 1:
        return {}
    counts = [Counter(way.pay) for way in ways]
    options = {}
    for card in dict.fromkeys(card for way in ways for card in way.pay):
        least = min(count[card] for count in counts)
        if using := [way for way, count in zip(ways, counts, strict=True) if count[card] > least]:
            options[f"card:{card}"] = using
    return options
