"""The price of any move of a turn. A turn's own options are only those that might be the best."""

from emerald_engine.bots.heuristic import influence
from emerald_engine.bots.heuristic.plays import Plans, play_worth
from emerald_engine.bots.heuristic.plots import attempt_worth
from emerald_engine.bots.heuristic.situation import Situation
from emerald_engine.bots.heuristic.turn import discard_worth, marker_worth, token_worth
from emerald_engine.model.moves import (
    AssassinateAgent,
    AssassinateRoyalty,
    BuyInfluence,
    Claim,
    Discard,
    HideRoyalty,
    Move,
    MoveAgents,
    MoveMarkers,
    PlaceInfluence,
    PlayCard,
    RetrieveInfluence,
    RevealDoubleAgent,
    RevealIdentity,
)


def price(situation: Situation, plans: Plans, move: Move) -> float:
    """For a move as the list has it, with its payment. Doing nothing is worth 0."""
    contests, plots, hand = plans
    match move:
        case Claim():
            return influence.claim_worth(situation, contests, move.target)
        case PlaceInfluence():
            bids = influence.Bids(situation, contests)
            worth = bids.worths(move.target, *bids.stake(move.target), move.cubes)[move.cubes]
            return worth - bids.cost(move.cubes) - hand.cost(move.pay or ())
        case RetrieveInfluence():
            return influence.retrieval_worth(situation, contests, move.sources) - hand.cost(move.pay or ())
        case BuyInfluence():
            return influence.purchase_worth(situation.me.stock, move.cubes) - hand.cost(move.pay or ())
        case MoveAgents():
            return plots.journey_worth(move.routes[0], move.pay or ())
        case MoveMarkers():
            return marker_worth(situation, move)
        case AssassinateAgent() | AssassinateRoyalty() | HideRoyalty():
            return attempt_worth(situation, move)
        case PlayCard():
            return play_worth(situation, plans, move)
        case RevealDoubleAgent():
            return token_worth(situation, move.agent)
        case RevealIdentity():
            return situation.ending()
        case Discard():
            return discard_worth(situation, hand, move.cards)
    return 0.0
