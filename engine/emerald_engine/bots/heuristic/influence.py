"""Options that move cubes: claiming, placing, retrieving and buying."""

from collections.abc import Iterator, Sequence
from typing import Final

from emerald_engine.bots.heuristic.contests import CUBE, Contests
from emerald_engine.bots.heuristic.deck import deck_of
from emerald_engine.bots.heuristic.hand import Hand
from emerald_engine.bots.heuristic.situation import Option, Situation
from emerald_engine.model.moves import BuyInfluence, Claim, PlaceInfluence, RetrieveInfluence
from emerald_engine.model.state import Player
from emerald_engine.model.values import Source
from emerald_engine.model.vocabulary import LIMBO

CLAIM_NOW: Final = 1.8  # a claim is the first action or none
PLACES_WEIGHED: Final = 5
# The share of a place's worth that a lead on it is counted as: a bare one, each cube to spare, and at most.
BARE_LEAD: Final = 0.23
SPARE_CUBE: Final = 0.03
SAFE_LEAD: Final = 0.31
CARD_LEAD: Final = 0.05  # more for a card than for a city, which every rival wants
RIVAL_REACH: Final = 0.72  # of the cubes in a rival's mean hand, the share that they will bid at once
CROWDING: Final = 0.74  # only one claim a turn, so each further lead is worth less
DENIAL: Final = 0.66  # the weight of what a rival is kept from, beside what we gain
OUTBID: Final = 0.35  # the share of that which is won by any lead

FIRST_CUBE: Final = 1.2  # each further cube in stock is worth less
NEXT_CUBE: Final = 0.68
PLACED_CUBE: Final = 0.52  # of its worth in stock: a cube that is outbid comes back
# A cube is worth a little even to a full stock: these are added for each one moved.
SPENT_CUBE: Final = 0.026
BOUGHT_CUBE: Final = 0.17
RETRIEVED_CUBE: Final = 0.019
STRANDED_CUBE: Final = 0.15  # the gain below which cubes on a place are better off in stock


def stock_worth(cubes: int) -> float:
    return FIRST_CUBE * (1 - NEXT_CUBE**cubes) / (1 - NEXT_CUBE)


def purchase_worth(stock: int, cubes: int) -> float:
    return stock_worth(stock + cubes) - stock_worth(stock) + BOUGHT_CUBE * cubes


def claims(situation: Situation, contests: Contests) -> Iterator[Option]:
    if situation.position.may_claim:
        for target in contests.open_leads:
            if (worth := claim_worth(situation, contests, target)) > 0:
                yield worth, Claim(target)


def claim_worth(situation: Situation, contests: Contests, target: str) -> float:
    gain = contests.gain(target)
    return gain + CLAIM_NOW + _claim_ending(situation, target) if gain > 0 else gain


def _claim_ending(situation: Situation, target: str) -> float:
    """What it is worth that this claim may end the game."""
    position, ruleset = situation.position, situation.ruleset
    kind, id = ruleset.targets[target]
    if kind == "city":
        return situation.scoring(ruleset.cities[id].points, position.cities[id].controller)
    card = ruleset.cards[position.places[target]]
    points = card.points if card.effect == "points" else 0
    return situation.scoring(points) or (situation.sanity_risk(points)[1] if card.sanity else 0.0)


class Bids:
    """What it is worth to place cubes, before the cost of the cards that pay for them."""

    def __init__(self, situation: Situation, contests: Contests) -> None:
        self.situation, self.contests = situation, contests
        self.reach = max([self._reach_of(rival) for rival in situation.rivals])
        self.claimable = [contests.gain(target) for target in contests.open_leads]

    def _reach_of(self, rival: Player) -> float:
        ruleset = self.situation.ruleset
        deck = deck_of(ruleset, self.situation.side, rival.cards)
        return min(rival.stock, RIVAL_REACH * ruleset.numbers.hand_size * deck.cubes / max(1, deck.cards))

    def stake(self, target: str) -> tuple[int, float, float]:
        """The cubes that it takes to lead (or minus those to spare), what we gain, and what we prevent."""
        contests = self.contests
        short = (contests.theirs.get(target, 0) - contests.mine.get(target, 0)) // CUBE + 1
        return (
            short,
            contests.gain(target),
            DENIAL * contests.loss(target) if target in contests.threats else 0.0,
        )

    def worths(self, target: str, short: int, gain: float, loss: float, most: int) -> list[float]:
        """For each number of cubes up to `most`."""
        kind, _ = self.situation.ruleset.targets[target]
        bare = BARE_LEAD if kind == "city" else BARE_LEAD + CARD_LEAD
        held = self._share(bare, -short) if target in self.contests.leads else 0.0
        at_stake = loss + gain * CROWDING ** sum([other > gain for other in self.claimable])
        return [
            at_stake * (self._share(bare, cubes - short) - held) + OUTBID * loss if cubes >= short else 0.0
            for cubes in range(most + 1)
        ]

    def _share(self, bare: float, spare: int) -> float:
        return SAFE_LEAD if spare >= self.reach else min(SAFE_LEAD, bare + SPARE_CUBE * spare)

    def cost(self, cubes: int) -> float:
        stock = self.situation.me.stock
        return PLACED_CUBE * (stock_worth(stock) - stock_worth(stock - cubes)) + SPENT_CUBE * cubes


def placements(situation: Situation, contests: Contests, hand: Hand) -> Iterator[Option]:
    offers = hand.offers("cubes")
    if not (most := min(situation.me.stock, len(offers) - 1)):
        return
    bids, stakes = Bids(situation, contests), []
    for target in contests.open:
        short, gain, loss = bids.stake(target)
        if short <= most:
            stakes.append((gain + loss - short / 2, target, short, gain, loss))
    stakes.sort(reverse=True)
    costs = [bids.cost(cubes) + offers[cubes][1] for cubes in range(most + 1)]
    for _, target, short, gain, loss in stakes[:PLACES_WEIGHED]:
        worths = bids.worths(target, short, gain, loss, most)
        worth, cubes = max(
            [(worths[cubes] - costs[cubes], cubes) for cubes in range(max(1, short), most + 1)]
        )
        yield worth, PlaceInfluence(target, cubes, offers[cubes][0])


def retrievals(situation: Situation, contests: Contests, hand: Hand) -> Iterator[Option]:
    me, extra, offers = situation.me, situation.perks.extra_retrieved, hand.offers("cubes")
    idle = [
        (LIMBO, me.limbo),
        *[one for one in sorted(me.placed.items()) if _stranded(situation, contests, one[0])],
    ]
    if len(offers) == 1 or not (most := min(len(offers) - 1 + extra, sum([cubes for _, cubes in idle]))):
        return
    worth, total = max(
        [
            (_restocking(me.stock, cubes) - offers[max(1, cubes - extra)][1], cubes)
            for cubes in range(1, most + 1)
        ]
    )
    sources, wanted = [], total
    for source, cubes in idle:
        if taken := min(cubes, wanted):
            sources.append(Source(source, taken))
            wanted -= taken
    yield worth, RetrieveInfluence(tuple(sources), offers[max(1, total - extra)][0])


def retrieval_worth(situation: Situation, contests: Contests, sources: Sequence[Source]) -> float:
    worth = _restocking(situation.me.stock, sum([one.cubes for one in sources]))
    for one in sources:
        if one.source != LIMBO and not _stranded(situation, contests, one.source):
            worth -= one.cubes * FIRST_CUBE + SAFE_LEAD * max(0.0, contests.gain(one.source))
    return worth


def _restocking(stock: int, cubes: int) -> float:
    return stock_worth(stock + cubes) - stock_worth(stock) + RETRIEVED_CUBE * cubes


def _stranded(situation: Situation, contests: Contests, target: str) -> bool:
    """Whether our cubes on a place neither win it nor keep a rival from it."""
    if target not in contests.open or target in contests.threats:
        return True
    wanted = contests.gain(target) > STRANDED_CUBE and target in contests.leads
    return not wanted and not any(target in rival.placed for rival in situation.rivals)


def purchases(situation: Situation, hand: Hand) -> Iterator[Option]:
    me, price, offers = situation.me, situation.perks.cube_price, hand.offers("gold")
    if most := min(me.pool, (len(offers) - 1) // price):
        worth, cubes = max(
            [
                (purchase_worth(me.stock, cubes) - offers[cubes * price][1], cubes)
                for cubes in range(1, most + 1)
            ]
        )
        yield worth, BuyInfluence(cubes, offers[cubes * price][0])
