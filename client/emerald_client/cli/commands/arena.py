"""The command that plays bots against each other offline."""

import os
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer
from msgspec import convert, to_builtins

from emerald_client.arena.fault_log import FaultLog
from emerald_client.arena.game import PlayedGame
from emerald_client.arena.plan import Plan, Schedule, last_record_in
from emerald_client.arena.pool import cores, play_match
from emerald_client.bot_runner.drivers import START_SECONDS, TimeLimits
from emerald_client.cli.asking import warn
from emerald_client.cli.edition_choice import chosen_edition
from emerald_client.cli.options import EditionName, Json, MaxRounds, Seed, SetupFile, seats
from emerald_client.cli.running_bots import SPEC_HELP, StartTimeout, Timeout, running_bots, tell
from emerald_client.failures import Exit, Failure
from emerald_client.output import columns, report, show
from emerald_client.parsing.typed_json import read_object
from emerald_engine.game import Game
from emerald_engine.model.setup import Setup
from emerald_engine.model.vocabulary import DEFAULT_MAX_ROUNDS


def arena(
    specs: Annotated[list[str], typer.Argument(metavar="SPEC SPEC...", help=f"The bots: {SPEC_HELP}")],
    table_size: Annotated[int | None, seats("Bots in each game. Default: all.")] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=1_000_000, metavar="N", help="How many games. Default: about 120."),
    ] = None,
    seed: Seed = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=256, metavar="J", help="Games at once. Default: one for each core."),
    ] = None,
    records: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep each game's record here.")] = None,
    edition: EditionName = None,
    setup: SetupFile = None,
    max_rounds: MaxRounds = None,
    timeout: Timeout = 10,
    start_timeout: StartTimeout = START_SECONDS,
    as_json: Json = False,
) -> None:
    """Play bots against each other offline, and rate them.

    Each deal is played with the bots rotated through the seats. The same seed gives the same results.
    Ctrl-C stops the match and prints the results so far.
    """
    # These import openskill, for which 'emerald --help' should not wait.
    from emerald_client.arena.report import standings_page
    from emerald_client.arena.standings import standings_of

    schedule = Schedule(tuple(specs), table_size or len(specs))
    box = chosen_edition(edition)
    fixed = read_object(setup, "--setup") if setup else None
    if games and len(specs) > schedule.table_size and games % (whole := schedule.round_robin_games):
        warn(
            f"The bots will not all meet equally often. For that, make --games a multiple of {whole}.",
            as_json,
        )
    with running_bots():
        # Dealt first, for the engine's own account of a setup that it cannot read.
        Game.new(schedule.table_size, edition=box, setup=fixed)
        plan = Plan(
            schedule=schedule,
            games=games or schedule.usual_games,
            seed=os.urandom(4).hex() if seed is None else seed,
            edition=box,
            setup=convert(fixed, Setup | None),
            max_rounds=DEFAULT_MAX_ROUNDS if max_rounds is None else max_rounds,
            limits=TimeLimits(timeout, start_timeout),
            records=records,
            earlier_records=last_record_in(records) if records else 0,
        )
        standings = standings_of(plan, _watch(plan, jobs or cores()))
    page = standings_page(standings, columns())
    if standings.games < plan.games:
        if not as_json:
            show(page)
        detail = f"Interrupted after {standings.games} of {plan.games} games."
        raise Failure(detail, "interrupted", Exit.INTERRUPTED, **to_builtins(standings))
    report(as_json, standings, page)


def _watch(plan: Plan, jobs: int) -> list[PlayedGame]:
    """Play the match, showing its progress and its faults. After Ctrl-C, the games played so far."""
    played, faults = [], FaultLog(plan)
    bar = typer.progressbar(length=plan.games, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty())
    with suppress(KeyboardInterrupt), closing(play_match(plan, jobs)) as match, bar:
        for game in match:
            played.append(game)
            for news in faults.news_of(game):
                tell(news)
            bar.update(1)
    if not played:
        raise KeyboardInterrupt
    return played
