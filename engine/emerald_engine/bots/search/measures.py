"""The measures of each player's position, from which `outlook` estimates the final scores."""

from functools import lru_cache
from typing import NamedTuple

from emerald_engine.bots.policy.contests import influence_of
from emerald_engine.bots.policy.plots import readiness
from emerald_engine.bots.policy.worth import ROYAL_ATTEMPT_OF, TRACK_OF, card_worths
from emerald_engine.rules.agents import agents_in
from emerald_engine.rules.book import Book
from emerald_engine.rules.places import zombies_left
from emerald_engine.rules.state import Player, Table
from emerald_engine.vocabulary import LOYALIST, Side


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
    plot: float


NAMES = (*Standing._fields, *Resources._fields, *Pile._fields)


def progress(table: Table) -> float:
    """From 0 at the start to 1 at an ending."""
    best = max([player.side_score for player in table.players])
    return min(1.0, max(best / table.threshold, max(table.war, table.revolution) / table.book.top))


def measures(table: Table) -> list[tuple[float, ...]]:
    """By seat, in the order of `NAMES`."""
    leads = _leads(table)
    return [
        _standing(table, player, leads)
        + _resources(table, player)
        + _pile(table.book, player.identity, player.cards)
        for player in table.players
    ]


def _leads(table: Table) -> list[list[str]]:
    """By seat, the cards that the player could claim."""
    influence = [influence_of(player) for player in table.players]
    return [
        [
            table.places[target]
            for target in player.placed
            if target in table.open_places[player.seat]
            and sum([other.get(target, 0) >= influence[player.seat][target] for other in influence]) == 1
        ]
        for player in table.players
    ]


def _standing(table: Table, player: Player, leads: list[list[str]]) -> Standing:
    cities, seat = table.book.cities, player.seat
    held = [id for id, city in table.cities.items() if city.controller == seat]
    total = shut = threatened = 0
    for id in held:
        total += (points := cities[id].points)
        if table.cities[id].sealed_by == seat or "city:" + id in table.blocked:
            shut += points
        elif id not in leads[seat] and any(id in theirs for theirs in leads):
            threatened += points
    claims = [cities[id].points for id in leads[seat] if id in cities and id not in held]
    best, to_move = max(claims, default=0), seat == table.turn_seat
    worths = card_worths(table.book, player.identity)
    card = max([0.0, *[sum(worths[id]) for id in leads[seat] if id not in cities]])
    now, later = (best, 0) if to_move else (0, best)
    return Standing(
        player.side_score - total, total - shut, shut, threatened, now, later, sum(claims) - best, card
    )


def _resources(table: Table, player: Player) -> Resources:
    book, side = table.book, player.identity
    hand = _pile(book, side, player.hand)
    rivals = table.clockwise_from(player.seat)
    return Resources(
        to_move=player.seat == table.turn_seat,
        stock=player.stock,
        limbo=player.limbo,
        placed=sum(player.placed.values()),
        agents=len(player.agents),
        agent_bombs=sum([book.agents[agent].bombs for agent in player.agents]),
        exposed=side != LOYALIST and player.known and len(player.agents) == 1,
        effects=len(player.effects),
        horde=_horde(table, player) if side == LOYALIST else 0.0,
        live_tokens=sum([token in rival.agents for rival in rivals for token in player.double_agents]),
        cubes_in_hand=hand.cubes,
        blocks_in_hand=hand.blocks,
        blocks_to_draw=sum(
            [_card(book, side, id).blocks for id in player.deck[: book.numbers.hand_size - 1]]
        ),
        plot=_plot(table, player, hand.bombs) if hand.lasting_attempts or hand.single_attempts else 0.0,
    )


def _horde(table: Table, player: Player) -> float:
    book = table.book
    owned = any(book.cards[id].effect == "zombies" for id in book.scorings if id in player.cards)
    return 2 - left / book.numbers.zombies if owned and (left := zombies_left(table)) else 0.0


def _plot(table: Table, player: Player, bombs: int) -> float:
    """Roughly what the best attempt on royalty is worth, with no journey."""
    book, best = table.book, 0.0
    for city in player.agents.values():
        if table.cities[city].royalty == "alive":
            royalty = book.cities[city].royalty
            counters = sum([book.agents[agent].bombs for agent in agents_in(player, city)])
            best = max(best, royalty.points * readiness(royalty.bombs - bombs - counters))
    return best


@lru_cache(maxsize=4096)
def _pile(book: Book, side: Side, cards: tuple[str, ...]) -> Pile:
    return Pile(*map(sum, zip(*[_card(book, side, id) for id in cards], strict=True)))


@lru_cache(maxsize=1024)
def _card(book: Book, side: Side, id: str) -> Pile:
    card = book.cards[id]
    royal = ROYAL_ATTEMPT_OF[side] in card.attempts
    steps = max([0, *[arrow.steps for arrow in card.arrows if arrow.track == TRACK_OF[side]]])
    lasting, single = royal and not card.one_use, royal and card.one_use
    return Pile(
        1, card.cubes, card.gold, card.bombs, steps, lasting, single, card.effect in ("block", "crackdown")
    )
