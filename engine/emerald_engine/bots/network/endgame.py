"""How near the end is, and who would win it. A network is slow to learn such sharp rules by itself."""

from collections.abc import Sequence
from math import tanh
from typing import Final

from emerald_engine.bots.network.standings import standings
from emerald_engine.bots.network.table import USUAL_THRESHOLD, Table
from emerald_engine.model.vocabulary import LOYALIST

ONE_ACTION: Final = 4  # points that a marker or royalty might add to a claim
NEAR_THE_TOP: Final = (2, 4)  # spaces


def endgame(table: Table) -> list[float]:
    position, seat = table.position, table.me.seat
    gains, losses = _next_claims(table)
    now = _standings(table, [0.0] * len(gains))
    later = _standings(table, [gain - loss for gain, loss in zip(gains, losses, strict=True)])
    mine, *theirs = [
        [reaches(table, one.seat, points) for points in (0, gains[one.seat], gains[one.seat] + ONE_ACTION)]
        for one in (position.players[seat], *table.situation.rivals)
    ]
    rivals = [max(chances) for chances in zip(*theirs, strict=True)]
    spaces = [position.war, position.revolution][:: 1 if table.me.identity == LOYALIST else -1]
    tracks = [float(table.ruleset.top - space <= near) for near in NEAR_THE_TOP for space in spaces]
    ahead = tanh(later[0])
    urgent = [ahead * max(tracks[:2]), ahead * max(mine[2], rivals[2])]
    return [*now, later[0], later[3], *mine, *rivals, *tracks, *urgent]


def reaches(table: Table, seat: int, points: float) -> float:
    """The chance that these points would let a player end the game."""
    _, ours, theirs = table.scores[seat]
    enmity, needed = table.situation.enmity[seat], USUAL_THRESHOLD - points - 1e-6
    return (1 - enmity) * (ours >= needed) + enmity * (theirs >= needed)


def _next_claims(table: Table) -> tuple[list[float], list[float]]:
    """By seat: the points won and lost if each player claims the best city that they lead on."""
    position, contests = table.position, table.contests
    gains, losses = [0.0] * len(position.players), [0.0] * len(position.players)
    best: dict[int, tuple[int, str]] = {}
    for target, seat in (contests.threats | dict.fromkeys(contests.leads, table.me.seat)).items():
        id = position.open_places[seat].get(target, "")
        if id in position.cities and position.cities[id].controller != seat:
            best[seat] = max(best.get(seat, (0, "")), (table.ruleset.cities[id].points, id))
    for seat, (points, id) in best.items():
        gains[seat] = points * table.scale
        if id and (holder := position.cities[id].controller) is not None:
            losses[holder] += points * table.scale
    return gains, losses


def _standings(table: Table, changes: Sequence[float]) -> list[float]:
    scores = [[one + change for one in row] for row, change in zip(table.scores, changes, strict=True)]
    rivals = [(table.situation.enmity[one.seat], *scores[one.seat][1:]) for one in table.situation.rivals]
    return standings(scores[table.me.seat][0], rivals)
