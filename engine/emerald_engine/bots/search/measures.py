"""The measures of each player's position, from which `outlook` estimates the final scores."""

from functools import lru_cache
from typing import NamedTuple

from emerald_engine.bots.heuristic.contests import influence_of
from emerald_engine.bots.heuristic.deck import STAGES, opening_worths, worths_for
from emerald_engine.bots.heuristic.plots import readiness
from emerald_engine.bots.heuristic.worth import ROYAL_ATTEMPT_OF, TRACK_OF
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import LOYALIST, Side, city_target
from emerald_engine.rules.agents import agents_in
from emerald_engine.rules.places import zombies_left
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import Ruleset


class Pile(NamedTuple):
    """What some cards add up to, for one side."""

    cards: int = 0
    cubes: int = 0
    gold: int = 0
    bombs: int = 0
    steps: int = 0  # up the side's own track
    lasting_attempts: int = 0  # on royalty
    single_attempts: int = 0
    blocks: int = 0


class Standing(NamedTuple):
    """Points held, and points about to change hands."""

    lasting_points: int
    open_cities: int
    shut_cities: int  # blocked or sealed
    threatened_cities: int
    claim_now: int  # the best city led on, for the player whose turn it is
    claim_next: int  # the same for the others
    further_claims: int
    card_claim: float


class Resources(NamedTuple):
    """What a player has to work with."""

    to_move: bool
    stock: int
    limbo: int
    placed: int
    agents: int
    agent_bombs: int
    exposed: bool  # a Restorationist whose main agent can be targeted
    effects: int
    horde: float  # how near a Loyalist's zombies are to scoring
    live_tokens: int
    cubes_in_hand: int
    blocks_in_hand: int
    blocks_to_draw: int
    steps_in_hand: int
    plot: float
    deck_yield: float  # as `heuristic` reckons it


NAMES = (*Standing._fields, *Resources._fields, *Pile._fields)


def progress(position: Position) -> float:
    """From 0 at the start to 1 at an ending."""
    best = max([player.side_score for player in position.players])
    return min(
        1.0, max(best / position.threshold, max(position.war, position.revolution) / position.ruleset.top)
    )


def measures(position: Position) -> list[tuple[float, ...]]:
    """By seat, in the order of `NAMES`."""
    leads = _leads(position)
    return [
        _standing(position, player, leads)
        + _resources(position, player)
        + _pile(position.ruleset, player.identity, player.cards)
        for player in position.players
    ]


def _leads(position: Position) -> list[list[str]]:
    """By seat, the cards that the player could claim."""
    influence = [influence_of(player) for player in position.players]
    return [
        [
            position.places[target]
            for target in player.placed
            if target in position.open_places[player.seat]
            and sum([other.get(target, 0) >= influence[player.seat][target] for other in influence]) == 1
        ]
        for player in position.players
    ]


def _standing(position: Position, player: Player, leads: list[list[str]]) -> Standing:
    cities, seat = position.ruleset.cities, player.seat
    held = [id for id, city in position.cities.items() if city.controller == seat]
    total = shut = threatened = 0
    for id in held:
        total += (points := cities[id].points)
        if position.cities[id].sealed_by == seat or city_target(id) in position.blocked:
            shut += points
        elif id not in leads[seat] and any(id in theirs for theirs in leads):
            threatened += points
    claims = [cities[id].points for id in leads[seat] if id in cities and id not in held]
    best, to_move = max(claims, default=0), seat == position.turn_seat
    worths = opening_worths(position.ruleset, player.identity)
    card = max([0.0, *[worths[id] for id in leads[seat] if id not in cities]])
    now, later = (best, 0) if to_move else (0, best)
    return Standing(
        player.side_score - total, total - shut, shut, threatened, now, later, sum(claims) - best, card
    )


def _resources(position: Position, player: Player) -> Resources:
    ruleset, side = position.ruleset, player.identity
    hand = _pile(ruleset, side, player.hand)
    rivals = position.clockwise_from(player.seat)
    return Resources(
        to_move=player.seat == position.turn_seat,
        stock=player.stock,
        limbo=player.limbo,
        placed=sum(player.placed.values()),
        agents=len(player.agents),
        agent_bombs=sum([ruleset.agents[agent].bombs for agent in player.agents]),
        exposed=side != LOYALIST and player.known and len(player.agents) == 1,
        effects=len(player.effects),
        horde=_horde(position, player) if side == LOYALIST else 0.0,
        live_tokens=sum([token in rival.agents for rival in rivals for token in player.double_agents]),
        cubes_in_hand=hand.cubes,
        blocks_in_hand=hand.blocks,
        blocks_to_draw=sum(
            [_card(ruleset, side, id).blocks for id in player.deck[: ruleset.numbers.hand_size - 1]]
        ),
        steps_in_hand=hand.steps,
        plot=_plot(position, player, hand.bombs) if hand.lasting_attempts or hand.single_attempts else 0.0,
        deck_yield=worths_for(ruleset, side, player.cards, STAGES // 2, 0).as_it_is,
    )


def _horde(position: Position, player: Player) -> float:
    ruleset = position.ruleset
    owned = any(ruleset.cards[id].effect == "zombies" for id in ruleset.scorings if id in player.cards)
    return 2 - left / ruleset.numbers.zombies if owned and (left := zombies_left(position)) else 0.0


def _plot(position: Position, player: Player, bombs: int) -> float:
    """Roughly what the best attempt on royalty is worth, with no journey."""
    ruleset, best = position.ruleset, 0.0
    for city in player.agents.values():
        if position.cities[city].royalty == "alive":
            royalty = ruleset.cities[city].royalty
            counters = sum([ruleset.agents[agent].bombs for agent in agents_in(player, city)])
            best = max(best, royalty.points * readiness(royalty.bombs - bombs - counters))
    return best


@lru_cache(maxsize=4096)
def _pile(ruleset: Ruleset, side: Side, cards: tuple[str, ...]) -> Pile:
    return Pile(*map(sum, zip(*[_card(ruleset, side, id) for id in cards], strict=True)))


@lru_cache(maxsize=1024)
def _card(ruleset: Ruleset, side: Side, id: str) -> Pile:
    card = ruleset.cards[id]
    royal = ROYAL_ATTEMPT_OF[side] in card.attempts
    steps = max([0, *[arrow.steps for arrow in card.arrows if arrow.track == TRACK_OF[side]]])
    lasting, single = royal and not card.one_use, royal and card.one_use
    return Pile(
        1, card.cubes, card.gold, card.bombs, steps, lasting, single, card.effect in ("block", "crackdown")
    )
