"""Who leads a tournament."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import permutations

from msgspec import Struct

from emerald_protocol.pairing import Table
from emerald_protocol.ranking import Ranking


class Standing(Struct, frozen=True, kw_only=True):
    """One entrant's results. `points` includes byes and walkovers, and `games` does not."""

    entrant: int
    points: float
    games: int
    byes: int
    forfeits: int
    tie_break: float
    walkovers: int = 0
    losses_on_time: int = 0


def standings(
    entrants: int,
    size: int,
    games: Iterable[tuple[Table, Ranking]],
    byes: Iterable[int] = (),
    undealt: Iterable[tuple[Table, Ranking]] = (),
) -> list[Standing]:
    """Every entrant, best first, after these games at tables of `size`. `byes` names one for each bye.

    `undealt` are the tables that were settled without a game. Whoever won one had a walkover.
    A bye counts as an even share of a game, 1/`size`. Equal points are separated by fewer forfeits, then by
    `tie_break`, then by earlier entry. `tie_break` is the Sonneborn-Berger score: for each game, the points
    of every opponent that the entrant finished ahead of, and half those of one that finished level with it.
    """
    games, undealt, rests = list(games), list(undealt), Counter(byes)
    points = [Fraction(rests[entrant], min(size, entrants)) for entrant in range(entrants)]
    played = Counter(entrant for table, _ in games for entrant in table)
    walkovers = Counter(table[seat] for table, ranking in undealt for seat in ranking.winners)
    on_time = Counter(table[seat] for table, ranking in games for seat in ranking.out_of_time)
    forfeits = Counter[int]()
    for table, ranking in games + undealt:
        forfeits.update(table[seat] for seat in ranking.forfeits)
        for seat in ranking.winners:
            points[table[seat]] += ranking.points(seat)

    tie_breaks: dict[int, Fraction] = defaultdict(Fraction)
    for table, ranking in games:
        for seat, other in permutations(range(len(table)), 2):
            if seat not in ranking.forfeits and ranking.ranks[seat] <= ranking.ranks[other]:
                level = ranking.ranks[seat] == ranking.ranks[other]
                tie_breaks[table[seat]] += points[table[other]] / (2 if level else 1)

    return [
        Standing(
            entrant=entrant,
            points=round(float(points[entrant]), 4),
            games=played[entrant],
            byes=rests[entrant],
            forfeits=forfeits[entrant],
            tie_break=round(float(tie_breaks[entrant]), 4),
            walkovers=walkovers[entrant],
            losses_on_time=on_time[entrant],
        )
        for entrant in sorted(
            range(entrants), key=lambda one: (-points[one], forfeits[one], -tie_breaks[one])
        )
    ]
