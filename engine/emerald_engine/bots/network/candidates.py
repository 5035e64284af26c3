"""The moves among which the network chooses: those that `heuristic` weighs, and many that it never would."""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter
from typing import Final

from emerald_engine.bots.heuristic import influence
from emerald_engine.bots.heuristic.answers import answer_options
from emerald_engine.bots.heuristic.contests import AGENT
from emerald_engine.bots.heuristic.plays import Plans, play_worth
from emerald_engine.bots.heuristic.ranking import price
from emerald_engine.bots.heuristic.situation import Option, Situation
from emerald_engine.bots.heuristic.turn import discard_worth, token_worth
from emerald_engine.model.moves import (
    AssassinateRoyalty,
    BuyInfluence,
    Claim,
    Discard,
    EndTurn,
    MoveAgents,
    MoveMarkers,
    PlaceInfluence,
    RetrieveInfluence,
    RevealDoubleAgent,
    RevealIdentity,
)
from emerald_engine.model.values import Route, Source
from emerald_engine.model.vocabulary import LIMBO
from emerald_engine.rules.actions import TURN_ACTIONS
from emerald_engine.rules.actions.play_card import plays
from emerald_engine.rules.agents import main_agent
from emerald_engine.rules.referee import all_moves

# How many of each sort are kept, the best by `heuristic`'s prices first.
CARDS_BID_FOR: Final = 5
CITIES_BID_FOR: Final = 3
SMALLEST_BIDS: Final = 3
USES_OF_A_CARD: Final = 5
OF_ONE_ACTION: Final = 6


def candidates(situation: Situation, plans: Plans) -> list[Option]:
    """Legal moves with their prices to `heuristic`. Never empty."""
    position, me = situation.position, situation.me
    if position.prompt_kind != "turn":
        return answer_options(situation, all_moves(position, me))
    options: list[Option] = [(0.0, EndTurn()), *_plays(situation, plans)]
    if not position.actions_left:
        return options
    for kind in (Claim, AssassinateRoyalty, MoveMarkers):  # The second lists all three attempts.
        if moves := TURN_ACTIONS[kind].listed(position, me, situation.summary):
            options += _best([(price(situation, plans, move), move) for move in moves], OF_ONE_ACTION)
    for more in (_placements, _retrievals, _purchases, _journeys, _discards):
        options += more(situation, plans)
    for agent in me.double_agents if situation.has_disc else ():
        if any(agent in rival.agents for rival in situation.rivals):
            options.append((token_worth(situation, agent), RevealDoubleAgent(agent)))
    if me.side_score >= position.threshold and not me.revealed:
        options.append((situation.ending(), RevealIdentity()))
    return options


def _best(options: list[Option], most: int) -> list[Option]:
    return sorted(options, key=itemgetter(0), reverse=True)[:most]


def _plays(situation: Situation, plans: Plans) -> Iterator[Option]:
    by_card: dict[str, list[Option]] = {}
    for move in plays(situation.position, situation.me, situation.summary) if situation.summary.plays else ():
        by_card.setdefault(move.card, []).append((play_worth(situation, plans, move), move))
    for options in by_card.values():
        first, *others = _best(options, USES_OF_A_CARD)
        yield from (first, *[option for option in others if option[0] > 0])


def _placements(situation: Situation, plans: Plans) -> Iterator[Option]:
    contests, offers = plans.contests, plans.hand.offers("cubes")
    if not (most := min(situation.me.stock, len(offers) - 1)):
        return
    bids = influence.Bids(situation, contests)
    cards, cities = list[tuple[float, str]](), list[tuple[float, str]]()
    stakes = {target: bids.stake(target) for target in contests.open}
    for target, (short, gain, loss) in stakes.items():
        if short <= most + (target in contests.threats):  # A tie is enough to stop a claim.
            is_city = contests.open[target] in situation.position.cities
            (cities if is_city else cards).append((short / 2 - gain - loss, target))
    chosen = [target for _, target in sorted(cards)[:CARDS_BID_FOR] + sorted(cities)[:CITIES_BID_FOR]]
    costs = [bids.cost(cubes) + offers[cubes][1] for cubes in range(most + 1)]
    for target in dict.fromkeys([*chosen, *contests.open_leads, *sorted(contests.threats.keys() & stakes)]):
        short, gain, loss = stakes[target]
        least = max(1, short - (target in contests.threats))
        worths = bids.worths(target, short, gain, loss, most)
        for cubes in range(least, most + 1):
            if cubes < least + SMALLEST_BIDS or cubes == most:
                yield worths[cubes] - costs[cubes], PlaceInfluence(target, cubes, offers[cubes][0])


def _retrievals(situation: Situation, plans: Plans) -> Iterator[Option]:
    """`heuristic`'s own; as many as can be from Limbo; and the same with the cubes that lead nowhere."""
    me, offers, extra = situation.me, plans.hand.offers("cubes"), situation.perks.extra_retrieved
    if len(offers) == 1:
        return
    options = {move: worth for worth, move in influence.retrievals(situation, plans.contests, plans.hand)}
    trailing = [one for one in me.placed.items() if one[0] not in plans.contests.open_leads]
    sources, total = [], 0
    for source, cubes in [(LIMBO, me.limbo), *trailing]:
        if taken := min(cubes, len(offers) - 1 + extra - total):
            sources.append(Source(source, taken))
            total += taken
            if (move := RetrieveInfluence(tuple(sources), offers[max(1, total - extra)][0])) not in options:
                options[move] = price(situation, plans, move)
    yield from ((worth, move) for move, worth in options.items())


def _purchases(situation: Situation, plans: Plans) -> Iterator[Option]:
    me, each, offers = situation.me, situation.perks.cube_price, plans.hand.offers("gold")
    for cubes in islice(range(min(me.pool, (len(offers) - 1) // each), 0, -1), 2):
        pay, cost = offers[cubes * each]
        yield influence.purchase_worth(me.stock, cubes) - cost, BuyInfluence(cubes, pay)


def _journeys(situation: Situation, plans: Plans) -> Iterator[Option]:
    """Towards an attempt; to a city where one more agent wins a contest; and out of a hunter's way."""
    me, fares, contests = situation.me, situation.ruleset.fares, plans.contests
    yield from (planned := plans.plots.journeys())
    offers, discount = plans.hand.offers("gold"), situation.perks.travel_discount
    purse, routes = len(offers) - 1 + discount, []
    for target in sorted({*me.placed, *contests.threats}):
        city, behind = situation.ruleset.city_of[target], contests.theirs.get(target, 0)
        if city and 0 <= behind - contests.mine.get(target, 0) < AGENT:
            ways = [(fares[at][city], agent) for agent, at in me.agents.items() if at != city]
            if ways and min(ways)[0] <= purse:
                routes.append(Route(min(ways)[1], city))
    if me.known and len(me.agents) == 1:
        main = main_agent(situation.position, me)
        hunters = {city for rival in situation.rivals for city in rival.agents.values()}
        refuges = [
            (min([fares[at].get(city, 0) for at in hunters], default=0), -fare, city)
            for city, fare in fares[me.agents[main]].items()
            if fare <= purse
        ]
        if refuges:
            routes.append(Route(main, max(refuges)[2]))
    for route in dict.fromkeys(routes):
        pay = offers[max(0, fares[me.agents[route.agent]][route.city] - discount)][0]
        if all(MoveAgents((route,), pay) != move for _, move in planned):
            yield plans.plots.journey_worth(route, pay), MoveAgents((route,), pay)


def _discards(situation: Situation, plans: Plans) -> Iterator[Option]:
    hand, cubes = plans.hand, situation.ruleset.symbols["cubes"]
    spare = tuple([card for card in hand.cards if card not in hand.plotted])
    cubeless = tuple([card for card in spare if not cubes[card]])
    for cards in dict.fromkeys((hand.poor_cards(), cubeless, spare, hand.cards)):
        if cards:
            yield discard_worth(situation, hand, cards), Discard(cards)
