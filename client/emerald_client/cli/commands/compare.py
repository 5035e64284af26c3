"""The command that tells whether one bot is better than another."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import to_builtins

from emerald_client.arena.intervals import percent, span
from emerald_client.bot_runner.drivers import START_SECONDS, TimeLimits
from emerald_client.cli.options import EditionName, Json, MaxRounds, Seed, SetupFile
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
from emerald_client.render.text import paragraphs, safe

if TYPE_CHECKING:
    from emerald_client.arena.comparison import Report


def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help=SPEC_HELP)],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to measure it by.")],
    against: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Both play this bot, on the same deals.")
    ] = None,
    margin: Annotated[
        float, typer.Option(metavar="RATE", help="The least gain in win rate that matters.")
    ] = 0.05,
    games: Annotated[
        int, typer.Option(min=4, max=1_000_000, metavar="N", help="Give up after so many games.")
    ] = 20_000,
    seed: Seed = None,
    jobs: JobCount = None,
    out: Out = None,
    edition: EditionName = None,
    setup: SetupFile = None,
    max_rounds: MaxRounds = None,
    timeout: Timeout = 10,
    start_timeout: StartTimeout = START_SECONDS,
    trust: Annotated[
        bool, typer.Option("--trust", help="Trust the bots to keep no notes, and swap seats on each deal.")
    ] = False,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play until it is clear whether one bot is better than another.

    The verdict is better, worse or no difference. Equal bots are called different under 5% of the time.
    """
    from emerald_client.arena.comparison import Comparison
    from emerald_client.arena.entrants import entrants_of
    from emerald_client.cli.matches import Run, conditions_of

    if not 0.001 <= margin <= 0.4:
        raise usage("Give --margin a number from 0.001 to 0.4. Five points of win rate is 0.05.")
    with running_bots(), Run() as run:
        entrants = entrants_of([new, old, against] if against else [new, old], aliases=not out)
        conditions = conditions_of(
            2,
            seed,
            edition,
            setup,
            max_rounds,
            limits=TimeLimits(timeout, start_timeout),
            reuse_processes=not (trust or (against and entrants[-1].can_keep_notes)),
            keep_logs=bool(out),
            keep_records=bool(out),
        )
        run.keep_in(out, None)
        comparison = Comparison(entrants, margin, seed := run.seed_for(seed, conditions, 2, trust), trust)
        run.play_on(conditions, jobs, games, scheduler)
        run.unloadable(entrants, 2)
        interrupted = True
        with suppress(KeyboardInterrupt):
            for _ in comparison.judge(run.play(comparison.fixtures(games))):
                _show_progress(f"{len(comparison.played)} games so far")
            interrupted = False
        _show_progress("")
        if not (played := comparison.played):
            raise KeyboardInterrupt
        if run.results:
            from emerald_client.arena.roster import Roster
            from emerald_client.arena.standings import standings_of

            standings = standings_of(entrants, played, seed, conditions.edition.id)
            run.results.finish(standings, played, len(played), Roster())
    outcome = comparison.report()
    lines = paragraphs(map(safe, _in_words(outcome, [one.name for one in entrants], margin)), columns())
    if interrupted:
        if not as_json:
            show(lines)
        detail = f"Interrupted after {outcome.games} games."
        raise Failure(detail, "interrupted", Exit.INTERRUPTED, **to_builtins(outcome))
    report(as_json, outcome, lines)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:24}\r", end="", file=sys.stderr, flush=True)


def _in_words(outcome: "Report", names: list[str], margin: float) -> list[str]:
    new, old, *third = names
    verdicts = {
        "better": f"{new} is better than {old}.",
        "worse": f"{new} is worse than {old}.",
        "no-difference": f"No difference: {new} and {old} are within the margin of {percent(margin)}.",
        "undecided": "Undecided: it takes more --games, or a wider --margin.",
    }
    rate = f"{percent(outcome.win_rate)} (95% interval {span(outcome.ci95)})"
    both = f" Against {third[0]}, {old} won {percent(outcome.old_win_rate)}." if third else ""
    return [
        verdicts[outcome.verdict],
        f"After {outcome.games} games on seed {outcome.seed}, {new} has won {rate}.{both}",
        *(
            f"Faults of {name}: {faults}."
            for name, faults in zip(names, outcome.faults, strict=True)
            if faults
        ),
        *(one.in_words(name) for name, one in zip(names, outcome.llm, strict=True) if one),
    ]
