"""The folder that --out names: standings, every game, records, logs and a page."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Final

from msgspec import json

from emerald_client.arena.entrants import told_apart
from emerald_client.arena.game import Outcome, Played
from emerald_client.arena.page import results_page
from emerald_client.arena.plan import Fixture
from emerald_client.arena.roster import Roster
from emerald_client.arena.standings import Standings, gist
from emerald_client.arena.store import Store
from emerald_client.failures import usage
from emerald_client.render.text import safe

_STORE: Final = "contest.db"
_WRITTEN: Final = ("standings.csv", "games.csv", "index.html", "llm.json", "logs", "records", "transcripts")
_STANDINGS: Final = "entrant status rank games wins forfeits strength low high reason"
_GAMES: Final = "game seat entrant side score win forfeit faults seconds ending rounds deal record"
# What a spreadsheet would run as a formula.
_FORMULA: Final = re.compile(r"(?![-+]?[\d.,]+%?$)\s*[-+=@]")
# Names that a spreadsheet would change: 007, 1e5, 3-4, and numbers that are too long for it.
_NUMBER_LIKE: Final = re.compile(r"(0\d+|\d{12,}|\d+([-/.,:e]\d+)+|true|false)$", re.IGNORECASE)


class Results:
    """Every file can be made again from the store, so those that are out of date are deleted."""

    def __init__(self, folder: Path) -> None:
        if not (folder / _STORE).exists() and (taken := [one for one in _WRITTEN if (folder / one).exists()]):
            raise usage(f"{folder} already has its own {taken[0]}. Give --out a new folder.")
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.store = Store(folder / _STORE)
        self._current: set[str] = set()

    def close(self) -> None:
        self.store.close()

    def earlier(self, fixture: Fixture) -> Outcome | None:
        return self.store.outcome(fixture.key)

    def add(self, fixture: Fixture, outcome: Outcome) -> None:
        self.store.keep(fixture.key, outcome)
        for path, content in {"records/{game}.json": outcome.record, **outcome.files}.items():
            self._write(path.replace("{game}", _game_name(fixture)), content)

    def finish(self, standings: Standings, games: Sequence[Played], planned: int, roster: Roster) -> None:
        self._write("standings.csv", _as_csv(_standings_rows(standings, roster)))
        self._write("games.csv", _as_csv(_game_rows(games)))
        self._write("index.html", results_page(standings, games, planned).encode())
        if models := {bot.name: bot.llm for bot in standings.bots if bot.llm}:
            self._write("llm.json", json.format(json.encode(models)) + b"\n")
        absent = [one for one in standings.absent if one.status == "did-not-load"]
        names = [one.name for one in standings.bots] + [one.name for one in absent]
        paths = [f"logs/{name}.txt" for name in told_apart(_file_name(name, 200) for name in names)]
        for number, path in enumerate(paths[: len(standings.bots)]):
            self._write(path, _as_text(self._log(names[number], number, games)))
        for one, path in zip(absent, paths[len(standings.bots) :], strict=True):
            self._write(path, _as_text([f"{one.name} did not load.", one.reason]))
        for path in self.store.files() - self._current:
            if (self.folder / path).resolve().is_relative_to(self.folder.resolve()):
                (self.folder / path).unlink(missing_ok=True)

    def _write(self, name: str, content: bytes) -> None:
        path = self.folder / name
        self._current.add(name)
        self.store.note_file(name)
        if not (path.exists() and path.read_bytes() == content):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)

    def _log(self, name: str, entrant: int, games: Sequence[Played]) -> Iterator[str]:
        yield f"The games of {name}, with its faults and the end of what it printed in each."
        for fixture, game in games:
            if entrant not in fixture.seating:
                continue
            seat, record = fixture.seating.index(entrant), f"records/{_game_name(fixture)}.json"
            rivals = ", ".join(one.name for at, one in enumerate(fixture.entrants) if at != seat)
            fate = (
                "forfeited"
                if seat in game.ranking.forfeits
                else "won"
                if game.ranking.points(seat)
                else "lost"
            )
            yield f"\nGame {fixture.number + 1}, in seat {seat} against {rivals}: {fate}. {record}"
            for fault in game.faults:
                if fault.seat == seat:
                    yield f"Fault ({fault.kind}) after {fault.at} moves: {name} {fault.detail}"
            if (outcome := self.store.outcome(fixture.key)) and outcome.logs[seat]:
                yield f"It printed:\n{outcome.logs[seat].rstrip()}"


def _standings_rows(standings: Standings, roster: Roster) -> Iterator[Sequence[object]]:
    own, blank = _STANDINGS.split(), [""] * len(roster.columns)
    yield [*own, *(f"{title} (roster)" if title.lower() in own else title for title in roster.columns)]
    for bot in standings.best_first():
        figures = (bot.rank, bot.games, bot.wins, bot.forfeits, bot.strength, bot.low, bot.high)
        yield [_name_cell(bot.name), "played", *figures, "", *roster.cells.get(bot.name, blank)]
    for one in standings.absent:
        figures_of_none = ("", 0, 0, 0, "", "", "")
        cells = roster.cells.get(one.name, blank)
        yield [_name_cell(one.name), one.status, *figures_of_none, gist(one.reason), *cells]


def _game_rows(games: Iterable[Played]) -> Iterator[Sequence[object]]:
    yield _GAMES.split()
    deals: dict[str, int] = {}
    for fixture, game in games:
        deal = deals.setdefault(fixture.deal, len(deals) + 1)
        for seat, entrant in enumerate(fixture.entrants):
            yield [
                fixture.number + 1,
                seat,
                _name_cell(entrant.name),
                game.sides[seat],
                game.scores[seat],
                f"{float(game.ranking.points(seat)):.4g}",
                int(seat in game.ranking.forfeits),
                sum(fault.seat == seat for fault in game.faults),
                round(game.seconds[seat], 2),
                game.reason,
                game.rounds,
                deal,
                f"records/{_game_name(fixture)}.json",
            ]


def _name_cell(name: str) -> str:
    return f"'{name}" if _NUMBER_LIKE.match(name) or name.startswith(("+", "-")) else name


def _as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    text = io.StringIO()
    cells = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in map(safe, row)] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


def _as_text(parts: Iterable[str]) -> bytes:
    """With no codes that would act on the terminal that shows it."""
    return "".join(f"{safe(line)}\n" for part in parts for line in part.splitlines()).encode()


def _game_name(fixture: Fixture) -> str:
    return "_vs_".join(_file_name(one.name, 36) for one in fixture.entrants) + f"_{fixture.key[:12]}"


def _file_name(name: str, most_bytes: int) -> str:
    """One that Windows takes too."""
    allowed = re.sub(r'[/\\:*?"<>|]|^\.', "_", safe(name)).encode()[:most_bytes].decode(errors="ignore")
    return f"{allowed}_" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", allowed) else allowed
