"""Zombies: they kill, then they spread, and with all of them out they can end the game."""

from emerald_engine.model.components import Card
from emerald_engine.model.events import ZombiePlaced
from emerald_engine.model.moves import Choose, Decline, Move, PlayCard
from emerald_engine.model.state import Player
from emerald_engine.model.values import FollowUp
from emerald_engine.model.vocabulary import LOYALIST
from emerald_engine.rules import agents
from emerald_engine.rules.action import Question
from emerald_engine.rules.effect import Effect, Play, Scoring
from emerald_engine.rules.places import zombies_left
from emerald_engine.rules.position import Position
from emerald_engine.rules.turns import ACTIONS_A_TURN


def _would_end_game(position: Position) -> bool:
    return position.actions_left == ACTIONS_A_TURN and not zombies_left(position)


def _plays(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [PlayCard(card.id, does="end-game" if _would_end_game(position) else "spread-zombies")]


def _unleash(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    if _would_end_game(position):
        position.ending = "zombies"
    _offer_kill(position, player, (), card.amount)


def _prey(position: Position, player: Player, done: tuple[str, ...]) -> list[str]:
    return [
        agent
        for id, city in position.cities.items()
        if city.zombies and id not in done
        for agent in agents.victims(position, player, id)
    ]


def _offer_kill(position: Position, player: Player, done: tuple[str, ...], picks: int) -> None:
    if _prey(position, player, done):
        position.ask_follow_up(FollowUp("zombie-kill", player.seat, cities=done, picks=picks))
    else:
        _offer_city(position, player, (), picks)


def _kills(position: Position, player: Player) -> list[Move]:
    assert position.follow_up is not None
    return [*[Choose(agent) for agent in _prey(position, player, position.follow_up.cities)], Decline()]


def _kill(position: Position, player: Player, move: Choose | Decline) -> None:
    asked = position.close_follow_up(move)
    if isinstance(move, Decline):
        _offer_city(position, player, (), asked.picks)
        return
    city = agents.owner(position, move.option).agents[move.option]
    agents.kill(position, player, move.option)
    _offer_kill(position, player, (*asked.cities, city), asked.picks)


def _offer_city(position: Position, player: Player, done: tuple[str, ...], picks: int) -> None:
    if picks := min(picks, zombies_left(position), len(position.cities) - len(done)):
        position.ask_follow_up(FollowUp("zombie-place", player.seat, cities=done, picks=picks))


def _cities(position: Position, player: Player) -> list[Move]:
    assert position.follow_up is not None
    return [*[Choose(id) for id in position.cities if id not in position.follow_up.cities], Decline()]


def _place(position: Position, player: Player, move: Choose | Decline) -> None:
    asked = position.close_follow_up(move)
    if isinstance(move, Choose):
        position.change_city(move.option, zombies=position.cities[move.option].zombies + 1)
        position.log.append(ZombiePlaced(player.seat, move.option))
        _offer_city(position, player, (*asked.cities, move.option), asked.picks - 1)


def _points(position: Position, player: Player, card: Card, copies: int) -> int:
    return 0 if zombies_left(position) else card.points


ZOMBIES = Effect("zombies", Play(_plays, _unleash), scoring=Scoring("zombies", _points, LOYALIST))
ZOMBIE_KILL = Question("zombie-kill", "6.4", _kills, _kill)
ZOMBIE_PLACE = Question("zombie-place", "3.10", _cities, _place)
