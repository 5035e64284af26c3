"""Whether the leaderboard puts honest players in order, and how far a cheat gets.

Run `python -m scripts.simulate_ratings`. Eight players stand in a ladder, each of whom finishes ahead of the
next with the same chance. They play one round robin after another, and the order of each game is drawn from
their strengths. In an open league, three built-in bots play in the round robins too.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, count, islice
from math import exp, log, sqrt
from random import Random
from statistics import fmean

from emerald_protocol.ladder import ANCHORS, Contender, after_game, anchor
from emerald_protocol.pairing import round_robin
from emerald_protocol.ranking import Ranking

PLAYERS = 8
LEAGUES = 50
EDGE = 0.76
GAMES = (10, 30, 100)
BOTS = ("beginner", "heuristic", "expert")
# The gap in strength at which the model gives odds of e to 1.
SCALE = sqrt(2) * 25 / 6
FIRST_WINS = Ranking((0, 1), (0,), ())


def league(size: int, bots: Sequence[str], chance: Random) -> Iterator[list[Contender]]:
    """The eight, weakest first, each time that they have had one more game each."""
    step = SCALE * log(EDGE / (1 - EDGE))
    strengths = [25 + step * (one - (PLAYERS - 1) / 2) for one in range(PLAYERS)] + [*map(ANCHORS.get, bots)]
    players = [Contender(str(one)) for one in range(PLAYERS)] + [anchor(bot, bot) for bot in bots]
    seats_taken = 0
    for cycle in count():
        for table in (table for one in round_robin(len(players), size, cycle) for table in one.tables):
            # A race: one of two runners is first in proportion to their speed.
            times = [chance.expovariate(exp(strengths[one] / SCALE)) for one in table]
            ranks = tuple(sum(other < time for other in times) for time in times)
            after = after_game([players[one] for one in table], Ranking(ranks, (ranks.index(0),), ()))
            for one, player in zip(table, after, strict=True):
                players[one] = player
                seats_taken += one < PLAYERS
                if one < PLAYERS and seats_taken % PLAYERS == 0:
                    yield players[:PLAYERS]


def in_order(size: int, bots: Sequence[str], games: Sequence[int], leagues: int = LEAGUES) -> list[float]:
    """After each number of games, the share of all pairs of players whose ratings are the right way round."""
    runs = [list(islice(league(size, bots, Random(seed)), max(games))) for seed in range(leagues)]
    return [
        fmean(
            weak.rating.value < strong.rating.value
            for run in runs
            for weak, strong in combinations(run[played - 1], 2)
        )
        for played in games
    ]


def farmed(cheat: Contender, victims: Sequence[Contender], games: int) -> Contender:
    """The cheat, after beating the victims in turn for so many games."""
    victims = list(victims)
    for game in range(games):
        at = game % len(victims)
        cheat, victims[at] = after_game([cheat, victims[at]], FIRST_WINS)
    return cheat


def main() -> None:
    print("| Table size | League |", " | ".join(f"After {games} games" for games in GAMES), "|")
    print("|---|---|" + "---|" * len(GAMES))
    for size in (2, 4):
        for name, bots in (("With three built-in bots", BOTS), ("Newcomers only", ())):
            shares = " | ".join(f"{share:.0%}" for share in in_order(size, bots, GAMES))
            print(f"| {size} | {name} | {shares} |", flush=True)
    for accounts in (1, 100):
        cheat = farmed(Contender("cheat"), [Contender(str(one)) for one in range(accounts)], 100)
        print(f"100 wins over {accounts} new account(s) give a provisional {cheat.rating.value:.1f}.")


if __name__ == "__main__":
    main()
