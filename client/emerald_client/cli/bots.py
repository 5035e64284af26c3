"""The commands that let bots play: on a server, and against each other offline."""

import math
import os
import shlex
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Final

import typer
from msgspec import Struct, convert

from emerald_client.arena.game import Incident, Played
from emerald_client.arena.intervals import interval
from emerald_client.arena.plan import Plan, last_record_in
from emerald_client.arena.pool import cores, play_match
from emerald_client.arena.report import percent, span, standings_page
from emerald_client.arena.standings import share, standings_of, total
from emerald_client.bots.drivers import Driver
from emerald_client.bots.faults import UnusableBot
from emerald_client.bots.lobby import GONE, Lobby, leave
from emerald_client.bots.online import OnlineSeat
from emerald_client.bots.spec import driver_for
from emerald_client.cli.failures import Exit, Failure, usage
from emerald_client.cli.options import Json, MaxRounds, Seed, SetupFile, Where
from emerald_client.cli.output import columns, report, show
from emerald_client.cli.seats import Seat, find_seat, find_server
from emerald_client.cli.typed_json import read_object
from emerald_client.client import RemoteGame
from emerald_client.errors import Problem
from emerald_client.render.text import safe
from emerald_engine.edition import load_edition, standard_edition
from emerald_engine.errors import InvalidOption
from emerald_engine.game import Game
from emerald_engine.setup import Setup
from emerald_engine.vocabulary import DEFAULT_MAX_ROUNDS, MAX_PLAYERS, MIN_PLAYERS, count

_SPEC_HELP: Final = "random, heuristic, search, FILE.py:Class, module:Class or exec:COMMAND."
_FAULTS_SHOWN: Final = 5

Timeout = Annotated[
    float, typer.Option(min=0.01, max=86_400, metavar="S", help="Seconds that a bot has for each decision.")
]


def arena(
    specs: Annotated[list[str], typer.Argument(metavar="SPEC SPEC...", help=f"One a seat: {_SPEC_HELP}")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many games.")] = 120,
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="J", help="Games at once. Default: one a core.")
    ] = None,
    records: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep each game's record here.")] = None,
    edition: Annotated[Path | None, typer.Option(metavar="FILE", help="Play with this edition.")] = None,
    setup: SetupFile = None,
    max_rounds: MaxRounds = None,
    timeout: Timeout = 10,
    as_json: Json = False,
) -> None:
    """Play bots against each other offline, and rate them.

    Each deal is played with the bots rotated through the seats. The same seed gives the same table.
    """
    if not MIN_PLAYERS <= len(specs) <= MAX_PLAYERS:
        raise usage(f"Give {MIN_PLAYERS} to {MAX_PLAYERS} bots, one a seat, as in: arena heuristic random")
    box = load_edition(edition.expanduser()) if edition else standard_edition()
    fixed = read_object(setup, "--setup") if setup else None
    with _running_bots(timeout):
        # Dealt first, for the engine's own account of a setup that it cannot read.
        Game.new(len(specs), edition=box, setup=fixed)
        plan = Plan(
            specs=tuple(specs),
            games=games,
            seed=os.urandom(4).hex() if seed is None else seed,
            edition=box,
            setup=convert(fixed, Setup | None),
            max_rounds=DEFAULT_MAX_ROUNDS if max_rounds is None else max_rounds,
            decision_seconds=timeout,
            records=records,
            earlier_records=last_record_in(records) if records else 0,
        )
        plan.new_game(games - 1)
        if records:
            records.mkdir(parents=True, exist_ok=True)
        standings = standings_of(plan, _watch(plan, jobs or cores()))
    report(as_json, standings, standings_page(standings, columns()))


def _watch(plan: Plan, jobs: int) -> list[Played]:
    """Play the match, showing its progress and the first faults of each bot."""
    played, faults = [], Counter[int]()
    bar = typer.progressbar(length=plan.games, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty())
    with closing(play_match(plan, jobs)) as match, bar:
        for game in match:
            for fault in game.faults:
                culprit = plan.seating(game.number)[fault.seat]
                faults[culprit] += 1
                if faults[culprit] <= _FAULTS_SHOWN:
                    _tell_fault(plan, game.number, plan.specs[culprit], fault)
                elif faults[culprit] == _FAULTS_SHOWN + 1:
                    _tell(f"\nFurther faults of {plan.specs[culprit]} are only counted.")
            played.append(game)
            bar.update(1)
    return played


def _tell_fault(plan: Plan, number: int, spec: str, fault: Incident) -> None:
    _tell(f"\nFault ({fault.kind}) in game {number + 1}: {spec} {fault.detail}")
    if path := plan.record_path(number):
        _tell(f"See: emerald replay {shlex.quote(str(path))} --seat {fault.seat} --at {fault.at}")


class _Outcome(Struct):
    """One game on a server. `win` is the bot's share of it."""

    id: str
    seat: int
    win: float
    reason: str
    faults: int


def bot(
    spec: Annotated[str, typer.Argument(metavar="SPEC", help=_SPEC_HELP)],
    where: Where,
    auto_join: Annotated[
        bool, typer.Option("--auto-join", help="Keep joining the server's open games, one at a time.")
    ] = False,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="With --auto-join, stop after so many games.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="With --auto-join, the name to join under.")
    ] = None,
    timeout: Timeout = 10,
    as_json: Json = False,
) -> None:
    """Let a bot play your seat, or keep joining open games.

    It waits out server restarts and rate limits. If you stop it in a game, the seat stays yours.
    """
    if not auto_join and (name or games not in (None, 1)):
        raise usage("--games and --name go with --auto-join. Without it, the bot plays your current seat.")
    outcomes: list[_Outcome] = []
    stopped = False
    with _running_bots(timeout), closing(driver_for(spec, timeout)) as driver:
        driver.check()
        try:
            if auto_join:
                every_game = _game_after_game(find_server(where), name or driver.name, spec, driver)
                for outcome in islice(every_game, games):
                    outcomes.append(outcome)
            else:
                outcomes.append(_play(_own_game(where), driver))
        except KeyboardInterrupt:
            if not outcomes:
                raise
            stopped = True
    _report_outcomes(spec, outcomes, as_json)
    if stopped:
        raise typer.Exit(Exit.INTERRUPTED)


def _own_game(where: Where) -> RemoteGame:
    game = find_seat(where).remote()
    summary = game.summary()
    if summary.your_seat is None:
        raise Failure("You have no seat in this game. Take one with 'emerald join'.", "unauthorized")
    _tell(f"Playing seat {summary.your_seat} of {summary.url}")
    return game


def _game_after_game(server: str, name: str, spec: str, driver: Driver) -> Iterator[_Outcome]:
    lobby = Lobby(server, name, _tell)
    while True:
        game = lobby.join()
        try:
            if lobby.starts(game):
                yield _play(game, driver)
        except (Problem, KeyboardInterrupt) as error:
            if isinstance(error, Problem) and error.code in GONE:
                _tell(f"Game {game.id} is gone, or its host has freed the seat.")
                lobby.avoid(game)
            else:
                _step_away(game, Seat(server=server, game=game.id, name=name, seat=game.seat), spec)
                raise


def _step_away(game: RemoteGame, seat: Seat, spec: str) -> None:
    """Free a seat that would hold up a lobby, and keep one whose game has begun."""
    with suppress(Problem, KeyboardInterrupt):
        if leave(game):
            return
    # Not saved sooner, since the latest saved seat is the current one and a person may share this machine.
    seat.token = game.token
    seat.save()
    words = ["emerald", "bot", spec, "--game", seat.game, "--as", seat.name]
    _tell(f"The seat is saved. To finish its game: {shlex.join(words)}")


def _play(game: RemoteGame, driver: Driver) -> _Outcome:
    seat = OnlineSeat(game, driver, _tell)
    view = seat.play()
    assert view.you is not None
    win, reason = (
        (share(view.result, view.you.seat), view.result.reason) if view.result else (0, "resignation")
    )
    verdict = "won" if win == 1 else "shared the win of" if win else "lost"
    _tell(f"{driver.name} {verdict} game {game.id} as a {view.you.identity.title()} ({reason}).")
    return _Outcome(game.id, view.you.seat, win, reason, seat.faults)


def _report_outcomes(spec: str, outcomes: list[_Outcome], as_json: bool) -> None:
    wins, faults = total(one.win for one in outcomes), sum(one.faults for one in outcomes)
    rate, ci95 = round(wins / len(outcomes), 4), interval([[one.win] for one in outcomes])
    fields: dict[str, Any] = {"spec": spec, "games": len(outcomes), "wins": wins, "win_rate": rate}
    report(
        as_json,
        fields | {"ci95": ci95, "faults": faults, "results": outcomes},
        f"{safe(spec)} won {wins:g} of {count(len(outcomes), 'game')}: {percent(rate)} "
        f"(95% interval {span(ci95)}), with {count(faults, 'fault')}.",
    )


@contextmanager
def _running_bots(timeout: float) -> Iterator[None]:
    """Bad options are usage errors, and SIGTERM unwinds as Ctrl-C does, so that no bot is left running."""
    if math.isnan(timeout):
        raise usage("--timeout takes a number of seconds.")
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except UnusableBot as error:
        raise usage(str(error), "unusable-bot") from None
    except InvalidOption as error:
        raise usage(str(error), "invalid", field=error.field) from None
    finally:
        signal.signal(signal.SIGTERM, before)


def _tell(text: str) -> None:
    """News goes to standard error, which leaves standard output to the result."""
    show(map(safe, text.split("\n")), error=True)
