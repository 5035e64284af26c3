"""Claiming a card, a city or a permanent effect (rule 4)."""

from functools import lru_cache

from emerald_engine.model.errors import Refusal
from emerald_engine.model.events import Claimed
from emerald_engine.model.moves import Claim
from emerald_engine.model.state import Player, without
from emerald_engine.rules import cards, places
from emerald_engine.rules.action import Action, HandSummary, Labels
from emerald_engine.rules.discs import check_disc, has_disc
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import perks
from emerald_engine.rules.sanity import draw_sanity


def _controls(position: Position, player: Player, card: str) -> bool:
    return card in position.cities and position.cities[card].controller == player.seat


def _check(position: Position, player: Player, target: str) -> None:
    if not position.may_claim:
        raise Refusal("3.2", "claim-too-late")
    places.check_open(position, player, target, "4.2")
    if _controls(position, player, card := position.places[target]):
        raise Refusal("4.6", "already-yours", card=card)
    if target not in player.placed:
        raise Refusal("4.2", "no-cube-there", card=card)
    if target not in places.leads(player, places.influences(position)):
        raise Refusal("4.2", "no-majority", card=card)
    if _takes_disc(position, target):
        check_disc(position, player)


def _takes_disc(position: Position, target: str) -> bool:
    return position.ruleset.cards[position.places[target]].kind in ("city", "agent")


def _claim(position: Position, player: Player, move: Claim) -> Claim:
    ruleset, target = position.ruleset, move.target
    _check(position, player, target)
    card = ruleset.cards[position.places[target]]
    position.log.append(Claimed(player.seat, target, card.id))
    _return_cubes(position, player, target)
    _win(position, player, target, card.id)
    if card.id in ruleset.effects and (on_claim := ruleset.effects[card.id].on_claim):
        on_claim(position, player, card, target)
    if card.sanity:
        draw_sanity(position, player)
    if on_claim := ruleset.claim_effects.get(card.id):
        on_claim(position, player, card, target)
    return move


def _return_cubes(position: Position, player: Player, target: str) -> None:
    cubes = player.placed.pop(target)
    spared = min(cubes, perks(position.ruleset, player.effects).cubes_spared)
    player.stock += spared
    player.limbo += cubes - spared
    for rival in position.players:
        rival.stock += rival.placed.pop(target, 0)


def _win(position: Position, player: Player, target: str, card: str) -> None:
    kind, id = position.ruleset.targets[target]
    if kind == "effect":
        position.effects = without(position.effects, card)
        player.effects += (card,)
        return
    if kind == "city":
        if (former := position.cities[id].controller) is not None:
            cards.surrender(position, position.players[former], card)
        position.change_city(id, controller=player.seat)
    else:
        if card in position.ruleset.agents:
            player.agents[card] = id
        places.turn_up_next(position, id)
    cards.gain(player, card)


def _claims(position: Position, player: Player, summary: HandSummary) -> list[Claim]:
    if not (position.may_claim and player.placed):
        return []
    open_places, moves = position.open_places[player.seat], []
    for target in places.leads(player, places.influences(position)):
        if (card := open_places.get(target)) and not _controls(position, player, card):
            moves.append(_listed(summary.labels, target, card))
    if moves and not has_disc(position, player):
        return [move for move in moves if not _takes_disc(position, move.target)]
    return moves


@lru_cache(maxsize=2048)
def _listed(labels: Labels, target: str, card: str) -> Claim:
    return labels.shared(Claim(target), card)


CLAIM = Action(Claim, _claim, _claims)
