"""Leaderboards and tournaments."""

from collections.abc import Sequence

from emerald_client.render.text import paint, paragraphs, safe, table
from emerald_engine.words.language import N_, _, commas, ngettext
from emerald_engine.words.times import span
from emerald_protocol.competition import LeaderboardRow, StandingsRow, Tournament, TournamentSummary

_FIGURES = {
    "points": N_("Points"),
    "games": N_("Games"),
    "byes": N_("Byes"),
    "walkovers": N_("Walkovers"),
    "forfeits": N_("Forfeits"),
    "losses_on_time": N_("Lost on time"),
    "tie_break": N_("Tie-break"),
}
_FORMATS = {"round-robin": N_("Round-robin"), "swiss": N_("Swiss")}
_STAGES = {"open": N_("open"), "playing": N_("playing"), "finished": N_("finished")}
_SHOWN_IF_ANY = ("walkovers", "losses_on_time")


def leaderboard_table(rows: Sequence[LeaderboardRow], columns: int) -> list[str]:
    cells = [
        [
            str(rank),
            safe(row.account),
            _("built-in bot") if row.built_in else _("bot") if row.kind == "bot" else _("person"),
            f"{row.rating:.1f}{'?' * row.provisional}",
            str(row.games),
            str(row.wins),
        ]
        for rank, row in enumerate(rows, 1)
    ]
    lines = table([["", _("Player"), _("Kind"), _("Rating"), _("Games"), _("Wins")], *cells], columns)
    if any(row.provisional for row in rows):
        lines += paragraphs(
            [_("? marks a provisional rating. Rated games against built-in bots settle it.")], columns
        )
    return lines


def tournaments_table(found: Sequence[TournamentSummary], columns: int) -> list[str]:
    cells = [
        [safe(one.id), safe(one.name), _format(one).lower(), str(one.entrants), _stage(one)] for one in found
    ]
    return table(
        [[_("Tournament"), _("Name"), _("Format"), _("Entrants"), _("State")], *cells],
        columns,
        whole=(_("Tournament"),),
    )


def tournament_page(event: Tournament, columns: int) -> list[str]:
    terms = [
        _format(event),
        _("tables of {players}").format(players=event.players),
        _("{time} a move").format(time=span(event.turn_seconds)),
        safe(event.edition),
        _("rated") if event.rated else _("unrated"),
        *[_("private")] * event.private,
    ]
    texts = [
        _("{title} ({id}), by {name}: {stage}.").format(
            title=paint(safe(event.name), "bold"),
            id=safe(event.id),
            name=safe(event.organiser),
            stage=_stage(event),
        ),
        _("{terms}.").format(terms=commas(terms)),
    ]
    if event.status == "open":
        names = commas(map(_entrant, event.standings))
        entered = ngettext("{count} entrant: {names}.", "{count} entrants: {names}.", event.entrants)
        texts.append(
            entered.format(count=event.entrants, names=names) if names else _("Nobody has entered yet.")
        )
        link = [_("Entrants need this link: {link}").format(link=safe(event.url))] if event.invite else []
        return [*paragraphs(texts, columns), *link]
    figures = [
        field
        for field in _FIGURES
        if field not in _SHOWN_IF_ANY or any(getattr(row, field) for row in event.standings)
    ]
    cells = [
        [
            str(rank),
            _entrant(row) + _(" (left)") * row.left,
            *(f"{round(getattr(row, field), 2):g}" for field in figures),
        ]
        for rank, row in enumerate(event.standings, 1)
    ]
    heading = ["", _("Entrant"), *(_(_FIGURES[field]) for field in figures)]
    return [*paragraphs(texts, columns), *table([heading, *cells], columns, whole=(_("Entrant"),))]


def standings_rows(event: Tournament) -> list[list[object]]:
    """For a spreadsheet, with a heading."""
    fields = ["entrant", "bot", *_FIGURES, "left"]
    rows = [[rank, *(getattr(row, field) for field in fields)] for rank, row in enumerate(event.standings, 1)]
    return [["rank", *fields], *rows]


def _stage(event: TournamentSummary) -> str:
    if event.stopped:
        return _("stopped in round {round} of {last}").format(
            round=max(event.round, 1), last=event.total_rounds
        )
    if event.status == "playing" and event.total_rounds:
        return _("round {round} of {last}").format(round=event.round, last=event.total_rounds)
    return safe(_(_STAGES.get(event.status, event.status)))


def _format(event: TournamentSummary) -> str:
    return safe(_(_FORMATS.get(event.format, event.format)))


def _entrant(row: StandingsRow) -> str:
    return safe(f"{row.entrant} ({row.bot})" if row.bot else row.entrant)
