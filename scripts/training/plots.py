"""The pictures in docs/ladder.md and docs/coach.md."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

GREEN = "#0b7a55"


def learning_curve(curve: Sequence[tuple[int, float]], trial_games: int, path: Path) -> None:
    games, wins = zip((0, 0.5), *curve, strict=True)
    figure, axes = _figure("Games of self-play", f"Wins against heuristic, in {trial_games} games")
    axes.plot(games, wins, "o-", color=GREEN)
    axes.set_ylim(0.45, 1)
    figure.savefig(path)


def calibration(tenths: Sequence[tuple[float, float]], path: Path) -> None:
    """`tenths` holds the mean chance that was given, and how often those seats won."""
    figure, axes = _figure("The coach's chance of winning", "How often those seats won")
    axes.fill_between((0, 1), (-0.05, 0.95), (0.05, 1.05), color="0.9", label="Within 5 points")
    axes.plot(*zip(*tenths, strict=True), "o-", color=GREEN)
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)
    figure.savefig(path)


def _figure(across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure((5.5, 3.6), dpi=100, layout="constrained")
    axes = figure.add_subplot(xlabel=across, ylabel=up)
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes
