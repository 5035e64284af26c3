"""Who leads a tournament."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import permutations

from msgspec import Struct

from emerald_protocol.pairing import Table
from emerald_protocol.ranking import Ranking


class Standing(Struct, frozen=True, kw_only=True):
    """One entrant's results. `points` includes the byes, and `games` does not."""

    entrant: int
    points: float
    games: int
    byes: int
    forfeits: int
    tie_break: float


def standings(
    entrants: int, size: int, games: Iterable[tuple[Table, Ranking]], byes: Iterable[int] = ()
) -> list[Standing]:
    """Every entrant, best first, after these games at tables of `size`. `byes` names one for each bye.

    A bye counts as an even share of a game, 1/`size`. Equal points are separated by fewer forfeits, then by
    `tie_break`, then by earlier entry. `tie_break` is the Sonneborn-Berger score: for each game, the points
    of every opponent that the entrant finished ahead of, and half those of one that finished level with it.
    """
    games, rests = list(games), Counter(byes)
    points = [Fraction(rests[entrant], min(size, entrants)) for entrant in range(entrants)]
    played, forfeits = Counter[int](), Counter[int]()
    for table, ranking in games:
        played.update(table)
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
        )
        for entrant in sorted(
            range(entrants), key=lambda one: (-points[one], forfeits[one], -tie_breaks[one])
        )
    ]
