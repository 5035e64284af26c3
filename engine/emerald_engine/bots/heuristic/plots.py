"""Attempts: what each is worth, where to send agents for one, and which cards to hold back for it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from emerald_engine.bots.heuristic.situation import LASTING_POINT, Option, Situation
from emerald_engine.bots.heuristic.worth import ROYAL_ATTEMPT_OF
from emerald_engine.model.components import Card
from emerald_engine.model.moves import AssassinateAgent, AssassinateRoyalty, HideRoyalty, MoveAgents
from emerald_engine.model.state import Cards, without
from emerald_engine.model.values import Route
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST
from emerald_engine.rules import agents
from emerald_engine.rules.actions import TURN_ACTIONS
from emerald_engine.rules.actions.attempts import own_assassin
from emerald_engine.rules.deal import less
from emerald_engine.rules.payment import payments
from emerald_engine.rules.ruleset import Ruleset

ONE_USE: Final = 0.57  # the cost of using up a card
ROYALTY_FORGONE: Final = 1.5
KILL: Final = 2.0  # the weight of a rival's loss
TROPHY: Final = 1.4  # the weight of a Loyalist's points for a kill
FARE: Final = 0.1  # for each gold
DISTANT_HUNT: Final = 0.89  # the share of a kill's worth that planning it is counted as
LARGEST_PREY: Final = 11.0  # a cap, so that the hope of a winning kill does not freeze the hand
# The share of its prize that a plot is worth: when ready, and for each bomb that it still lacks.
READY: Final = 0.94
MISSING_BOMB: Final = 0.68
TRAVEL_PENDING: Final = 0.59
STRIKING_NOW: Final = 1.25  # when the journey leaves an action for the attempt
USUAL_ROYALTY: Final = 4  # points
JOURNEYS_WEIGHED: Final = 2

Whereabouts = tuple[tuple[str, str], ...]  # each agent with its city


class Plot(NamedTuple):
    """An attempt that a card in hand could make, now or soon."""

    worth: float = 0.0
    cards: Cards = ()  # to hold back for it


def attempts(situation: Situation) -> Iterator[Option]:
    listed = TURN_ACTIONS[AssassinateRoyalty].listed  # it lists all three attempts
    for move in listed(situation.position, situation.me, situation.summary):
        assert isinstance(move, AssassinateAgent | AssassinateRoyalty | HideRoyalty)
        if (worth := attempt_worth(situation, move)) > 0:
            yield worth, move


def attempt_worth(situation: Situation, move: AssassinateAgent | AssassinateRoyalty | HideRoyalty) -> float:
    card = situation.ruleset.cards[move.card]
    if isinstance(move, AssassinateAgent):
        return kill_worth(situation, move.victim) - _hunt_cost(situation, card)
    if move.action != ROYAL_ATTEMPT_OF[situation.side]:
        return -ONE_USE  # it scores nothing in the end
    return _royal_worth(situation, move.city, str(move.assassin)) - ONE_USE * card.one_use


def _hunt_cost(situation: Situation, card: Card) -> float:
    """A one-use card that is spent on an agent is lost for royalty."""
    if not card.one_use:
        return 0.0
    return ONE_USE + ROYALTY_FORGONE * (ROYAL_ATTEMPT_OF[situation.side] in card.attempts)


def kill_worth(situation: Situation, victim: str) -> float:
    rival = agents.owner(situation.position, victim)
    trophy = situation.ruleset.numbers.kill_points if situation.side == LOYALIST else 0
    if situation.ruleset.agents[victim].main:
        return situation.ending({situation.me.seat: trophy}, restorationist=rival)
    return KILL * situation.blow(rival, victim) + TROPHY * trophy * situation.enmity[rival.seat]


def _bonus(situation: Situation) -> int:
    """The extra points for each royalty."""
    if situation.side != RESTORATIONIST:
        return 0
    cards, me = situation.ruleset.cards, situation.me
    owned = [cards[id] for id in situation.ruleset.scorings if id in me.cards or id in me.effects]
    return sum([card.points for card in owned if card.effect == "assassination-bonus"])


def _royal_worth(situation: Situation, city: str, assassin: str) -> float:
    points = situation.ruleset.cities[city].royalty.points + _bonus(situation)
    mad, ending = situation.sanity_risk(points)
    at_stake = (
        0.0 if agents.safe_from_madness(situation.position, assassin) else situation.agent_worth(assassin)
    )
    return LASTING_POINT * points - mad * at_stake / 2 + (situation.scoring(points) or ending)


class Aim(NamedTuple):
    """A card, and by city the prize for one kind of attempt with it."""

    card: Card
    on_agent: bool
    prizes: dict[str, float]


class Plots:
    """The attempts that the cards in hand could make, now or after a journey."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.aims = _aims(situation) if situation.summary.attempts else []
        self.staying = self.best = Plot()
        self._journeys: list[tuple[float, tuple[Route, ...], Cards]] = []
        for aim in self.aims:
            self._consider(aim)

    def _consider(self, aim: Aim) -> None:
        situation = self.situation
        ruleset, me, perks = situation.ruleset, situation.me, situation.perks
        held, bombs, gold = _hand_for(ruleset, me.hand, aim.card.id)
        purse = len(gold) - 1 + perks.travel_discount
        assassin = own_assassin(situation.position, me, aim.card)
        reach = _reach(ruleset, tuple(me.agents.items()), assassin, aim.on_agent, bombs + perks.bombs, purse)
        for city, prize in aim.prizes.items():
            here, there, routes, fare = reach[city]
            if prize * here > self.staying.worth:
                self.staying = Plot(prize * here, held)
            if there > here:
                worth = prize * self._on_arrival(there) - FARE * fare
                self._journeys.append((worth, routes, gold[max(0, fare - perks.travel_discount)]))
                if worth * TRAVEL_PENDING > self.best.worth:
                    self.best = Plot(worth * TRAVEL_PENDING, held)
        self.best = max(self.best, self.staying)

    def _on_arrival(self, ready: float) -> float:
        return ready * STRIKING_NOW if ready == READY and self.situation.position.actions_left > 1 else ready

    def journeys(self) -> list[Option]:
        best = sorted(self._journeys, key=lambda journey: -journey[0])[:JOURNEYS_WEIGHED]
        return [(worth - self.staying.worth, MoveAgents(routes, pay)) for worth, routes, pay in best]

    def journey_worth(self, route: Route, pay: Cards) -> float:
        situation = self.situation
        fare = situation.ruleset.fares[situation.me.agents[route.agent]][route.city]
        return self.arrival_worth(route.agent, route.city, pay) - FARE * fare

    def arrival_worth(self, agent: str, city: str, spent: Cards) -> float:
        """What it adds that one agent reaches a city, for these cards."""
        situation, worth = self.situation, 0.0
        ruleset, me = situation.ruleset, situation.me
        hand = tuple(less(me.hand, spent)) if self.aims else ()
        for card, on_agent, prizes in self.aims:
            if city not in prizes or card.id not in hand:
                continue
            party = [agent, *agents.agents_in(me, city)]
            if own_assassin(situation.position, me, card) in (None, *party):
                bombs = situation.perks.bombs + _hand_for(ruleset, hand, card.id)[1]
                bombs += sum([ruleset.agents[one].bombs for one in party])
                worth = max(
                    worth,
                    prizes[city] * self._on_arrival(readiness(_needed(ruleset, city, on_agent) - bombs)),
                )
        return worth - self.staying.worth


def _aims(situation: Situation) -> list[Aim]:
    position, ruleset, me = situation.position, situation.ruleset, situation.me
    cities = [
        id for id, city in position.cities.items() if not city.destroyed and city.sealed_by in (None, me.seat)
    ]
    aims = []
    cards = [card for card in situation.summary.attempts if ROYAL_ATTEMPT_OF[situation.side] in card.attempts]
    if cards and (situation.has_disc or situation.side == LOYALIST):
        extra = LASTING_POINT * _bonus(situation) + min(0.0, situation.sanity_risk(USUAL_ROYALTY)[1])
        prizes = {
            id: LASTING_POINT * ruleset.cities[id].royalty.points + extra
            for id in cities
            if position.cities[id].royalty == "alive"
        }
        aims += [Aim(card, False, prizes) for card in cards]
    if cards := [card for card in situation.summary.attempts if "assassinate-agent" in card.attempts]:
        prey: dict[str, float] = {}
        for rival in situation.rivals:
            for agent, city in rival.agents.items():
                if city in cities and agents.protection(position, rival, agent) is None:
                    prey[city] = max(prey.get(city, 0.0), min(LARGEST_PREY, kill_worth(situation, agent)))
        for card in cards:
            cost = _hunt_cost(situation, card)
            if prizes := {
                city: DISTANT_HUNT * (worth - cost) for city, worth in prey.items() if worth > cost
            }:
                aims.append(Aim(card, True, prizes))
    return aims


def _needed(ruleset: Ruleset, city: str, on_agent: bool) -> int:
    return ruleset.cities[city].agent_bombs if on_agent else ruleset.cities[city].royalty.bombs


@lru_cache(maxsize=4096)
def _hand_for(ruleset: Ruleset, hand: Cards, card: str) -> tuple[Cards, int, tuple[Cards, ...]]:
    """The cards that an attempt would use, their bombs, and the gold that the others can pay."""
    rest, bombs = without(hand, card), ruleset.symbols["bombs"]
    gold = payments(ruleset, "gold", tuple([id for id in rest if not bombs[id]]))
    return (card, *[id for id in rest if bombs[id]]), sum([bombs[id] for id in rest]), gold


@lru_cache(maxsize=4096)
def _reach(
    ruleset: Ruleset, whereabouts: Whereabouts, assassin: str | None, on_agent: bool, bombs: int, gold: int
) -> dict[str, tuple[float, float, tuple[Route, ...], int]]:
    """By city: how ready an attempt is, how ready a journey could make it, and its routes and fare."""
    reach = {}
    for id in ruleset.cities:
        present = [agent for agent, where in whereabouts if where == id]
        short = (
            _needed(ruleset, id, on_agent) - bombs - sum([ruleset.agents[agent].bombs for agent in present])
        )
        manned = assassin in present if assassin else bool(present)
        here = readiness(short) if manned else 0.0
        absent = [(agent != assassin, ruleset.fares[at][id], agent) for agent, at in whereabouts if at != id]
        routes, total = [], 0
        for _, fare, agent in sorted(absent):
            leads = not manned and assassin in (None, agent)
            if total + fare <= gold and (leads or (manned and short > 0 and ruleset.agents[agent].bombs)):
                routes.append(Route(agent, id))
                manned, total, short = True, total + fare, short - ruleset.agents[agent].bombs
        reach[id] = here, readiness(short) if manned else 0.0, tuple(routes), total
    return reach


def readiness(missing_bombs: int) -> float:
    return READY * MISSING_BOMB ** max(0, missing_bombs)
