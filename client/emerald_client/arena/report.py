"""The standings, for people."""

from collections.abc import Callable, Iterable

from emerald_client.arena.intervals import percent, span
from emerald_client.arena.standings import BotStanding, Standings
from emerald_client.render.text import flow, safe, table, width
from emerald_engine.model.vocabulary import SIDES, count

_PLACES = ("1st", "2nd", "3rd", "4th", "5th")
_MARGIN = 13
_FIGURES_WIDTH = 59


def standings_page(standings: Standings, columns: int) -> list[str]:
    columns = max(columns, 80)
    bots, meetings = standings.bots, standings.head_to_head
    best_first = sorted(range(len(bots)), key=lambda bot: -bots[bot].rating)
    names = [_name(spec, columns - _FIGURES_WIDTH) for spec in _numbered([bot.spec for bot in bots])]

    def grid(title: str, cell: Callable[[int, int], str]) -> list[str]:
        return _grid(title, {bot: names[bot] for bot in best_first}, cell, columns)

    wins = [["Bot", "Wins", "Rate", "95% interval", "As Rest.", "As Loyal.", "Faults"]]
    wins += [[name, *_wins(bot)] for name, bot in zip(names, bots, strict=True)]
    ratings = [["#", "Bot", "Rating", "Games", "Won in play", "Won by forfeit", "Forfeited"]]
    ratings += [[str(place), names[bot], *_rating(bots[bot])] for place, bot in enumerate(best_first, 1)]
    played = f"{count(standings.games, 'game')} on {count(standings.deals, 'deal')}"
    lines = [
        f"{played}, seed {safe(standings.seed)}",
        "",
        *table(wins, columns),
        "",
        *table(ratings, columns),
    ]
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


def _numbered(specs: list[str]) -> list[str]:
    """A bot that is named twice is "random", then "random (2)", as in a tournament."""
    repeats = (specs[:at].count(spec) for at, spec in enumerate(specs))
    return [f"{spec} ({more + 1})" if more else spec for spec, more in zip(specs, repeats, strict=True)]


def _name(spec: str, room: int) -> str:
    # It is the end of a long SPEC that tells it from another.
    return safe(spec if len(spec) <= room else f"…{spec[1 - room :]}")


def _games(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")


def _wins(bot: BotStanding) -> list[str]:
    sides = (percent(bot.sides[side].wins, bot.sides[side].games) for side in SIDES)
    return [_games(bot.wins), percent(bot.win_rate), span(bot.ci95), *sides, str(bot.faults)]


def _rating(bot: BotStanding) -> list[str]:
    games = (bot.games, bot.wins - bot.wins_by_forfeit, bot.wins_by_forfeit, bot.forfeits)
    return [f"{bot.rating:.1f}", *map(_games, games)]


def _grid(title: str, names: dict[int, str], cell: Callable[[int, int], str], columns: int) -> list[str]:
    """A row and a column for each bot, numbered as in the ratings. What does not fit goes on below."""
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
        "Edition": [safe(standings.edition)],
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
            "in the order of the first table",
        ],
    }
