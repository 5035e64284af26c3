"""The standings, for people."""

from collections.abc import Callable, Iterable

from emerald_client.arena.intervals import percent, span
from emerald_client.arena.standings import BotStanding, Standings, gist
from emerald_client.render.text import flow, paragraphs, safe, table, width
from emerald_engine.model.vocabulary import SIDES, count

_PLACES = ("1st", "2nd", "3rd", "4th", "5th")
_MARGIN = 13
_FIGURES_WIDTH = 59


def standings_page(standings: Standings, columns: int) -> list[str]:
    columns = max(columns, 80)
    rows = [["#", "Bot", "Wins", "Games", "Rate", "Strength", "95% interval", "Forfeits"]]
    for bot in standings.best_first():
        figures = [_games(bot.wins), str(bot.games), percent(bot.wins, bot.games), f"{bot.strength:.0f}"]
        interval = f"{bot.low:.0f} to {bot.high:.0f}"
        rows.append([str(bot.rank), _name(bot.name, columns), *figures, interval, str(bot.forfeits)])
    played = f"{count(standings.games, 'game')} on {count(standings.deals, 'deal')}"
    heading = f"{played}, seed {safe(standings.seed)}, edition {safe(standings.edition)}"
    notes = [f"{safe(bot.name)} made {count(bot.faults, 'fault')}." for bot in standings.bots if bot.faults]
    notes += [safe(bot.llm.in_words(bot.name)) for bot in standings.bots if bot.llm]
    for one in standings.absent:
        fate = "handed in nothing." if one.status == "missing" else f"did not load: {gist(one.reason)}"
        notes.append(safe(f"{one.name} {fate}"))
    return [heading, "", *table(rows, columns), *[""] * bool(notes), *paragraphs(notes, columns)]


def statistics_page(standings: Standings, columns: int) -> list[str]:
    """How the bots won, and what the games show of the edition."""
    columns = max(columns, 80)
    bots, meetings = standings.bots, standings.head_to_head
    names = {bots.index(bot): _name(bot.name, columns) for bot in standings.best_first()}

    def grid(title: str, cell: Callable[[int, int], str]) -> list[str]:
        return _grid(title, names, cell, columns)

    wins = [["Bot", "Rate", "95% interval", "As Rest.", "As Loyal.", "By forfeit"]]
    wins += [[_name(bot.name, columns), *_wins(bot)] for bot in bots]
    lines = ["", *table(wins, columns)]
    lines += grid(
        "Ahead-behind", lambda bot, other: f"{meetings[bot][other].ahead}-{meetings[bot][other].behind}"
    )
    if any(bot.forfeits for bot in bots):
        lines += grid("Forfeited against", lambda bot, other: str(meetings[bot][other].forfeits))
    lines.append("")
    for title, items in _notes(standings).items():
        for at, line in enumerate(flow(items, columns - _MARGIN, ", ")):
            lines.append(("" if at else title).ljust(_MARGIN) + line)
    return lines


def _name(name: str, columns: int) -> str:
    # It is the end of a long SPEC that tells it from another.
    room = columns - _FIGURES_WIDTH
    return safe(name if len(name) <= room else f"…{name[1 - room :]}")


def _games(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")


def _wins(bot: BotStanding) -> list[str]:
    sides = (percent(bot.sides[side].wins, bot.sides[side].games) for side in SIDES)
    return [percent(bot.win_rate), span(bot.ci95), *sides, str(bot.wins_by_forfeit)]


def _grid(title: str, names: dict[int, str], cell: Callable[[int, int], str], columns: int) -> list[str]:
    """A row and a column for each bot, best first. What does not fit goes on below."""
    rows = [["#", title, *(f"#{place + 1}" for place in range(len(names)))]]
    for place, (bot, name) in enumerate(names.items(), 1):
        rows.append([str(place), name, *("" if other == bot else cell(bot, other) for other in names)])
    widths = [2 + max(map(width, column)) for column in zip(*rows, strict=True)]
    fit = max(1, (columns - sum(widths[:2])) // max(widths[2:]))
    parts = ([row[:2] + row[first : first + fit] for row in rows] for first in range(2, len(widths), fit))
    return [line for part in parts for line in ("", *table(part))]


def _notes(standings: Standings) -> dict[str, Iterable[str]]:
    games, mixed, rounds = standings.games, standings.mixed_games, standings.rounds
    royalty, counts = standings.royalty, standings.counts
    endings = sorted(standings.reasons.items(), key=lambda ending: -ending[1])
    return {
        "Sides": [
            *(f"{side.title()}s {percent(wins, mixed)}" for side, wins in standings.mixed_side_wins.items()),
            f"in {count(mixed, 'game')} with both",
        ],
        "Turn order": (
            f"{_PLACES[place]} {percent(wins, games)}" for place, wins in enumerate(standings.turn_order_wins)
        ),
        "Endings": (f"{reason} {percent(times, games)}" for reason, times in endings),
        "Rounds": [f"median {rounds.median:g}", f"from {rounds.min} to {rounds.max}"],
        "Claimed": [
            f"{counts.game_cards:.1f} game cards",
            f"{counts.cities:.1f} cities",
            f"{counts.permanent_effects:.1f} permanent effects a game",
        ],
        "Actions": [
            f"{counts.blocking_actions:.1f} blocking",
            f"{counts.marker_moves:.1f} marker moves",
            f"{counts.attempts_on_agents:.1f} attempts on agents a game",
        ],
        "Royalty": [f"{royalty.assassinated:.1f} assassinated and {royalty.hidden:.1f} hidden a game"],
        "Thinking": [
            *(f"{ms:.2f}" for ms in standings.thinking_ms[:-1]),
            f"{standings.thinking_ms[-1]:.2f} ms a decision",
            "in the order given",
        ],
    }
