"""Leaderboards and tournaments."""

from collections.abc import Sequence

from emerald_client.render.text import paint, paragraphs, safe, table
from emerald_engine.model.vocabulary import count, span
from emerald_protocol.competition import LeaderboardRow, Tournament, TournamentSummary


def leaderboard_table(rows: Sequence[LeaderboardRow], columns: int) -> list[str]:
    cells = [
        [
            str(rank),
            safe(row.account),
            "built-in bot" if row.built_in else row.kind,
            f"{row.rating:.1f}",
            str(row.games),
            str(row.wins),
        ]
        for rank, row in enumerate(rows, 1)
    ]
    return table([["", "Player", "Kind", "Rating", "Games", "Wins"], *cells], columns)


def tournaments_table(found: Sequence[TournamentSummary], columns: int) -> list[str]:
    cells = [[safe(one.id), safe(one.name), one.format, str(one.entrants), _stage(one)] for one in found]
    return table(
        [["Tournament", "Name", "Format", "Entrants", "State"], *cells], columns, whole=("Tournament",)
    )


def tournament_page(event: Tournament, columns: int) -> list[str]:
    texts = [
        f"{paint(safe(event.name), 'bold')} ({safe(event.id)}), by {safe(event.organiser)}: {_stage(event)}.",
        f"{event.format.capitalize()}, tables of {event.players}, {span(event.turn_seconds)} a move, "
        f"{safe(event.edition)}, {'rated' if event.rated else 'unrated'}.",
    ]
    if event.status == "open":
        names = ", ".join(safe(row.entrant) for row in event.standings)
        texts.append(f"{count(event.entrants, 'entrant')}: {names}." if names else "Nobody has entered yet.")
        return paragraphs(texts, columns)
    cells = [
        [
            str(rank),
            safe(row.entrant),
            *(
                f"{round(number, 2):g}"
                for number in (row.points, row.games, row.byes, row.forfeits, row.tie_break)
            ),
        ]
        for rank, row in enumerate(event.standings, 1)
    ]
    heading = ["", "Entrant", "Points", "Games", "Byes", "Forfeits", "Tie-break"]
    return [*paragraphs(texts, columns), *table([heading, *cells], columns)]


def _stage(event: TournamentSummary) -> str:
    return f"round {event.round} of {event.total_rounds}" if event.status == "playing" else safe(event.status)
