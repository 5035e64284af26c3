"""The standings, for people."""

from collections.abc import Iterable

from emerald_client.arena.standings import BotStanding, Standings
from emerald_client.render.text import flow, safe, table
from emerald_engine.vocabulary import SIDES, count

_PLACES = ("1st", "2nd", "3rd", "4th", "5th")
_MARGIN = 13
_FIGURES_WIDTH = 59


def percent(part: float, whole: float = 1) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def span(ci95: tuple[float, float]) -> str:
    return f"{100 * ci95[0]:.1f}-{percent(ci95[1])}"


def standings_page(standings: Standings, columns: int) -> list[str]:
    columns = max(columns, 80)
    games, mixed, rounds, royalty = (
        standings.games,
        standings.mixed_games,
        standings.rounds,
        standings.royalty,
    )
    heading = ["Bot", "Wins", "Rate", "95% interval", "As Rest.", "As Loyal.", "Faults"]
    endings = sorted(standings.reasons.items(), key=lambda ending: -ending[1])
    notes: dict[str, Iterable[str]] = {
        "Sides": [
            *(f"{side.title()}s {percent(wins, mixed)}" for side, wins in standings.mixed_side_wins.items()),
            f"in {count(mixed, 'game')} with both",
        ],
        "Turn order": (
            f"{_PLACES[place]} {percent(wins, games)}" for place, wins in enumerate(standings.turn_order_wins)
        ),
        "Endings": (f"{reason} {percent(times, games)}" for reason, times in endings),
        "Rounds": [f"median {rounds.median:g}", f"from {rounds.min} to {rounds.max}"],
        "Royalty": [f"{royalty.assassinated:.1f} assassinated and {royalty.hidden:.1f} hidden a game"],
        "Thinking": [f"{', '.join(f'{ms:.2f}' for ms in standings.thinking_ms)} ms a decision, by bot"],
    }
    return [
        f"{count(games, 'game')} on {count(standings.deals, 'deal')}, seed {safe(standings.seed)}",
        "",
        *table([heading, *(_row(bot, columns) for bot in standings.bots)], columns),
        "",
        *(
            ("" if at else title).ljust(_MARGIN) + line
            for title, items in notes.items()
            for at, line in enumerate(flow(items, columns - _MARGIN, ", "))
        ),
    ]


def _row(bot: BotStanding, columns: int) -> list[str]:
    # It is the end of a long SPEC that tells it from another.
    room = columns - _FIGURES_WIDTH
    spec = bot.spec if len(bot.spec) <= room else f"…{bot.spec[1 - room :]}"
    sides = (percent(bot.sides[side].wins, bot.sides[side].games) for side in SIDES)
    wins = f"{bot.wins:.1f}".removesuffix(".0")
    return [safe(spec), wins, percent(bot.win_rate), span(bot.ci95), *sides, str(bot.faults)]
