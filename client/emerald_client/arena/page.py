"""index.html: one page that needs no other file, no script and no network."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from typing import Final

from emerald_client.arena.game import Played
from emerald_client.arena.intervals import percent
from emerald_client.arena.standings import BotStanding, Standings, gist
from emerald_client.render.text import safe

_HEAD: Final = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Standings</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2420; background: #fff; margin: 2rem auto;
  padding: 0 1rem; max-width: 84rem }
h1, h2 { color: #0b5d3f }
p { max-width: 46rem }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .6rem; text-align: right; vertical-align: top; border-bottom: 1px solid #dde3df }
.text { text-align: left; max-width: 36rem; overflow-wrap: break-word }
.range { display: block; position: relative; width: 14rem; height: 1.3rem }
.range i { position: absolute; top: .55rem; height: .25rem; background: #8cc4ab }
.range b { position: absolute; top: .3rem; width: 3px; height: .75rem; background: #0b5d3f }
.heat th, .heat td { padding: .15rem .1rem; min-width: 1.5rem; font-size: 12px; border: 1px solid #fff }
.heat td, .heat th:not(.text) { text-align: center }
.heat .text { white-space: nowrap; padding-right: .5rem }
td { print-color-adjust: exact }
</style>
"""


def results_page(standings: Standings, games: Sequence[Played], planned: int) -> str:
    """It leaves out the seed, which would tell an entrant the deals of a later run."""
    played = f"{standings.games:,} games" if standings.games >= planned else (
        f"<strong>Unfinished:</strong> {standings.games:,} of {planned:,} games"
    )  # fmt: skip
    parts = [
        _HEAD,
        "<h1>Standings</h1>",
        f"<p>{played} of A Study in Emerald ({_text(standings.edition)}), "
        f"at tables of {standings.table_size}.</p>",
        _standings(standings),
        "<p>Strength is fitted to all the games at once (Bradley-Terry). The average is 1500, and 400 points "
        "more means ten wins for each of the other's. Where two intervals overlap widely, these games do not "
        "show which entrant is better.</p>",
        "<h2>Head to head</h2>",
        "<p>The row's wins against the column, as a percentage of the wins of both in their games together. "
        "Green is above half, and orange below.</p>",
        _heat_map(standings, games),
        "<h2>Faults</h2>",
        _faults(standings, games),
    ]
    return "\n".join(parts) + "\n</html>\n"


def _standings(standings: Standings) -> str:
    least, most = min(bot.low for bot in standings.bots), max(bot.high for bot in standings.bots)

    def along(points: float) -> str:
        return f"{points / (most - least):.1%}"

    def cells(bot: BotStanding) -> list[str]:
        bar = f'<i style="left:{along(bot.low - least)};width:{along(bot.high - bot.low)}"></i>'
        mark = f'<b style="left:{along(bot.strength - least)}"></b>'
        figures = (
            f"{bot.strength:.0f}",
            f"{bot.low:.0f} to {bot.high:.0f}",
            f'<span class="range" aria-hidden="true">{bar}{mark}</span>',
            *(bot.games, f"{bot.wins:.1f}".removesuffix(".0"), percent(bot.wins, bot.games), bot.forfeits),
        )
        return [f"<td>{bot.rank}</td>", _words(bot.name), *(f"<td>{figure}</td>" for figure in figures)]

    rows = [cells(bot) for bot in standings.best_first()]
    for one in standings.absent:
        status = "Did not load" if one.status == "did-not-load" else "Handed in nothing"
        rows.append(["<td></td>", _words(one.name), f'<td class="text" colspan="7">{status}</td>'])
    titles = ("Strength", "95% interval", "", "Games", "Wins", "Rate", "Forfeits")
    return _table(
        ["<th>Rank</th>", _words("Entrant", "th"), *(f"<th>{title}</th>" for title in titles)], rows
    )


def _heat_map(standings: Standings, games: Iterable[Played]) -> str:
    wins = defaultdict[tuple[str, str], float](float)
    for fixture, game in games:
        for seat in game.ranking.winners:
            for other in fixture.entrants:
                wins[fixture.entrants[seat].name, other.name] += float(game.ranking.points(seat))
    names = [bot.name for bot in standings.best_first()]

    def cell(name: str, other: str) -> str:
        won, lost = wins[name, other], wins[other, name]
        if name == other or not won + lost:
            return '<td style="background:#eee"></td>' if name == other else "<td></td>"
        share = won / (won + lost)
        colour = f"hsl({160 if share > 0.5 else 28} 65% {97 - 76 * abs(share - 0.5):.0f}%)"
        title = f"{_text(name)} {won:.4g}, {_text(other)} {lost:.4g}"
        return f'<td style="background:{colour}" title="{title}">{100 * share:.0f}</td>'

    head = ["<th></th>", *(f'<th title="{_text(name)}">{at}</th>' for at, name in enumerate(names, 1))]
    rows = [
        [f'<th class="text">{at}. <bdi>{_text(name)}</bdi></th>', *(cell(name, other) for other in names)]
        for at, name in enumerate(names, 1)
    ]
    return _table(head, rows, "heat")


def _faults(standings: Standings, games: Iterable[Played]) -> str:
    times, first = Counter[tuple[str, str]](), dict[tuple[str, str], tuple[int, str]]()
    for fixture, game in games:
        for fault in game.faults:
            key = fixture.entrants[fault.seat].name, fault.kind
            times[key] += 1
            first.setdefault(key, (fixture.number + 1, fault.detail))
    rows = [
        [_words(one.name), _words(one.status), "<td></td>", "<td></td>", _words(gist(one.reason))]
        for one in standings.absent
        if one.status == "did-not-load"
    ]
    for (name, kind), (number, detail) in sorted(first.items()):
        figures = (f"<td>{times[name, kind]}</td>", f"<td>{number}</td>")
        rows.append([_words(name), _words(kind), *figures, _words(f"It {gist(detail)}")])
    head = [_words("Entrant", "th"), _words("Fault", "th"), "<th>Times</th>", "<th>First in game</th>"]
    return _table([*head, _words("What happened", "th")], rows) if rows else "<p>There were none.</p>"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    body = "\n".join(f"<tr>{''.join(row)}</tr>" for row in (head, *rows))
    return f'<div class="wide"><table class="{kind}">\n{body}\n</table></div>'


def _words(text: str, tag: str = "td") -> str:
    return f'<{tag} class="text"><bdi>{_text(text)}</bdi></{tag}>'


def _text(text: str) -> str:
    return escape(safe(text))
