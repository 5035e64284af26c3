"""What every row shares: contenders take turns, and the medians are compared."""

from dataclasses import dataclass
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
PEERS = HERE.parent / ".venv-bench"
TURNS = 5


def alternate(turns, **contenders):
    """Call each contender with the number of the turn, once to warm up and then `turns` times.

    Who goes first rotates, so that drift in the machine's speed falls on all alike. Return their samples.
    """
    samples = {name: [] for name in contenders}
    names = list(contenders)
    for turn in range(turns + 1):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            samples[name].append(contenders[name](turn))
    return {name: taken[1:] for name, taken in samples.items()}


@dataclass
class Figure:
    """One line of the table."""

    work: str
    ours: list[float]
    peer: str = ""
    theirs: list[float] | None = None

    HEADING = "| Work | Ours | Beside | Theirs | Ratio |\n|---|--:|---|--:|--:|"

    def __str__(self):
        ours, beside = median(self.ours), "| | | |"
        if self.theirs:
            theirs = median(self.theirs)
            beside = f"| {self.peer} | {figure(theirs)} | {ours / theirs:.2f}x |"
        return f"| {self.work} | {figure(ours)} {beside}"


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
