"""Placing, retrieving and buying influence (rules 3.1, 3.3 and 3.4)."""

from functools import lru_cache

from msgspec.structs import replace

from emerald_engine.model.errors import Refusal
from emerald_engine.model.events import InfluencePlaced, InfluenceRetrieved
from emerald_engine.model.moves import BuyInfluence, PlaceInfluence, RetrieveInfluence
from emerald_engine.model.state import Cards, Payments, Player
from emerald_engine.model.values import Source
from emerald_engine.model.vocabulary import LIMBO
from emerald_engine.rules import cards, places
from emerald_engine.rules.action import Action, HandSummary, Labels, Price
from emerald_engine.rules.payment import settle
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import Ruleset, perks


def _check_cubes(cubes: int, held: int, rule: str, kind: str, **facts: str) -> None:
    if not 1 <= cubes <= held:
        raise Refusal(rule, kind, count=held, **facts)


def _placing_price(position: Position, player: Player, move: PlaceInfluence) -> Price:
    return Price(player.hand, "cubes", move.cubes)


def _place(position: Position, player: Player, move: PlaceInfluence) -> PlaceInfluence:
    places.check_open(position, player, move.target, "3.1")
    _check_cubes(move.cubes, player.stock, "3.1", "cubes-in-stock")
    pay = settle(position.ruleset, _placing_price(position, player, move), move.pay, "3.1")
    return _make_placement(position, player, replace(move, pay=pay))


def _make_placement(position: Position, player: Player, move: PlaceInfluence) -> PlaceInfluence:
    target, cubes, pay = move.target, move.cubes, move.pay or ()
    cards.play(player, pay)
    player.stock -= cubes
    if target in player.placed:
        player.placed[target] += cubes
    else:
        player.placed = dict(sorted([*player.placed.items(), (target, cubes)]))
    position.log.append(InfluencePlaced(player.seat, target, position.places[target], cubes, pay))
    return move


def _placements(position: Position, player: Player, summary: HandSummary) -> list[PlaceInfluence]:
    """Smallest first, so that a list that is too long can lose its tail."""
    moves: list[PlaceInfluence] = []
    if not player.stock:
        return moves
    for cubes, pay in enumerate(summary.cubes[1 : player.stock + 1], 1):
        by_target = _paid_placements(position.ruleset, summary.labels, cubes, pay)
        moves += map(by_target.__getitem__, position.open_places[player.seat])
    return moves


@lru_cache(maxsize=2048)
def _paid_placements(ruleset: Ruleset, labels: Labels, cubes: int, pay: Cards) -> dict[str, PlaceInfluence]:
    return {move.target: replace(move, pay=pay) for move in _unpaid_placements(ruleset, labels, cubes)}


@lru_cache(maxsize=256)
def _unpaid_placements(ruleset: Ruleset, labels: Labels, cubes: int) -> list[PlaceInfluence]:
    return [labels.shared(PlaceInfluence(target, cubes)) for target in ruleset.targets]


def _retrieval_price(position: Position, player: Player, move: RetrieveInfluence) -> Price:
    total = sum([one.cubes for one in move.sources])
    unpaid = min(perks(position.ruleset, player.effects).extra_retrieved, total - 1)
    return Price(player.hand, "cubes", total, unpaid)


def _retrieve(position: Position, player: Player, move: RetrieveInfluence) -> RetrieveInfluence:
    ruleset, held = position.ruleset, {LIMBO: player.limbo, **player.placed}
    if not move.sources:
        raise Refusal("3.3", "no-sources")
    for one in move.sources:
        source = one.source
        if source != LIMBO and source not in ruleset.targets:
            raise Refusal("3.3", "no-such-source", given=source)
        _check_cubes(one.cubes, held.get(source, 0), "3.3", "cubes-in-place", place=source)
        held[source] -= one.cubes
    pay = settle(ruleset, _retrieval_price(position, player, move), move.pay, "3.3")
    return _make_retrieval(position, player, replace(move, pay=pay))


def _make_retrieval(position: Position, player: Player, move: RetrieveInfluence) -> RetrieveInfluence:
    cards.play(player, pay := move.pay or ())
    for one in move.sources:
        player.stock += one.cubes
        if one.source == LIMBO:
            player.limbo -= one.cubes
        elif one.cubes < player.placed[one.source]:
            player.placed[one.source] -= one.cubes
        else:
            del player.placed[one.source]
    position.log.append(InfluenceRetrieved(player.seat, move.sources, pay))
    return move


def _retrievals(position: Position, player: Player, summary: HandSummary) -> list[RetrieveInfluence]:
    # Entry N pays for N + 1 cubes.
    if not (payments := summary.cubes[1:]):
        return []
    if extra := summary.perks.extra_retrieved:
        payments = payments[:1] * extra + payments
    unpaid, most, moves = _unpaid_retrievals(position.ruleset, summary.labels), len(payments), []
    for source, held in ((LIMBO, player.limbo), *player.placed.items()):
        for index, move in unpaid[source][: held if held < most else most]:
            moves.append(replace(move, pay=payments[index]))
    return moves


@lru_cache(maxsize=32)
def _unpaid_retrievals(ruleset: Ruleset, labels: Labels) -> dict[str, list[tuple[int, RetrieveInfluence]]]:
    """By source, and then by amount."""
    amounts = range(1, ruleset.numbers.cubes + 1)
    return {
        at: [(cubes - 1, labels.shared(RetrieveInfluence((Source(at, cubes),)))) for cubes in amounts]
        for at in (LIMBO, *ruleset.targets)
    }


def _buying_price(position: Position, player: Player, move: BuyInfluence) -> Price:
    return Price(player.hand, "gold", move.cubes * perks(position.ruleset, player.effects).cube_price)


def _buy(position: Position, player: Player, move: BuyInfluence) -> BuyInfluence:
    _check_cubes(move.cubes, player.pool, "3.4", "cubes-in-pool")
    pay = settle(position.ruleset, _buying_price(position, player, move), move.pay, "3.4")
    cards.play(player, pay)
    places.take_from_pool(position, player, move.cubes, pay)
    return replace(move, pay=pay)


def _purchases(position: Position, player: Player, summary: HandSummary) -> list[BuyInfluence]:
    if not player.pool:
        return []
    return _affordable(summary.labels, summary.gold, summary.perks.cube_price)[: player.pool]


@lru_cache(maxsize=2048)
def _affordable(labels: Labels, gold: Payments, price: int) -> list[BuyInfluence]:
    return [labels.shared(BuyInfluence(cubes, pay)) for cubes, pay in enumerate(gold[price::price], 1)]


PLACE = Action(PlaceInfluence, _place, _placements, quiet=True, price=_placing_price, make=_make_placement)
RETRIEVE = Action(
    RetrieveInfluence, _retrieve, _retrievals, quiet=True, price=_retrieval_price, make=_make_retrieval
)
BUY = Action(BuyInfluence, _buy, _purchases, quiet=True, price=_buying_price)
