"""Claiming a card, a city or a permanent effect (rule 4)."""

from collections.abc import Iterable
from functools import lru_cache

from emerald_engine.actions.base import Action, BaseMove
from emerald_engine.errors import IllegalMove
from emerald_engine.events import Claimed
from emerald_engine.rules import cards, places
from emerald_engine.rules.book import Book, perks
from emerald_engine.rules.means import Means
from emerald_engine.rules.sanity import draw_sanity
from emerald_engine.rules.state import Player, Table, without
from emerald_engine.vocabulary import Target


class Claim(BaseMove, frozen=True):
    """Win a place where you have a cube and the most influence. Only as the first thing in your turn."""

    target: Target


def _leads(table: Table, player: Player, targets: Iterable[str]) -> list[str]:
    """Those of the targets where the player has the most influence, or as much with more agents."""
    city_of, own, led = table.book.city_of, [*player.agents.values()], [*targets]
    for rival in table.players:
        if rival is not player:
            placed, stands = rival.placed, [*rival.agents.values()]
            for target in led.copy():
                if target in placed or city_of[target] in stands:
                    city = city_of[target]
                    agents, theirs = own.count(city), stands.count(city)
                    lead = player.placed[target] + agents - placed.get(target, 0) - theirs
                    if lead < 0 or (lead == 0 and agents <= theirs):
                        led.remove(target)
    return led


def _controls(table: Table, player: Player, target: str) -> bool:
    kind, id = table.book.targets[target]
    return kind == "city" and table.cities[id].controller == player.seat


def _check(table: Table, player: Player, target: str) -> None:
    if not table.may_claim:
        raise IllegalMove("3.2", "A claim must be the very first thing in a turn. Claim on your next one.")
    places.check_open(table, player, target, "4.2")
    name = table.book.names[table.places[target]]
    if _controls(table, player, target):
        raise IllegalMove("4.6", f"You already control {name}.")
    if target not in player.placed:
        raise IllegalMove("4.2", f"You have no cube on {name}. Place one, and claim on a later turn.")
    if not _leads(table, player, [target]):
        raise IllegalMove(
            "4.2",
            f"You do not have the majority on {name}. Your cubes and your agents in that city must add up to "
            "more than each rival's, or to as much with more agents.",
        )


def _claim(table: Table, player: Player, move: Claim) -> Claim:
    book, target = table.book, move.target
    _check(table, player, target)
    card = book.cards[table.places[target]]
    table.log.append(Claimed(player.seat, target, card.id))
    _return_cubes(table, player, target)
    _win(table, player, target, card.id)
    if card.id in book.effects and (on_claim := book.effects[card.id].on_claim):
        on_claim(table, player, card)
    if card.sanity:
        draw_sanity(table, player)
    return move


def _return_cubes(table: Table, player: Player, target: str) -> None:
    cubes = player.placed.pop(target)
    spared = min(cubes, perks(table.book, player.effects).cubes_spared)
    player.stock += spared
    player.limbo += cubes - spared
    for rival in table.players:
        rival.stock += rival.placed.pop(target, 0)


def _win(table: Table, player: Player, target: str, card: str) -> None:
    kind, id = table.book.targets[target]
    if kind == "effect":
        table.effects = without(table.effects, card)
        player.effects += (card,)
        return
    if kind == "city":
        if (former := table.cities[id].controller) is not None:
            cards.surrender(table, table.players[former], card)
        table.change_city(id, controller=player.seat)
    else:
        if card in table.book.agents:
            player.agents[card] = id
        places.turn_up_next(table, id)
    cards.gain(player, card)


def _claims(table: Table, player: Player, means: Means) -> list[Claim]:
    if not (table.may_claim and player.placed):
        return []
    book, open_places, moves = table.book, table.open_places[player.seat], []
    for target in _leads(table, player, player.placed):
        if target in open_places and not _controls(table, player, target):
            moves.append(_listed(book, target, open_places[target]))
    return moves


@lru_cache(maxsize=2048)
def _listed(book: Book, target: str, card: str) -> Claim:
    return Claim(target, label=f"Claim {book.card_in_place(target, card)}")


CLAIM = Action(Claim("city:paris"), _claim, _claims)
