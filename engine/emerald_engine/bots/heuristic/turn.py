"""Every option of a turn, with the smaller actions judged here."""

from collections.abc import Iterator
from typing import Final

from emerald_engine.bots.heuristic import influence, plots
from emerald_engine.bots.heuristic.answers import theft_worth
from emerald_engine.bots.heuristic.contests import Contests
from emerald_engine.bots.heuristic.hand import Hand
from emerald_engine.bots.heuristic.plays import Plans, plays
from emerald_engine.bots.heuristic.situation import Option, Situation
from emerald_engine.model.moves import Discard, EndTurn, MoveMarkers, RevealDoubleAgent, RevealIdentity
from emerald_engine.model.state import Cards
from emerald_engine.model.vocabulary import Track
from emerald_engine.rules.actions import TURN_ACTIONS
from emerald_engine.rules.places import stepped

TOKEN_NOW: Final = 1.1  # the weight of taking an agent now, before it can score or die


def plans_for(situation: Situation) -> Plans:
    plotted = plots.Plots(situation)
    hand = Hand(situation.ruleset, situation.side, situation.me.hand, plotted.best.cards, plotted.best.worth)
    return Plans(Contests(situation), plotted, hand)


def turn_options(situation: Situation) -> list[Option]:
    me, summary = situation.me, situation.summary
    options: list[Option] = [(0.0, EndTurn())]
    if not (situation.position.actions_left or summary.plays):
        return options
    contests, plotted, hand = plans = plans_for(situation)
    if summary.plays:
        options += plays(situation, plans)
    if not situation.position.actions_left:
        return options
    options += plotted.journeys()
    options += influence.claims(situation, contests)
    options += influence.placements(situation, contests, hand)
    options += influence.retrievals(situation, contests, hand)
    options += influence.purchases(situation, hand)
    if poor := hand.poor_cards():
        options.append((discard_worth(situation, hand, poor), Discard(poor)))
    if summary.attempts:
        options += plots.attempts(situation)
    if summary.arrows:
        options += _markers(situation)
    for agent in me.double_agents if situation.has_disc else ():
        for rival in situation.rivals:
            if agent in rival.agents:
                options.append((token_worth(situation, agent), RevealDoubleAgent(agent)))
    if me.side_score >= situation.position.threshold and not me.revealed:
        options.append((situation.ending(), RevealIdentity()))
    return options


def token_worth(situation: Situation, agent: str) -> float:
    return TOKEN_NOW * theft_worth(situation, agent)


def discard_worth(situation: Situation, hand: Hand, cards: Cards) -> float:
    worth = -hand.cost(cards)
    # As the first action it would leave nothing to pay for the second.
    return worth if situation.position.actions_left == 1 else min(worth, worth / 10)


def _markers(situation: Situation) -> Iterator[Option]:
    for move in TURN_ACTIONS[MoveMarkers].listed(situation.position, situation.me, situation.summary):
        assert isinstance(move, MoveMarkers)
        if (worth := marker_worth(situation, move)) > 0:
            yield worth, move


def marker_worth(situation: Situation, move: MoveMarkers) -> float:
    ruleset = situation.ruleset
    spaces: dict[Track, int] = {"war": situation.position.war, "revolution": situation.position.revolution}
    for played in move.arrows:
        steps = next(
            arrow.steps for arrow in ruleset.cards[played.card].arrows if arrow.track == played.track
        )
        spaces[played.track] = stepped(spaces[played.track], steps, ruleset.top)
    return situation.marking(spaces)
