"""Scores, and who is Known to the Authorities (rules 5 and 9)."""

from emerald_engine.model.events import BecameKnown
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST, Side
from emerald_engine.rules.position import Position

# One way of scoring: the part it belongs to, the side it counts for (None: everyone) and its points.
Line = tuple[str, Side | None, int]


def holdings(position: Position, player: Player) -> list[Line]:
    """Everything that scores for this player on either side, apart from the tracks and kills."""
    ruleset, seat = position.ruleset, player.seat
    lines: list[Line] = []
    for id, city in position.cities.items():
        if city.controller == seat:
            lines.append(("cities", None, ruleset.cities[id].points))
        if city.royalty_seat == seat:
            side: Side = LOYALIST if city.royalty == "hidden" else RESTORATIONIST
            lines.append(("royalty", side, ruleset.cities[id].royalty.points))
    for agent in player.agents:
        if agent in position.vampires:
            lines.append(("vampires", LOYALIST, ruleset.numbers.vampire_points))
        elif points := ruleset.agents[agent].points:
            lines.append(("agents", RESTORATIONIST, points))
    if player.sacrificed:
        lines.append(("sacrifices", LOYALIST, len(player.sacrificed) * ruleset.numbers.sacrifice_points))
    owned = player.cards + player.effects
    for id, scoring in ruleset.scorings.items():
        if id in owned and (points := scoring.points(position, player, ruleset.cards[id], owned.count(id))):
            lines.append((scoring.part, scoring.side, points))
    return lines


def track_points(position: Position, side: Side) -> int:
    return position.ruleset.numbers.track_points[position.war if side == LOYALIST else position.revolution]


def recount(position: Position) -> None:
    """Bring every player's scores, and the Known box, up to date."""
    for player in position.players:
        lines = holdings(position, player)
        provisional, own = 0, track_points(position, player.identity)
        for part, side, points in lines:
            if side is None or part == "royalty":
                provisional += points
            if side is None or side == player.identity:
                own += points
        player.side_score = own
        player.score = own if player.revealed else provisional
        if not player.known and (lines or player.kills or player.revealed):
            player.known = True
            position.log.append(BecameKnown(player.seat))


def final_parts(position: Position, player: Player) -> dict[str, int]:
    """The player's own column, with the points that would have betrayed a side until now."""
    kills = sum(position.players[kill.seat].identity == RESTORATIONIST for kill in player.kills)
    lines: list[Line] = [
        *holdings(position, player),
        ("track", None, track_points(position, player.identity)),
        ("kills", LOYALIST, kills * position.ruleset.numbers.kill_points),
    ]
    parts: dict[str, int] = {}
    for part, side, points in sorted(lines, key=lambda line: line[0]):
        if points and side in (None, player.identity):
            parts[part] = parts.get(part, 0) + points
    return parts
