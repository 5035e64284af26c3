"""What a match showed. These types are the output of `emerald arena --json`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from statistics import fmean, median
from typing import Final

from msgspec import Struct

from emerald_client.arena.counts import Counts, mean_counts
from emerald_client.arena.entrants import Absentee, Entrant
from emerald_client.arena.game import Played, PlayedGame
from emerald_client.arena.intervals import interval, total
from emerald_client.arena.strengths import Result, Strength, strengths
from emerald_client.bot_runner.llm.transcript import Usage, total_usage
from emerald_engine.model.vocabulary import REASONS, SIDES

# A game, and the seat that one bot had in it.
_Seated = tuple[PlayedGame, int]
_LONGEST_GIST: Final = 300


class OnSide(Struct):
    games: int
    wins: float


class BotStanding(Struct, kw_only=True):
    name: str
    spec: str
    rank: int
    games: int
    wins: float
    win_rate: float
    ci95: tuple[float, float]
    wins_by_forfeit: int
    forfeits: int
    strength: float
    low: float
    high: float
    # `rating` and `mu` are the strength too, and `sigma` is its standard error.
    rating: float
    mu: float
    sigma: float
    faults: int
    fault_kinds: dict[str, int]
    sides: dict[str, OnSide]
    llm: Usage | None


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
    absent: list[Absentee]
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

    def best_first(self) -> list[BotStanding]:
        return sorted(self.bots, key=lambda bot: bot.rank)


def standings_of(
    entrants: Sequence[Entrant],
    played: Sequence[Played],
    seed: str,
    edition: str,
    absent: Sequence[Absentee] = (),
) -> Standings:
    games, size = [game for _, game in played], len(played[0][0].seating)
    deals = [defaultdict[str, list[_Seated]](list) for _ in entrants]
    for fixture, game in played:
        for seat, bot in enumerate(fixture.seating):
            deals[bot][fixture.deal].append((game, seat))
    results = (
        Result(fixture.deal, fixture.seating, [fixture.seating[seat] for seat in game.ranking.winners])
        for fixture, game in played
    )
    fit = strengths(len(entrants), size, results)
    mixed = [game for game in games if len(set(game.sides)) > 1]
    reasons = Counter(game.reason for game in games)
    rounds = [game.rounds for game in games]
    royalty = Counter(fate for game in games for fate in game.royalty)
    return Standings(
        games=len(games),
        deals=len({fixture.deal for fixture, _ in played}),
        seed=seed,
        edition=edition,
        table_size=size,
        bots=[
            _standing(
                entrant, list(own.values()), strength, 1 + sum(one.value > strength.value for one in fit)
            )
            for entrant, own, strength in zip(entrants, deals, fit, strict=True)
        ],
        absent=list(absent),
        head_to_head=_head_to_head(len(entrants), played),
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
        thinking_ms=[_thinking_ms([one for deal in own.values() for one in deal]) for own in deals],
    )


def gist(detail: str) -> str:
    """A fault's first line and, below a traceback, the error that it ends in."""
    first, *rest = [line for line in detail.splitlines() if line.strip()] or [""]
    errors = [line for line in rest if "Error" in line and not line.startswith(" ")]
    return " ".join([first, *(errors or rest)[-1:]])[:_LONGEST_GIST]


def _shares(seats: Iterable[_Seated]) -> list[float]:
    return [float(game.ranking.points(seat)) for game, seat in seats]


def _wins(seats: Iterable[_Seated]) -> float:
    return total(_shares(seats))


def _standing(entrant: Entrant, deals: list[list[_Seated]], strength: Strength, rank: int) -> BotStanding:
    seats = [one for deal in deals for one in deal]
    by_side = {side: [(game, seat) for game, seat in seats if game.sides[seat] == side] for side in SIDES}
    faults = Counter[str](fault.kind for game, seat in seats for fault in game.faults if fault.seat == seat)
    wins = _wins(seats)
    return BotStanding(
        name=entrant.name,
        spec=entrant.spec,
        rank=rank,
        games=len(seats),
        wins=wins,
        win_rate=round(wins / max(len(seats), 1), 4),
        ci95=interval(list(map(_shares, deals))),
        wins_by_forfeit=sum(
            game.ranking.won_by_forfeit for game, seat in seats if seat in game.ranking.winners
        ),
        forfeits=sum(seat in game.ranking.forfeits for game, seat in seats),
        strength=strength.value,
        low=strength.low,
        high=strength.high,
        rating=strength.value,
        mu=strength.value,
        sigma=strength.error,
        faults=faults.total(),
        fault_kinds=dict(sorted(faults.items())),
        sides={side: OnSide(len(own), _wins(own)) for side, own in by_side.items()},
        llm=total_usage(game.llm.get(seat) for game, seat in seats),
    )


def _head_to_head(bots: int, games: Iterable[Played]) -> list[list[Meetings]]:
    rows = [[Meetings() for _ in range(bots)] for _ in range(bots)]
    for fixture, game in games:
        ranks, forfeits = game.ranking.ranks, game.ranking.forfeits
        for (seat, bot), (other_seat, other) in permutations(enumerate(fixture.seating), 2):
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
