"""Scores, and who is Known to the Authorities (rules 5 and 9)."""

from emerald_engine.events import BecameKnown
from emerald_engine.rules.state import Player, Table
from emerald_engine.vocabulary import LOYALIST, RESTORATIONIST, Side

# One way of scoring: the part it belongs to, the side it counts for (None: everyone) and its points.
Line = tuple[str, Side | None, int]


def holdings(table: Table, player: Player) -> list[Line]:
    """Everything that scores for this player on either side, apart from the tracks and kills."""
    book, seat = table.book, player.seat
    lines: list[Line] = []
    for id, city in table.cities.items():
        if city.controller == seat:
            lines.append(("cities", None, book.cities[id].points))
        if city.royalty_seat == seat:
            side: Side = LOYALIST if city.royalty == "hidden" else RESTORATIONIST
            lines.append(("royalty", side, book.cities[id].royalty.points))
    for agent in player.agents:
        if agent in table.vampires:
            lines.append(("vampires", LOYALIST, book.numbers.vampire_points))
        elif points := book.agents[agent].points:
            lines.append(("agents", RESTORATIONIST, points))
    if player.sacrificed:
        lines.append(("sacrifices", LOYALIST, len(player.sacrificed) * book.numbers.sacrifice_points))
    owned = player.cards + player.effects
    for id, scoring in book.scorings.items():
        if id in owned and (points := scoring.points(table, player, book.cards[id], owned.count(id))):
            lines.append((scoring.part, scoring.side, points))
    return lines


def track_points(table: Table, side: Side) -> int:
    return table.book.numbers.track_points[table.war if side == LOYALIST else table.revolution]


def recount(table: Table) -> None:
    """Bring every player's scores, and the Known box, up to date."""
    for player in table.players:
        lines = holdings(table, player)
        provisional, own = 0, track_points(table, player.identity)
        for part, side, points in lines:
            if side is None or part == "royalty":
                provisional += points
            if side is None or side == player.identity:
                own += points
        player.side_score = own
        player.score = own if player.revealed else provisional
        if not player.known and (lines or player.kills or player.revealed):
            player.known = True
            table.log.append(BecameKnown(player.seat))


def final_parts(table: Table, player: Player) -> dict[str, int]:
    """The player's own column, with the points that would have betrayed a side until now."""
    kills = sum(table.players[kill.seat].identity == RESTORATIONIST for kill in player.kills)
    lines: list[Line] = [
        *holdings(table, player),
        ("track", None, track_points(table, player.identity)),
        ("kills", LOYALIST, kills * table.book.numbers.kill_points),
    ]
    parts: dict[str, int] = {}
    for part, side, points in sorted(lines, key=lambda line: line[0]):
        if points and side in (None, player.identity):
            parts[part] = parts.get(part, 0) + points
    return parts
