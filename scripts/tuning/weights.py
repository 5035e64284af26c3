"""Writes the weights by which `search` judges a position: `python -m scripts.tuning.weights`.

They predict each player's final lead over the table's mean in `heuristic` self-play. The method is
least-squares temporal differences, which is far less noisy than regressing on the final scores alone.
"""

from operator import mul
from random import Random

from emerald_engine import Game, load_edition
from emerald_engine.bots.heuristic import options
from emerald_engine.bots.search.measures import NAMES, measures, progress
from emerald_engine.bots.search.outlook import WEIGHTS_FILE
from emerald_engine.rules import referee

EDITIONS = ["standard-v2"] * 3 + ["standard"]
TABLES = {"duel": [2] * 1500, "crowd": [3, 4, 4, 5] * 150}
EVERY = 7  # decisions, about three turns, between the positions that are kept
STRAY = 0.1  # the share of moves that are not the policy's first choice, so that it meets more positions
TRACE = 0.7
RIDGE = 30

HEADER = """\
# What one unit of each measure adds to a player's final lead, in points: [at the start, at the end].
# Written by `python -m scripts.tuning.weights`.
"""


def centred(rows):
    means = [sum(column) / len(rows) for column in zip(*rows, strict=True)]
    return [[value - mean for value, mean in zip(row, means, strict=True)] for row in rows]


def play(players, chance):
    """For each seat of one game: its rows, position by position, and its final lead."""
    edition = load_edition(chance.choice(EDITIONS))
    position = Game.new(players, str(chance.random()), edition=edition, max_rounds=50)._position
    positions, due = [], chance.randrange(EVERY)
    while position.result is None:
        if position.may_claim and position.version >= due:
            late, due = progress(position), due + EVERY
            rows = centred(measures(position))
            positions.append([[x * (1 - late) for x in row] + [x * late for x in row] for row in rows])
        seat = position.waiting_for[0]
        ranked = sorted(options(position, seat), key=lambda option: -option[0])
        near = [option for option in ranked[:5] if option[0] > ranked[0][0] - 5]
        referee.apply(position, seat, (chance.choice(near) if chance.random() < STRAY else ranked[0])[1])
    leads = centred([[score.total] for score in position.result.scores])
    # The rows of all seats add up to nothing, so the last seat's tell nothing new.
    return [([rows[seat] for rows in positions], leads[seat][0]) for seat in range(players - 1)]


def fit(tables):
    chance, size = Random(0), 2 * len(NAMES)
    equations = [[RIDGE * (i == j) for j in range(size + 1)] for i in range(size)]
    for players in tables:
        traces, steps = [], []
        for rows, lead in play(players, chance):
            trace = nothing = [0.0] * size
            for row, following in zip(rows, [*rows[1:], nothing], strict=True):
                trace = [TRACE * old + new for old, new in zip(trace, row, strict=True)]
                traces.append(trace)
                steps.append([a - b for a, b in zip(row, following, strict=True)] + [0.0])
            steps[-1][-1] = lead
        columns = list(zip(*steps, strict=True))
        for equation, trace in zip(equations, zip(*traces, strict=True), strict=True):
            equation[:] = [
                old + sum(map(mul, trace, one)) for old, one in zip(equation, columns, strict=True)
            ]
    weights = solve(equations)
    return zip(NAMES, weights[: len(NAMES)], weights[len(NAMES) :], strict=True)


def solve(equations):
    """Gauss-Jordan elimination. The ridge keeps the pivots away from zero."""
    for at, pivot in enumerate(equations):
        pivot[:] = [value / pivot[at] for value in pivot]
        for other in equations:
            if other is not pivot:
                other[:] = [a - other[at] * b for a, b in zip(other, pivot, strict=True)]
    return [equation[-1] for equation in equations]


if __name__ == "__main__":
    sections = [
        f"\n[{kind}]\n"
        + "".join(f"{name} = [{first:.2f}, {last:.2f}]\n" for name, first, last in fit(tables))
        for kind, tables in TABLES.items()
    ]
    WEIGHTS_FILE.write_text(HEADER + "".join(sections), encoding="utf-8")
