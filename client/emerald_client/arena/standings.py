"""What a match showed. These types are the output of `emerald arena --json`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, permutations
from statistics import fmean, median

from msgspec import Struct

from emerald_client.arena.counts import Counts, mean_counts
from emerald_client.arena.game import PlayedGame
from emerald_client.arena.intervals import interval, total
from emerald_client.arena.plan import Plan, Schedule
from emerald_engine.model.vocabulary import REASONS, SIDES
from emerald_protocol.ratings import Rating, rate

# A game, and the seat that one bot had in it.
_Seated = tuple[PlayedGame, int]


class OnSide(Struct):
    games: int
    wins: float


class BotStanding(Struct, kw_only=True):
    spec: str
    games: int
    wins: float
    win_rate: float
    ci95: tuple[float, float]
    wins_by_forfeit: int
    forfeits: int
    rating: float
    mu: float
    sigma: float
    faults: int
    fault_kinds: dict[str, int]
    sides: dict[str, OnSide]


class Meetings(Struct):
    """One bot's games with another. The first three count only the games that both of them finished."""

    ahead: int = 0
    level: int = 0
    behind: int = 0
    forfeits: int = 0


class Rounds(Struct):
    median: float
    mean: float
    min: int
    max: int


class Royalty(Struct):
    """In the mean game."""

    assassinated: float
    hidden: float


class Standings(Struct, kw_only=True):
    games: int
    deals: int
    seed: str
    edition: str
    table_size: int
    bots: list[BotStanding]
    head_to_head: list[list[Meetings]]
    reasons: dict[str, int]
    mixed_games: int
    mixed_side_wins: dict[str, float]
    turn_order_wins: list[float]
    rounds: Rounds
    royalty: Royalty
    counts: Counts
    # For a decision, by bot. It stands apart as the one figure that the seed does not fix.
    thinking_ms: list[float]


def standings_of(plan: Plan, games: Sequence[PlayedGame]) -> Standings:
    """`games` are the first of the plan's, in its order."""
    schedule, size = plan.schedule, plan.schedule.table_size
    seats: list[list[_Seated]] = [[] for _ in schedule.specs]
    ratings = dict.fromkeys(range(len(seats)), Rating())
    for game in games:
        ratings |= rate(ratings, game.seating, game.ranking)
        for seat, bot in enumerate(game.seating):
            seats[bot].append((game, seat))
    mixed = [game for game in games if len(set(game.sides)) > 1]
    reasons = Counter(game.reason for game in games)
    rounds = [game.rounds for game in games]
    royalty = Counter(fate for game in games for fate in game.royalty)
    return Standings(
        games=len(games),
        deals=schedule.deal_of(games[-1].number) + 1,
        seed=plan.seed,
        edition=plan.edition.id,
        table_size=size,
        bots=[_standing(schedule, bot, seats[bot], rating) for bot, rating in ratings.items()],
        head_to_head=_head_to_head(len(seats), games),
        reasons={reason: reasons[reason] for reason in REASONS if reasons[reason]},
        mixed_games=len(mixed),
        mixed_side_wins={
            side: _wins((game, seat) for game in mixed for seat in range(size) if game.sides[seat] == side)
            for side in SIDES
        },
        turn_order_wins=[
            _wins((game, (game.first_seat + at) % size) for game in games) for at in range(size)
        ],
        rounds=Rounds(median(rounds), round(fmean(rounds), 2), min(rounds), max(rounds)),
        royalty=Royalty(*(round(royalty[fate] / len(games), 3) for fate in ("assassinated", "hidden"))),
        counts=mean_counts([game.counts for game in games]),
        thinking_ms=list(map(_thinking_ms, seats)),
    )


def _shares(seats: Iterable[_Seated]) -> list[float]:
    return [float(game.ranking.points(seat)) for game, seat in seats]


def _wins(seats: Iterable[_Seated]) -> float:
    return total(_shares(seats))


def _standing(schedule: Schedule, bot: int, seats: Sequence[_Seated], rating: Rating) -> BotStanding:
    deals = [_shares(deal) for _, deal in groupby(seats, lambda one: schedule.deal_of(one[0].number))]
    by_side = {side: [(game, seat) for game, seat in seats if game.sides[seat] == side] for side in SIDES}
    faults = Counter[str](fault.kind for game, seat in seats for fault in game.faults if fault.seat == seat)
    wins = _wins(seats)
    return BotStanding(
        spec=schedule.specs[bot],
        games=len(seats),
        wins=wins,
        win_rate=round(wins / max(len(seats), 1), 4),
        ci95=interval(deals),
        wins_by_forfeit=sum(
            game.ranking.won_by_forfeit for game, seat in seats if seat in game.ranking.winners
        ),
        forfeits=sum(seat in game.ranking.forfeits for game, seat in seats),
        rating=round(rating.value, 2),
        mu=round(rating.mu, 2),
        sigma=round(rating.sigma, 2),
        faults=faults.total(),
        fault_kinds=dict(sorted(faults.items())),
        sides={side: OnSide(len(own), _wins(own)) for side, own in by_side.items()},
    )


def _head_to_head(bots: int, games: Iterable[PlayedGame]) -> list[list[Meetings]]:
    rows = [[Meetings() for _ in range(bots)] for _ in range(bots)]
    for game in games:
        ranks, forfeits = game.ranking.ranks, game.ranking.forfeits
        for (seat, bot), (other_seat, other) in permutations(enumerate(game.seating), 2):
            meetings = rows[bot][other]
            if seat in forfeits:
                meetings.forfeits += 1
            elif other_seat not in forfeits:
                meetings.ahead += ranks[seat] < ranks[other_seat]
                meetings.level += ranks[seat] == ranks[other_seat]
                meetings.behind += ranks[seat] > ranks[other_seat]
    return rows


def _thinking_ms(seats: Sequence[_Seated]) -> float:
    decisions = sum(game.decisions[seat] for game, seat in seats)
    return round(1000 * sum(game.seconds[seat] for game, seat in seats) / max(decisions, 1), 3)
