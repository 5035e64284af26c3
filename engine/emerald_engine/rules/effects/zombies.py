"""Zombies: they kill, then they spread, and with all of them out they can end the game."""

from emerald_engine.model.components import Card
from emerald_engine.model.events import ZombiePlaced
from emerald_engine.model.moves import Choose, Decline, Move, PlayCard
from emerald_engine.model.state import Player
from emerald_engine.model.values import FollowUp
from emerald_engine.model.vocabulary import LOYALIST
from emerald_engine.rules import agents
from emerald_engine.rules.action import Question
from emerald_engine.rules.effect import Effect, Play, Scoring, offer
from emerald_engine.rules.places import zombies_left
from emerald_engine.rules.position import Position
from emerald_engine.rules.turns import ACTIONS_A_TURN


def _would_end_game(position: Position) -> bool:
    return position.actions_left == ACTIONS_A_TURN and not zombies_left(position)


def _plays(position: Position, player: Player, card: Card) -> list[PlayCard]:
    if _would_end_game(position):
        return [offer(card, "end-game", "kill, then end the game")]
    return [offer(card, "spread-zombies", "kill and spread")]


def _unleash(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    if _would_end_game(position):
        position.ending = "zombies"
    _offer_kill(position, player, (), card.amount)


def _prey(position: Position, player: Player, done: tuple[str, ...]) -> list[tuple[str, str]]:
    return [
        (agent, id)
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
    names, prey = position.ruleset.names, _prey(position, player, position.follow_up.cities)
    return [
        *[Choose(agent, label=f"Kill {names[agent]} in {names[city]}") for agent, city in prey],
        Decline(label="Kill no more"),
    ]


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


def _ask_kill(position: Position, player: Player) -> str:
    return "In each city with a zombie you may kill one agent."


def _ask_city(position: Position, player: Player) -> str:
    assert position.follow_up is not None
    left = position.follow_up.picks
    return f"Choose a city for a zombie. You may place {left} more, each in a different city."


def _cities(position: Position, player: Player) -> list[Move]:
    assert position.follow_up is not None
    free = [city for city in position.ruleset.cities.values() if city.id not in position.follow_up.cities]
    return [
        *[Choose(city.id, label=f"Place a zombie in {city.name}") for city in free],
        Decline(label="Place no more"),
    ]


def _place(position: Position, player: Player, move: Choose | Decline) -> None:
    asked = position.close_follow_up(move)
    if isinstance(move, Choose):
        position.change_city(move.option, zombies=position.cities[move.option].zombies + 1)
        position.log.append(ZombiePlaced(player.seat, move.option))
        _offer_city(position, player, (*asked.cities, move.option), asked.picks - 1)


def _points(position: Position, player: Player, card: Card, copies: int) -> int:
    return 0 if zombies_left(position) else card.points


ZOMBIES = Effect(
    "zombies",
    "In each city with a zombie you may kill one agent that can be targeted, without bombs. Then place "
    "up to {amount} zombies, each in a different city. With every zombie on the board, this card is "
    "worth {points} to a Loyalist, and playing it as your first action ends the game.",
    Play(_plays, _unleash, "no other fields: it asks for each pick in turn"),
    scoring=Scoring("zombies", _points, LOYALIST),
)
ZOMBIE_KILL = Question("zombie-kill", "6.4", _ask_kill, _kills, _kill)
ZOMBIE_PLACE = Question("zombie-place", "3.10", _ask_city, _cities, _place)
