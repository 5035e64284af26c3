"""How many games the ratings need to put players of known strength in order.

Run `python -m scripts.simulate_ratings`. Eight players stand in a ladder, each of whom finishes ahead of the
next with the same chance. They play one round robin after another, and the order of each game is drawn from
their strengths. The table gives the games that each had played once the ratings were in exactly the true
order in half, and in nine tenths, of the leagues.
"""

from collections.abc import Iterator
from itertools import count
from random import Random

from emerald_protocol.pairing import round_robin
from emerald_protocol.ranking import Ranking
from emerald_protocol.ratings import Rating, rate

PLAYERS = 8
LEAGUES = 200
MOST_GAMES = 400


def league(size: int, edge: float, chance: Random) -> Iterator[tuple[int, bool]]:
    """After each round robin: the games that each player has had, and whether the ratings are in order."""
    strengths = [(edge / (1 - edge)) ** player for player in range(PLAYERS)]
    ratings: dict[int, Rating] = {}
    seats_taken = 0
    for cycle in count():
        for table in (table for one in round_robin(PLAYERS, size, cycle) for table in one.tables):
            # A race: one of two runners is first in proportion to their strength.
            times = [chance.expovariate(strengths[player]) for player in table]
            ranks = tuple(sum(other < time for other in times) for time in times)
            ratings |= rate(ratings, table, Ranking(ranks, (ranks.index(0),), ()))
            seats_taken += size
        yield seats_taken // PLAYERS, sorted(ratings, key=lambda one: ratings[one].value) == [*range(PLAYERS)]


def games_needed(size: int, edge: float, leagues: int = LEAGUES) -> Iterator[int]:
    """The games each after which half of the leagues are in order, and then nine tenths, if they ever are."""
    parts = [0.5, 0.9]
    for states in zip(*(league(size, edge, Random(seed)) for seed in range(leagues)), strict=True):
        games = states[0][0]
        while parts and sum(ordered for _, ordered in states) >= parts[0] * leagues:
            del parts[0]
            yield games
        if not parts or games >= MOST_GAMES:
            return


def main() -> None:
    edges = (0.76, 0.64)
    print("| Table size |", " | ".join(f"Ahead of the next {edge:.0%} of the time" for edge in edges), "|")
    print("|---|---|---|")
    for size in range(2, 6):
        found = ([*games_needed(size, edge), *[f"over {MOST_GAMES}"] * 2] for edge in edges)
        print(f"| {size} |", " | ".join(f"{half}, {most}" for half, most, *_ in found), "|", flush=True)


if __name__ == "__main__":
    main()
