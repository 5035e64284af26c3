"""Putting the main agents on the board, and moving agents (rules 1.7 and 3.5)."""

from functools import lru_cache

from msgspec.structs import replace

from emerald_engine.model.errors import Refusal
from emerald_engine.model.events import MainAgentPlaced
from emerald_engine.model.moves import Move, MoveAgents, PlaceMainAgent
from emerald_engine.model.state import Player
from emerald_engine.model.values import Route
from emerald_engine.rules import cards
from emerald_engine.rules.action import Action, HandSummary, Labels, Price, Question
from emerald_engine.rules.agents import main_agent, travel
from emerald_engine.rules.payment import settle
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import Ruleset, perks
from emerald_engine.rules.turns import start_turn


def _start_cities(position: Position, player: Player) -> list[Move]:
    return [PlaceMainAgent(city) for city in position.ruleset.cities]


def _start(position: Position, player: Player, move: PlaceMainAgent) -> None:
    agent = main_agent(position, player)
    player.agents[agent] = move.city
    position.log.append(MainAgentPlaced(player.seat, agent, move.city))
    following = position.clockwise_from(player.seat)[0].seat
    if following == position.first_seat:
        start_turn(position, following)
    else:
        position.ask("start-city", following)


def _price(position: Position, player: Player, move: MoveAgents) -> Price:
    fare = sum([_fare(position.ruleset, player, route) for route in move.routes])
    return Price(player.hand, "gold", max(0, fare - perks(position.ruleset, player.effects).travel_discount))


def _move(position: Position, player: Player, move: MoveAgents) -> MoveAgents:
    routes, price = move.routes, _price(position, player, move)
    if not routes or len({route.agent for route in routes}) < len(routes):
        raise Refusal("3.5", "routes-unclear")
    pay = settle(position.ruleset, price, move.pay, "3.5")
    return _make(position, player, replace(move, pay=pay))


def _make(position: Position, player: Player, move: MoveAgents) -> MoveAgents:
    cards.play(player, pay := move.pay or ())
    travel(position, player, move.routes, pay)
    return move


def _fare(ruleset: Ruleset, player: Player, route: Route) -> int:
    ruleset.check_agent(route.agent, "3.5")
    ruleset.check_city(route.city, "3.5")
    start = player.agents.get(route.agent)
    if start is None:
        raise Refusal("3.5", "agent-not-yours", agent=route.agent, cards=[*player.agents])
    if start == route.city:
        raise Refusal("3.5", "already-there", agent=route.agent, city=start)
    return ruleset.fares[start][route.city]


def _journeys(position: Position, player: Player, summary: HandSummary) -> list[MoveAgents]:
    gold, purse, discount, moves = summary.gold, len(summary.gold) - 1, summary.perks.travel_discount, []
    for agent, start in player.agents.items():
        for cost, unpaid in _destinations(position.ruleset, summary.labels, agent, start, discount):
            if cost > purse:
                break
            moves.append(replace(unpaid, pay=gold[cost]))
    return moves


@lru_cache(maxsize=1024)
def _destinations(
    ruleset: Ruleset, labels: Labels, agent: str, start: str, discount: int
) -> list[tuple[int, MoveAgents]]:
    """Nearest first."""
    fares = sorted(ruleset.fares[start].items(), key=lambda item: item[1])
    return [(max(0, fare - discount), _journey(labels, agent, city)) for city, fare in fares]


@lru_cache(maxsize=1024)
def _journey(labels: Labels, agent: str, city: str) -> MoveAgents:
    return labels.shared(MoveAgents((Route(agent, city),)))


MOVE_AGENTS = Action(MoveAgents, _move, _journeys, quiet=True, price=_price, make=_make)
START_CITY = Question("start-city", "1.7", _start_cities, _start)
