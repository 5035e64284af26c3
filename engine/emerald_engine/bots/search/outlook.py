"""How likely a seat is to win a game in which every secret has been dealt."""

import tomllib
from functools import cache
from math import exp
from operator import mul
from pathlib import Path
from typing import Final

from emerald_engine.bots.search.measures import NAMES, measures, progress
from emerald_engine.rules.position import Position

WEIGHTS_FILE: Final = Path(__file__).with_name("weights.toml")
# The lead in points that multiplies the odds by e: at the start, and at the end.
DOUBT: Final = {"duel": (7.0, 4.0), "crowd": (4.2, 2.4)}
SETTLED: Final = 50.0  # log odds, capped so that no edition's scores can overflow


def chance_of_winning(position: Position, seat: int) -> float:
    """Rule 10.3, softened: the chance that the last player is an enemy, times that of leading our side."""
    kind, late = "duel" if len(position.players) == 2 else "crowd", progress(position)
    doubt, *weights = [first + (last - first) * late for first, last in (DOUBT[kind], *_weights(kind))]
    scores = [sum(map(mul, weights, row)) for row in measures(position)]
    odds = [exp(max(-SETTLED, min(SETTLED, (score - scores[seat]) / doubt))) for score in scores]
    side = position.players[seat].identity
    ours = [one for one, player in zip(odds, position.players, strict=True) if player.identity == side]
    if len(ours) == len(odds):
        return 1 / sum(ours)
    eliminated = sum([1 / one for one in ours]) / sum([1 / one for one in odds])
    return (1 - eliminated) / sum(ours)


@cache
def _weights(kind: str) -> list[tuple[float, float]]:
    by_name = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[kind]
    return [by_name[name] for name in NAMES]
