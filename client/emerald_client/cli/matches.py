"""What `emerald arena` and `emerald compare` share."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import convert, json, to_builtins

from emerald_client.arena.entrants import Absentee, Entrant, fingerprint
from emerald_client.arena.game import Played, play_game, why_unloadable
from emerald_client.arena.jobs import Jobs, in_processes, in_this_process, jobs_for
from emerald_client.arena.onlooker import Onlooker
from emerald_client.arena.plan import Conditions, Fixture
from emerald_client.arena.results import Results
from emerald_client.arena.roster import Roster, read_roster
from emerald_client.arena.submissions import read_submissions
from emerald_client.cli.edition_choice import chosen_edition
from emerald_client.cli.running_bots import tell
from emerald_client.failures import usage
from emerald_client.parsing.typed_json import read_object
from emerald_engine.game import Game, new_seed
from emerald_engine.model.setup import Setup
from emerald_engine.model.vocabulary import DEFAULT_MAX_ROUNDS


def conditions_of(
    players: int,
    seed: str | None,
    edition: str | None,
    setup: str | None,
    max_rounds: int | None,
    **rest: Any,
) -> Conditions:
    box, fixed = chosen_edition(edition), read_object(setup, "--setup") if setup else None
    rounds = DEFAULT_MAX_ROUNDS if max_rounds is None else max_rounds
    # Dealt first, for the engine's own account of an option that it refuses.
    Game.new(players, f"{seed}/1000000", edition=box, setup=fixed, max_rounds=rounds)
    return Conditions(edition=box, setup=convert(fixed, Setup | None), max_rounds=rounds, **rest)


class Run(ExitStack):
    """One run of a match: where its games are played, and where they are kept."""

    jobs: Jobs
    results: Results | None = None
    _keeper: Results | Onlooker

    def handed_in(
        self, folder: Path | None, roster: Path | None, outputs: list[Path], note: Callable[[str], None]
    ) -> tuple[list[Entrant], list[Absentee], Roster]:
        if not folder:
            if roster:
                raise usage("--roster goes with a folder of submissions.")
            return [], [], Roster()
        staging = self.enter_context(TemporaryDirectory(prefix="emerald-", ignore_cleanup_errors=True))
        entrants, absent = read_submissions(folder, Path(staging), [*outputs, roster or folder], note)
        if not (names := [one.name for one in entrants] + [one.name for one in absent]):
            raise usage(f"{folder} has no submissions. Each is a subfolder, a .zip or a .py file in it.")
        if not roster:
            return entrants, absent, Roster()
        class_list = read_roster(roster, names)
        for name in (name for name in names if name not in class_list.cells):
            note(f"{name} is not on the roster, but is entered.")
        return entrants, absent, class_list

    def keep_in(self, out: Path | None, records: Path | None) -> None:
        if out and records:
            raise usage("--out keeps the records too. Leave out --records.")
        if out:
            self.results = self.enter_context(closing(Results(out)))
        self._keeper = self.results or Onlooker(records, tell)

    def seed_for(self, seed: str | None, conditions: Conditions, table_size: int, trust: bool) -> str:
        """With --out, that of the earlier runs, whose other conditions must be the same too."""
        if seed is None:
            seed = (self.results and self.results.store.setting("--seed")) or new_seed()[:16]
        if self.results:
            limits, walls = conditions.limits, conditions.walls
            settings = {
                "--seed": seed,
                "--table-size": table_size,
                "--edition": fingerprint([json.encode(conditions.edition)]),
                "--setup": fingerprint([json.encode(conditions.setup)]),
                "--max-rounds": conditions.max_rounds,
                "--timeout": limits.decision,
                "--start-timeout": limits.start,
                "--game-timeout": str(limits.game),
                "--trust": trust,
                "--memory, --disk or --processes": walls and to_builtins(walls.limits),
            }
            self.results.store.agree(settings)
        return seed

    def play_on(self, conditions: Conditions, jobs: int | None, games: int, scheduler: str | None) -> None:
        place: AbstractContextManager[Jobs]
        if scheduler:
            from emerald_client.arena.cluster import on_cluster

            place = on_cluster(conditions, scheduler, tell)
        else:
            jobs = jobs_for(jobs, games)
            place = in_processes(conditions, jobs) if jobs > 1 else in_this_process(conditions)
        self.jobs = self.enter_context(place)

    def unloadable(self, entrants: Iterable[Entrant], table_size: int) -> list[Absentee]:
        """Start each bot once. Raises `UnusableBot` for one that is no submission."""
        trials = [
            Fixture(0, f"trial/{at}", tuple(range(table_size)), (one,)) for at, one in enumerate(entrants)
        ]
        reasons = dict(self.jobs.map(why_unloadable, trials))
        return [
            Absentee(one.entrants[0].name, "did-not-load", why) for one in trials if (why := reasons[one])
        ]

    def resumed_first(self, fixtures: Iterable[Fixture], note: Callable[[str], None]) -> Iterable[Fixture]:
        """So that the results of an interrupted run hold every game that has been played."""
        if not (self.results and (kept := self.results.store.keys())):
            return fixtures
        ordered = sorted(fixtures, key=lambda fixture: fixture.key not in kept)
        done = sum(fixture.key in kept for fixture in ordered)
        note(f"{done} of {len(ordered)} games were played before, and are kept.")
        return ordered

    def play(self, fixtures: Iterable[Fixture]) -> Iterator[Played]:
        """The games as they end. One that an earlier run played is not played again."""
        for fixture, outcome in self.jobs.map(play_game, fixtures, self._keeper.earlier):
            self._keeper.add(fixture, outcome)
            yield fixture, outcome.game
