"""Who is probably on which side, and so who would win if the game ended now. Public facts only."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import exp, perm
from typing import Final

from emerald_engine.bots.heuristic.deck import opening_worths
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST, SIDES, Side
from emerald_engine.rules.deal import IDENTITY_CARDS
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import Ruleset
from emerald_engine.rules.score import holdings

# A leaning is the log of the odds that a player is a Restorationist, judged by their deeds alone.
CERTAIN: Final = 30.0
ROYALTY_TELLS: Final = 5.3
RITE_TELLS: Final = 2.7
CARD_TELLS: Final = 0.58  # for each point by which a claimed card suits one side better

LineUp = tuple[Side, ...]  # a side for each seat


def leanings(position: Position) -> list[float]:
    """By seat."""
    result = [_card_leaning(position.ruleset, player.cards) for player in position.players]
    for city in position.cities.values():
        if city.royalty_seat is not None:
            result[city.royalty_seat] += -ROYALTY_TELLS if city.royalty == "hidden" else ROYALTY_TELLS
    for player in position.players:
        if player.revealed:
            result[player.seat] = CERTAIN if player.identity == RESTORATIONIST else -CERTAIN
        elif player.sacrificed or not player.agents.keys().isdisjoint(position.vampires):
            result[player.seat] -= RITE_TELLS
    return result


@lru_cache(maxsize=1024)
def _card_leaning(ruleset: Ruleset, cards: tuple[str, ...]) -> float:
    ours, theirs = opening_worths(ruleset, RESTORATIONIST), opening_worths(ruleset, LOYALIST)
    lead = sum([ours[card] - theirs[card] for card in cards])
    return max(-ROYALTY_TELLS, min(ROYALTY_TELLS, CARD_TELLS * lead))


def line_ups(position: Position, me: Player, leaning: Sequence[float]) -> list[tuple[LineUp, float]]:
    """Every way in which the sides may lie, as far as `me` knows, with its probability."""
    choices = [(one.identity,) if one is me or one.revealed else SIDES for one in position.players]
    # Whoever has had the choice of sides may no longer be what their identity card says.
    dealt = [one.seat for one in position.players if not _could_change_sides(position.ruleset, one)]
    weighed = []
    for sides in product(*choices):
        weight = exp(sum([lean for lean, side in zip(leaning, sides, strict=True) if side == RESTORATIONIST]))
        cards = [sides[seat] for seat in dealt]
        for side in SIDES:
            # A setup may put more players on a side than there are cards for it.
            weight *= perm(IDENTITY_CARDS.count(side), cards.count(side)) or 1e-9
        weighed.append((sides, weight))
    total = sum([weight for _, weight in weighed])
    return [(sides, weight / total) for sides, weight in weighed]


def _could_change_sides(ruleset: Ruleset, player: Player) -> bool:
    return any(ruleset.cards[id].on_claim == "change-sides" for id in player.effects)


def columns(position: Position, player: Player) -> dict[Side, int]:
    """What a player's holdings score for either side, without the tracks and kills."""
    points: dict[Side, int] = {RESTORATIONIST: 0, LOYALIST: 0}
    for _, only_for, amount in holdings(position, player):
        for side in (only_for,) if only_for else SIDES:
            points[side] += amount
    return points


def share_of_win(seat: int, sides: LineUp, scores: Sequence[int]) -> float:
    """Rule 10.3, with a tie for the win taken as shared."""
    mine = sides[seat]
    ours = [score for score, side in zip(scores, sides, strict=True) if side == mine]
    theirs = [score for score, side in zip(scores, sides, strict=True) if side != mine]
    if theirs and min(ours) < min(theirs) + (mine == LOYALIST):
        return 0.0
    return 1 / ours.count(scores[seat]) if scores[seat] == max(ours) else 0.0
