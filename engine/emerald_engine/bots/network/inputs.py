"""A decision as the network reads it: one row for the table, and one for each move worth a thought."""

from math import asinh, log1p
from struct import Struct
from typing import Final, NamedTuple

from emerald_engine.bots.heuristic.contests import AGENT, CUBE
from emerald_engine.bots.heuristic.situation import Situation
from emerald_engine.bots.heuristic.turn import plans_for
from emerald_engine.bots.network.candidates import candidates
from emerald_engine.bots.network.cards import NO_CARD, card_row, packed, spending_row
from emerald_engine.bots.network.endgame import endgame, reaches
from emerald_engine.bots.network.table import NO_PLACE, Table
from emerald_engine.model import moves as m
from emerald_engine.model.state import Cards
from emerald_engine.model.vocabulary import LOYALIST
from emerald_engine.rules.agents import controller
from emerald_engine.rules.position import Position

KINDS: Final = {kind.move: packed([kind is one for one in m.ACTIONS.values()]) for kind in m.ACTIONS.values()}
# The table's row has the best price for each of these.
PRICED: Final = (
    m.Claim, m.PlaceInfluence, m.MoveMarkers, m.AssassinateRoyalty, m.HideRoyalty, m.AssassinateAgent,
    m.PlayCard, m.RevealDoubleAgent,
)  # fmt: skip
NEAR_PRICE: Final = 0.2  # Prices that differ by less than this are much alike.
NUMBERS: Final = Struct("10f")
SWING: Final = Struct("5f")
NO_SWING: Final = bytes(SWING.size)


class Reading(NamedTuple):
    moves: list[m.Move]
    table: bytes
    rows: bytes  # by move. The first number of each says how far its price is below the best.


def read(position: Position, seat: int) -> Reading:
    """For a seat that is being waited for. Positions that look alike to it give the same reading."""
    situation = Situation(position, position.players[seat])
    plans = plans_for(situation)
    table, options = Table(situation, plans), candidates(situation, plans)
    prices = {type(move): price for price, move in sorted(options, key=lambda option: option[0])}
    top = max(prices.values())
    best_prices = [asinh(prices.get(kind, 0.0)) for kind in PRICED]
    return Reading(
        [move for _, move in options],
        table.row() + packed(best_prices + endgame(table)),
        b"".join([_move_row(table, move, price, top) for price, move in options]),
    )


class Subject(NamedTuple):
    """What a move is about."""

    spent: Cards = ()
    target: str = ""
    card: str = ""
    city: str = ""
    amount: float = 0  # of cubes, agents or a marker's steps
    stock: int = 0  # the change in it
    influence: int = 0  # added to the target, as `Contests` counts it
    rival: int | None = None  # who suffers by it


def _move_row(table: Table, move: m.Move, price: float, top: float) -> bytes:
    ruleset, me, contests = table.ruleset, table.me, table.contests
    spent, target, card, city, amount, stock, influence, rival = _subject(table, move)
    margin = 0.0
    if target:
        margin = (contests.mine.get(target, 0) + influence - contests.theirs.get(target, 0)) / CUBE
        card, city = card or table.position.places[target], ruleset.city_of[target]
    return b"".join(
        (
            NUMBERS.pack(
                log1p((top - price) / NEAR_PRICE),
                asinh(price),
                amount,
                me.stock + stock,
                min(me.stock + stock, 3),
                margin,
                margin > 0,
                min(margin, 2),
                0 if rival is None else table.situation.enmity[rival],
                0 if rival is None else table.situation.spite[rival],
            ),
            KINDS[type(move)],
            spending_row(ruleset, me.identity, me.hand, spent),
            card_row(ruleset, me.identity, card) if card else NO_CARD,
            table.place(target) if target else NO_PLACE,
            table.city(city),
            _swing(table, target, margin, type(move) is m.PlayCard) if target else NO_SWING,
        )
    )


def _swing(table: Table, target: str, margin: float, blocks: bool) -> bytes:
    """The points that a new lead on a city would win or save, and whether either could end the game."""
    id, seat = table.position.places[target], table.me.seat
    if (city := table.position.cities.get(id)) is None:
        return NO_SWING
    points, threat = table.ruleset.cities[id].points * table.scale, table.contests.threats.get(target)
    wins = margin > 0 and target not in table.contests.leads and city.controller != seat
    saves = threat is not None and threat != city.controller and (margin >= 0 or blocks)
    return SWING.pack(
        wins * points * (1 if city.controller is None else 2),
        saves * points * (2 if city.controller == seat else 1),
        wins and reaches(table, seat, points),
        reaches(table, threat, points) if saves and threat is not None else 0,
        # A lead is safe from those who lack the cubes to overtake it.
        wins * points * all(margin > rival.stock for rival in table.situation.rivals),
    )


def _subject(table: Table, move: m.Move) -> Subject:
    position, threats = table.position, table.contests.threats
    match move:
        case m.PlaceInfluence():
            cubes, target = move.cubes, move.target
            return Subject(move.pay or (), target, "", "", cubes, -cubes, cubes * CUBE, threats.get(target))
        case m.Discard():
            return Subject(move.cards)
        case m.RetrieveInfluence():
            cubes, last = sum([one.cubes for one in move.sources]), move.sources[-1]
            target = last.source if last.source in position.places else ""
            return Subject(move.pay or (), target, "", "", cubes, cubes, -last.cubes * CUBE)
        case m.BuyInfluence():
            return Subject(move.pay or (), amount=move.cubes, stock=move.cubes)
        case m.Claim():
            return Subject(target=move.target)
        case m.MoveAgents():
            city, agents = move.routes[0].city, len(move.routes)
            bids = [at for at in table.ruleset.targets_in[city] if at in table.me.placed or at in threats]
            target = bids[0] if bids else ""
            return Subject(move.pay or (), target, move.routes[0].agent, city, agents, 0, agents * AGENT)
        case m.MoveMarkers():
            steps = ((move.war or 0) - position.war) - ((move.revolution or 0) - position.revolution)
            ours = steps if table.me.identity == LOYALIST else -steps
            return Subject(tuple([arrow.card for arrow in move.arrows]), amount=ours)
        case m.AssassinateRoyalty() | m.HideRoyalty():
            return Subject((move.card, *(move.pay or ())), card=move.card, city=move.city)
        case m.AssassinateAgent():
            return _about_agent(position, move.victim, (move.card, *(move.pay or ())))
        case m.PlayCard():
            about = _about_agent(position, move.agent) if move.agent else Subject(rival=move.target_seat)
            return Subject((move.card,), move.target or "", move.card, move.city or "", rival=about.rival)
        case m.RevealDoubleAgent():
            return _about_agent(position, move.agent)
        case m.PlaceMainAgent():
            top = table.ruleset.stack_targets[move.city]
            return Subject(target=top if top in position.places else "", city=move.city, influence=AGENT)
        case m.Choose() if move.option in position.cities:
            return Subject(city=move.option)
        case m.Choose() if move.option in table.ruleset.agents:
            return _about_agent(position, move.option)
    return Subject()


def _about_agent(position: Position, agent: str, spent: Cards = ()) -> Subject:
    if (holder := controller(position, agent)) is None:
        return Subject(spent, card=agent)
    return Subject(spent, card=agent, city=holder.agents[agent], rival=holder.seat)
