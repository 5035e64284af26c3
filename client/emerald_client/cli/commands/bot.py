"""The command that lets a bot play on a server."""

from contextlib import closing
from functools import partial
from typing import Annotated, Any

import typer

from emerald_client.arena.intervals import interval, percent, span, total
from emerald_client.bot_runner.drivers import START_SECONDS, TimeLimits
from emerald_client.bot_runner.errors import KeepsFailing
from emerald_client.bot_runner.online import Outcome
from emerald_client.bot_runner.own_seat import play_own_seat
from emerald_client.bot_runner.runner import Runner
from emerald_client.bot_runner.spec import driver_for
from emerald_client.bot_runner.unattended import QueueOptions, Wanted, bot_account, sources_for
from emerald_client.cli.options import Json, Where, duration, seats
from emerald_client.cli.running_bots import SPEC_HELP, StartTimeout, Timeout, running_bots, tell
from emerald_client.failures import Exit, Failure, usage
from emerald_client.output import report
from emerald_client.parsing.links import read_tournament_link
from emerald_client.render.text import safe
from emerald_engine.model.vocabulary import MIN_PLAYERS, count


def bot(
    spec: Annotated[str, typer.Argument(metavar="SPEC", help=SPEC_HELP)],
    where: Where,
    auto_join: Annotated[
        bool, typer.Option("--auto-join", help="Keep joining the server's open games.")
    ] = False,
    queue: Annotated[bool, typer.Option("--queue", help="Keep asking the queue for rated games.")] = False,
    tournament: Annotated[
        str | None, typer.Option(metavar="ID", help="Enter this tournament (id or link), and play it out.")
    ] = None,
    parallel: Annotated[
        int, typer.Option(min=1, max=256, metavar="N", help="How many games to take on at once.")
    ] = 1,
    games: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop after so many games.")] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="With --auto-join, the name to join under.")
    ] = None,
    players: Annotated[int | None, seats("With --queue, the size of the table. Default: 2.")] = None,
    edition: Annotated[str | None, typer.Option(metavar="ID", help="With --queue, the edition.")] = None,
    turn_seconds: Annotated[float | None, duration("With --queue, the clock for each action.")] = None,
    timeout: Timeout = 10,
    start_timeout: StartTimeout = START_SECONDS,
    as_json: Json = False,
) -> None:
    """Let a bot play your seat, open games, the queue or a tournament.

    With a bot's account ('emerald register NAME --bot') it also plays all of that account's games, and
    accepts invitations. It waits out server restarts. If you stop it, run it again and it resumes its games.
    """
    if (name and not auto_join) or ((players or edition or turn_seconds) and not queue):
        raise usage("--name goes with --auto-join, and --players, --edition and --turn-seconds with --queue.")
    invite = None
    if tournament is not None:
        where, tournament, invite = read_tournament_link(where, tournament)
        if not tournament:
            raise usage("--tournament needs the tournament's id or link.")
    queue_options = QueueOptions(players or MIN_PLAYERS, edition, turn_seconds) if queue else None
    wanted = Wanted(auto_join=auto_join, name=name, queue=queue_options, tournament=tournament, invite=invite)
    new_driver = partial(driver_for, spec, TimeLimits(timeout, start_timeout))
    with running_bots(), closing(Runner(new_driver, tell, parallel, games)) as runner:
        account = bot_account(where, wanted, tell)
        if not (account or wanted.anything):
            if games not in (None, 1) or parallel > 1:
                raise usage(
                    "--games and --parallel go with --auto-join or a bot's account. "
                    "Without those, the bot plays your current seat."
                )
            report(as_json, *_tally(spec, [play_own_seat(new_driver(), where, tell)]))
            return
        try:
            runner.try_out()
            runner.run(sources_for(runner, spec, where, wanted, account))
        except KeepsFailing as error:
            raise Failure(str(error), "bot-keeps-failing", **_tally(spec, runner.outcomes)[0]) from None
        except KeyboardInterrupt:
            if not runner.outcomes:
                raise
            report(as_json, *_tally(spec, runner.outcomes))
            raise typer.Exit(Exit.INTERRUPTED) from None
    report(as_json, *_tally(spec, runner.outcomes))


def _tally(spec: str, outcomes: list[Outcome]) -> tuple[dict[str, Any], str]:
    """For programs, and for people."""
    wins, faults = total(one.win for one in outcomes), sum(one.faults for one in outcomes)
    rate, ci95 = round(wins / max(len(outcomes), 1), 4), interval([[one.win] for one in outcomes])
    fields = {"spec": spec, "games": len(outcomes), "wins": wins, "win_rate": rate, "ci95": ci95}
    return (
        fields | {"faults": faults, "results": outcomes},
        f"{safe(spec)} won {wins:g} of {count(len(outcomes), 'game')}: {percent(rate)} "
        f"(95% interval {span(ci95)}), with {count(faults, 'fault')}.",
    )
