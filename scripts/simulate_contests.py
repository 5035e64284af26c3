"""Measures, on made-up results, how often the arena's intervals and `compare`'s verdicts are right.

python -m scripts.simulate_contests
"""

from random import Random
from statistics import fmean, median

from emerald_client.arena.plan import Schedule
from emerald_client.arena.strengths import Result, strengths
from emerald_client.arena.verdict import SequentialTest


def coverage(entrants, table_size, spread, luck, contests, seed=0):
    """The share of intervals that hold the true strength, in contests of the usual length.

    With the chance `luck`, the games of a deal are all won by whoever wins the first.
    """
    chance, held = Random(seed), []
    schedule = Schedule(tuple(map(str, range(entrants))), table_size)
    tables = [schedule.seating(number) for number in range(schedule.usual_games)]
    for _ in range(contests):
        truth = [chance.gauss(0, spread) for _ in range(entrants)]
        results = []
        for number, table in enumerate(tables):
            if number % table_size == 0:
                repeats = chance.random() < luck
            if number % table_size == 0 or not repeats:
                winners = chance.choices(table, [10 ** (truth[one] / 400) for one in table])
            results.append(Result(str(schedule.deal_of(number)), table, winners))
        for one, true in zip(strengths(entrants, table_size, results), truth, strict=True):
            held.append(one.low <= 1500 + true - fmean(truth) <= one.high)
    return fmean(held)


def comparisons(win_rate, runs, margin=0.05, third=None, seed=0):
    """The verdict and the number of games of each run. `third` is the old bot's win rate against a third."""
    draw = Random(seed).random

    def share(rate):
        return ((draw() < rate) + (draw() < rate)) / 2

    for _ in range(runs):
        test, games, verdict = SequentialTest(margin, 1 if third else 0.5), 0, "undecided"
        while verdict == "undecided":
            verdict = test.add(share(win_rate) - (share(third) if third else 0.5))
            games += 4 if third else 2
        yield verdict, games


if __name__ == "__main__":
    print("Entrants, table, spread of strengths, deals that repeat their winner: coverage")
    for entrants, size, spread in ((2, 2, 100), (4, 4, 0), (4, 2, 200), (12, 4, 200), (40, 2, 200)):
        for luck in (0, 0.5):
            print(
                entrants,
                size,
                spread,
                luck,
                f"{coverage(entrants, size, spread, luck, 2000 // entrants):.1%}",
            )
    print("Win rate, the old bot's against a third: verdicts, median games, 90th percentile")
    for rate, third in (
        (0.5, None),
        (0.55, None),
        (0.6, None),
        (0.7, None),
        (0.5, 0.5),
        (0.9, 0.9),
        (0.6, 0.5),
    ):
        verdicts, games = zip(*comparisons(rate, 2000, third=third), strict=True)
        shares = {one: f"{verdicts.count(one) / len(verdicts):.1%}" for one in sorted(set(verdicts))}
        print(rate, third, shares, median(games), sorted(games)[len(games) * 9 // 10])
