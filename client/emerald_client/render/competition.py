"""Leaderboards and tournaments."""

from collections.abc import Sequence

from emerald_client.render.text import paint, paragraphs, safe, table
from emerald_engine.model.vocabulary import count
from emerald_engine.words.times import span
from emerald_protocol.competition import LeaderboardRow, StandingsRow, Tournament, TournamentSummary

_FIGURES = {
    "points": "Points",
    "games": "Games",
    "byes": "Byes",
    "walkovers": "Walkovers",
    "forfeits": "Forfeits",
    "losses_on_time": "Lost on time",
    "tie_break": "Tie-break",
}
_SHOWN_IF_ANY = ("walkovers", "losses_on_time")


def leaderboard_table(rows: Sequence[LeaderboardRow], columns: int) -> list[str]:
    cells = [
        [
            str(rank),
            safe(row.account),
            "built-in bot" if row.built_in else row.kind,
            f"{row.rating:.1f}{'?' * row.provisional}",
            str(row.games),
            str(row.wins),
        ]
        for rank, row in enumerate(rows, 1)
    ]
    lines = table([["", "Player", "Kind", "Rating", "Games", "Wins"], *cells], columns)
    if any(row.provisional for row in rows):
        lines += paragraphs(
            ["? marks a provisional rating. Rated games against built-in bots settle it."], columns
        )
    return lines


def tournaments_table(found: Sequence[TournamentSummary], columns: int) -> list[str]:
    cells = [[safe(one.id), safe(one.name), one.format, str(one.entrants), _stage(one)] for one in found]
    return table(
        [["Tournament", "Name", "Format", "Entrants", "State"], *cells], columns, whole=("Tournament",)
    )


def tournament_page(event: Tournament, columns: int) -> list[str]:
    texts = [
        f"{paint(safe(event.name), 'bold')} ({safe(event.id)}), by {safe(event.organiser)}: {_stage(event)}.",
        f"{event.format.capitalize()}, tables of {event.players}, {span(event.turn_seconds)} a move, "
        f"{safe(event.edition)}, {'rated' if event.rated else 'unrated'}{', private' * event.private}.",
    ]
    if event.status == "open":
        names = ", ".join(_entrant(row) for row in event.standings)
        texts.append(f"{count(event.entrants, 'entrant')}: {names}." if names else "Nobody has entered yet.")
        link = [f"Entrants need this link: {safe(event.url)}"] if event.invite else []
        return [*paragraphs(texts, columns), *link]
    figures = [
        field
        for field in _FIGURES
        if field not in _SHOWN_IF_ANY or any(getattr(row, field) for row in event.standings)
    ]
    cells = [
        [
            str(rank),
            _entrant(row) + " (left)" * row.left,
            *(f"{round(getattr(row, field), 2):g}" for field in figures),
        ]
        for rank, row in enumerate(event.standings, 1)
    ]
    heading = ["", "Entrant", *(_FIGURES[field] for field in figures)]
    return [*paragraphs(texts, columns), *table([heading, *cells], columns, whole=("Entrant",))]


def standings_rows(event: Tournament) -> list[list[object]]:
    """For a spreadsheet, with a heading."""
    fields = ["entrant", "bot", *_FIGURES, "left"]
    rows = [[rank, *(getattr(row, field) for field in fields)] for rank, row in enumerate(event.standings, 1)]
    return [["rank", *fields], *rows]


def _stage(event: TournamentSummary) -> str:
    if event.stopped:
        return f"stopped in round {max(event.round, 1)} of {event.total_rounds}"
    if event.status == "playing" and event.total_rounds:
        return f"round {event.round} of {event.total_rounds}"
    return safe(event.status)


def _entrant(row: StandingsRow) -> str:
    return safe(f"{row.entrant} ({row.bot})" if row.bot else row.entrant)
