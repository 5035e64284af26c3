"""The commands that open, enter, leave, start, stop and follow tournaments."""

from contextlib import suppress
from itertools import islice
from typing import Annotated, Literal

import typer

from emerald_client.cli.asking import confirm
from emerald_client.cli.options import (
    Json,
    Server,
    ServerEdition,
    TableSize,
    TournamentId,
    Where,
    Yes,
    duration,
)
from emerald_client.client import Client
from emerald_client.errors import Problem
from emerald_client.failures import Failure, usage
from emerald_client.output import columns, report, show_csv
from emerald_client.parsing.bots import find_bot
from emerald_client.parsing.links import read_tournament_link
from emerald_client.render.competition import standings_rows, tournament_page, tournaments_table
from emerald_client.render.text import quoted_for_shell, safe
from emerald_client.storage.seats import connect, find_server, signed_in
from emerald_engine.model.vocabulary import DEFAULT_EDITION
from emerald_engine.words.language import _

_MOST_LISTED = 50


def new(
    user: Where,
    title: Annotated[list[str] | None, typer.Argument(metavar="[NAME]", help="What it is called.")] = None,
    name: Annotated[str, typer.Option("--name", "--title", metavar="TEXT", help="The same as NAME.")] = "",
    format: Annotated[
        Literal["round-robin", "swiss"],
        typer.Option(help="round-robin: everyone plays everyone. swiss: players with similar scores meet."),
    ] = "round-robin",
    players: TableSize = 2,
    turn_seconds: Annotated[float | None, duration("The clock for each action. Default: 1m.")] = None,
    rounds: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="For a Swiss, how many rounds. For a round robin, how often everyone meets.",
        ),
    ] = None,
    edition: ServerEdition = DEFAULT_EDITION,
    rated: Annotated[bool, typer.Option("--rated", help="Count its games for ratings.")] = False,
    private: Annotated[
        bool, typer.Option("--private", help="Do not list it, and let in only those who have its link.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Open a tournament, as its organiser.

    This does not enter you.
    """
    client = signed_in(user)
    called = " ".join(title or ()) or name or f"{client.me().name}'s tournament"
    clock = 60 if turn_seconds is None else turn_seconds
    made = client.create_tournament(
        called, format, players, clock, rounds=rounds, edition=edition, rated=rated, private=private or None
    )
    id, link = safe(made.id), quoted_for_shell(made.url)
    lines = [
        _("Tournament {id} is open: {url}").format(id=id, url=safe(made.url)),
        _("Each entrant needs an account on this server, and runs one of:"),
        f"  emerald bot SPEC --tournament {link}",
        f"  emerald tournament join {link}",
        _("When all have entered:"),
        f"  emerald tournament start {id}",
    ]
    report(as_json, made, lines)


def join(
    user: Where,
    id: TournamentId,
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="As the organiser, enter a built-in bot.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Enter a tournament.

    Its games will appear in 'emerald games'.
    """
    user, id, invite = read_tournament_link(user, id)
    event = signed_in(user).enter_tournament(id, bot=find_bot(bot) if bot else None, invite=invite)
    advice = [] if bot else [_("You are entered. 'emerald wait --any' waits for your first move.")]
    report(as_json, event, [*tournament_page(event, columns()), *advice])


def leave(user: Where, id: TournamentId, yes: Yes = False, as_json: Json = False) -> None:
    """Leave a tournament.

    During play you keep your results and are paired no more. A game that you are playing goes on.
    """
    user, id, _invite = read_tournament_link(user, id)
    client = signed_in(user)
    _withdraw(client, id, client.me().name, yes, as_json)


def kick(
    user: Where,
    id: TournamentId,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The entrant.")],
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Take an entrant out of your tournament.

    During play they keep their results and are paired no more.
    """
    user, id, _invite = read_tournament_link(user, id)
    _withdraw(signed_in(user), id, name, yes, as_json)


def _withdraw(client: Client, id: str, name: str, yes: bool, as_json: bool) -> None:
    if client.tournament(id).status == "playing":
        confirm(
            _("Take {name} out of the tournament? It cannot be undone").format(name=safe(name)), yes, as_json
        )
    client.withdraw(id, name)
    event = client.tournament(id)
    report(as_json, event, tournament_page(event, columns()))


def start(user: Where, id: TournamentId, as_json: Json = False) -> None:
    """Close your tournament's entries, and start it."""
    user, id, _invite = read_tournament_link(user, id)
    event = signed_in(user).start_tournament(id)
    report(as_json, event, tournament_page(event, columns()))


def stop(user: Where, id: TournamentId, yes: Yes = False, as_json: Json = False) -> None:
    """End your tournament, with the standings as they are.

    Its games are called off, except the rated ones that an account is playing.
    """
    user, id, _invite = read_tournament_link(user, id)
    confirm(_("Stop the tournament? It cannot be started again"), yes, as_json)
    event = signed_in(user).stop_tournament(id)
    report(as_json, event, tournament_page(event, columns()))


def show(
    id: Annotated[
        str, typer.Argument(metavar="[ID]", help="The tournament's id or link.", show_default=False)
    ] = "",
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the standings for a spreadsheet.")] = False,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Show a tournament's standings, or list them all."""
    where, id, _invite = read_tournament_link(Where(server), id)
    if as_csv and (as_json or not id):
        raise usage(_("--csv needs a tournament's id or link, and does not go with --json."))
    client = connect(find_server(where), with_key=False)
    if as_csv:
        return show_csv(standings_rows(client.tournament(id)))
    if id:
        event = client.tournament(id)
        if event.private:  # Its organiser is shown the link. Anyone else needs no working key.
            with suppress(Failure, Problem):
                event = signed_in(where).tournament(id)
        return report(as_json, event, tournament_page(event, columns()))
    found = list(islice(client.tournaments(), _MOST_LISTED))
    nothing = _("There are no tournaments. Open one with 'emerald tournament new'.")
    return report(as_json, {"tournaments": found}, tournaments_table(found, columns()) if found else nothing)
