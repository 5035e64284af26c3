"""The command that plays bots against each other offline."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from msgspec import to_builtins

from emerald_client.bot_runner.drivers import START_SECONDS, TimeLimits
from emerald_client.cli.asking import warn
from emerald_client.cli.options import EditionName, Json, MaxRounds, Seed, SetupFile, duration, seats
from emerald_client.cli.running_bots import (
    SPEC_HELP,
    JobCount,
    Out,
    Scheduler,
    StartTimeout,
    Timeout,
    running_bots,
)
from emerald_client.failures import Exit, Failure, usage
from emerald_client.output import columns, report, show
from emerald_client.render.text import safe

Item = TypeVar("Item")


def _limit(help: str, metavar: str = "MB") -> Any:
    return typer.Option(min=1, max=1_000_000, metavar=metavar, help=f"In the sandbox, {help}.")


def arena(
    specs: Annotated[
        list[str],
        typer.Argument(metavar="[FOLDER] SPEC...", help=f"A folder of submissions, or bots: {SPEC_HELP}"),
    ],
    table_size: Annotated[int | None, seats("Bots in each game. Default: all, or 2 with a folder.")] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=1_000_000, metavar="N", help="How many games. Default: at least 120."),
    ] = None,
    seed: Seed = None,
    jobs: JobCount = None,
    out: Out = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep only each game's record here.")
    ] = None,
    statistics: Annotated[
        bool, typer.Option("--statistics", help="Also print head-to-head results and the edition's figures.")
    ] = False,
    edition: EditionName = None,
    setup: SetupFile = None,
    max_rounds: MaxRounds = None,
    timeout: Timeout = 10,
    start_timeout: StartTimeout = START_SECONDS,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A class list in CSV, to merge into the standings.")
    ] = None,
    trust: Annotated[
        bool, typer.Option("--trust", help="Use no sandbox, and trust every bot to keep no notes of a deal.")
    ] = False,
    game_timeout: Annotated[
        float, duration("A submission's thinking time for a whole game.", 0.01, 86_400)
    ] = 120,
    memory: Annotated[int, _limit("a submission's memory")] = 1024,
    disk: Annotated[int, _limit("what a submission may write")] = 100,
    processes: Annotated[int, _limit("a submission's processes and threads", "N")] = 64,
    expose: Annotated[
        list[Path] | None,
        typer.Option(exists=True, file_okay=False, metavar="DIR", help="Let the sandbox read this folder."),
    ] = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play bots against each other offline, and rank them.

    In a FOLDER, each subfolder, .zip or .py file is an entrant, and runs in a sandbox.
    The same seed gives the same results. Ctrl-C stops the match and prints the results so far.
    """
    # These import SciPy, for which 'emerald --help' should not wait.
    from emerald_client.arena.entrants import entrants_of
    from emerald_client.arena.plan import Plan, schedule_of
    from emerald_client.arena.report import standings_page, statistics_page
    from emerald_client.arena.standings import gist, standings_of
    from emerald_client.bot_runner.sandbox import Limits, Walls, require_sandbox
    from emerald_client.cli.matches import Run, conditions_of

    def note(text: str) -> None:
        warn(text, as_json)

    folder, specs = _folder_among(specs)
    size = table_size or (2 if folder else len(specs))
    private = [str(path.resolve()) for path in (folder, out, records) if path]
    walls = Walls(
        Limits(memory, disk, processes), tuple(str(one.resolve()) for one in expose or ()), (*private,)
    )
    with running_bots(), Run() as run:
        if folder and not (trust or scheduler):
            require_sandbox(walls)
        if folder and seed is not None:
            note("An entrant who guesses the --seed knows every deal. For grades, leave it out.")
        entrants, absent, class_list = run.handed_in(
            folder, roster, [one for one in (out, records) if one], note
        )
        taken = [one.name for one in entrants] + [one.name for one in absent]
        entrants += entrants_of(specs, taken, aliases=not (folder or out))
        if not folder:
            schedule_of(entrants, size)  # Refuses too few bots, or too many.
        conditions = conditions_of(
            size,
            seed,
            edition,
            setup,
            max_rounds,
            limits=TimeLimits(timeout, start_timeout, game_timeout if folder else math.inf),
            walls=walls if folder and not trust else None,
            reuse_processes=not trust,
            keep_logs=bool(out),
            keep_records=bool(out or records),
        )
        run.keep_in(out, records)
        seed = run.seed_for(seed, conditions, size, trust)
        run.play_on(conditions, jobs, games or sys.maxsize, scheduler)
        absent = sorted([*absent, *run.unloadable(entrants, size)], key=lambda one: one.name.casefold())
        entrants = [one for one in entrants if all(one.name != other.name for other in absent)]
        if len(entrants) < size:
            reasons = [safe(f"{one.name}: {gist(one.reason)}") for one in absent]
            raise usage(
                f"A table needs {size} entrants, and {len(entrants)} can play.",
                lines=reasons,
                absent=to_builtins(absent),
            )
        schedule = schedule_of(entrants, size)
        if games and len(entrants) > size and games % (whole := schedule.round_robin_games):
            note(f"The bots will not all meet equally often. For that, make --games a multiple of {whole}.")
        plan = Plan(
            entrants=entrants, schedule=schedule, games=games or schedule.usual_games, seed=seed, trust=trust
        )
        ending = run.play(run.resumed_first(plan.fixtures(), note))
        played = sorted(_until_interrupted(ending, plan.games), key=lambda game: game[0].number)
        standings = standings_of(
            entrants, played, seed, conditions.edition.id, [*absent, *class_list.missing]
        )
        if run.results:
            run.results.finish(standings, played, plan.games, class_list)
    page = standings_page(standings, columns()) + (
        statistics_page(standings, columns()) if statistics else []
    )
    if standings.games < plan.games:
        if not as_json:
            show(page)
        detail = f"Interrupted after {standings.games} of {plan.games} games."
        resume = " The same command resumes." if out else ""
        raise Failure(detail + resume, "interrupted", Exit.INTERRUPTED, **to_builtins(standings))
    report(as_json, standings, page)
    if out:
        note(f"Open {out / 'index.html'} for the results.")


def _folder_among(words: list[str]) -> tuple[Path | None, list[str]]:
    """The folder, and the SPECs. A folder that has a built-in bot's name must be given as a path."""
    from emerald_engine.bots import BUILT_IN

    folders = [word for word in words if word.lower() not in BUILT_IN and os.path.isdir(word)]  # noqa: PTH112
    if len(folders) > 1:
        raise usage("Give one folder, with all of the submissions in it.")
    if not folders and len(words) == 1 and words[0].lower() not in BUILT_IN and ":" not in words[0]:
        raise usage(f"There is no folder {words[0]}. Give a folder of submissions, or two or more bots.")
    return Path(folders[0]) if folders else None, [word for word in words if word not in folders]


def _until_interrupted(games: Iterator[Item], planned: int) -> list[Item]:
    """Shows progress. After Ctrl-C, the games played so far."""
    played = []
    bar = typer.progressbar(length=planned, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty())
    with suppress(KeyboardInterrupt), bar:
        for game in games:
            played.append(game)
            bar.update(1)
    if not played:
        raise KeyboardInterrupt
    return played
