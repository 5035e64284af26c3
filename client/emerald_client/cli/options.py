"""The options that many commands share."""

import inspect
import math
from collections.abc import Callable
from typing import Annotated, Any

import typer

from emerald_client.parsing.links import Where as Where
from emerald_client.parsing.times import seconds_in
from emerald_engine.model.vocabulary import (
    DEFAULT_EDITION,
    DEFAULT_MAX_ROUNDS,
    MAX_PLAYERS,
    MIN_PLAYERS,
)
from emerald_engine.words.times import span

TournamentId = Annotated[str, typer.Argument(metavar="ID", help="The tournament's id or link.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Server = Annotated[
    str | None, typer.Option("--server", envvar="EMERALD_SERVER", metavar="URL", help="The server's address.")
]
GameId = Annotated[
    str | None, typer.Option("--game", envvar="EMERALD_GAME", metavar="ID", help="The game's id or link.")
]
Token = Annotated[
    str | None, typer.Option("--token", envvar="EMERALD_TOKEN", metavar="TOKEN", help="A seat's token.")
]
Player = Annotated[
    str | None,
    typer.Option("--as", envvar="EMERALD_PLAYER", metavar="NAME", help="Whose saved seat or account to use."),
]
# A command's `where` says which seat to use, and its `user` only whose account, on which server.
_SPREAD_INTO: dict[str, dict[str, object]] = {
    "where": {"server": Server, "game": GameId, "token": Token, "player": Player},
    "user": {"server": Server, "player": Player},
}
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what the move would do.")]
Name = Annotated[
    str | None,
    typer.Option("--name", "--as", metavar="YOU", help="Your name. Default: your account's, or your login."),
]
Seed = Annotated[
    str | None,
    typer.Option(
        "--seed",
        metavar="TEXT",
        help="Fix every shuffle. Anyone who knows the seed, or has a record made with it, knows the deal.",
    ),
]
SetupFile = Annotated[
    str | None,
    typer.Option("--setup", metavar="FILE", help="Fix part of the deal: a JSON file, or JSON itself."),
]
EditionName = Annotated[
    str | None,
    typer.Option(
        "--edition",
        metavar="ID-or-FILE",
        help="A built-in edition or a file. Default: standard-v2.",
    ),
]
ServerEdition = Annotated[str, typer.Option("--edition", metavar="ID", help="One of the server's editions.")]
TableSize = Annotated[
    int, typer.Option("--players", min=MIN_PLAYERS, max=MAX_PLAYERS, metavar="N", help="How many at a table.")
]
MaxRounds = Annotated[
    int | None, typer.Option(metavar="N", help=f"The round limit. Default: {DEFAULT_MAX_ROUNDS}.")
]


def duration(help: str, least: float = 0, most: float = math.inf) -> Any:
    """An option for a length of time, such as 90s or 2d. The command gets it in seconds."""

    def parse(text: object) -> float:
        try:
            seconds = seconds_in(str(text))
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None
        if not least <= seconds <= most:
            raise typer.BadParameter(f"Give a time from {least:g}s to {span(most)}.")
        return seconds

    return typer.Option(parser=parse, metavar="TIME", help=help)


def seats(help: str) -> Any:
    """An option for the number of players in a game."""
    return typer.Option(min=MIN_PLAYERS, max=MAX_PLAYERS, metavar="N", help=help)


def _complete_name(incomplete: str) -> list[str]:
    from emerald_engine.edition import built_in_edition

    return [
        card.id for card in built_in_edition(DEFAULT_EDITION).cards if card.id.startswith(incomplete.lower())
    ]


def names(metavar: str, help: str) -> Any:
    """An argument of one or more names, which need no quotes, and which the shell can complete."""
    return typer.Argument(metavar=metavar, help=help, autocompletion=_complete_name, show_default=False)


def parameter(name: str, annotation: object, default: object = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def with_parameters(
    function: Callable[..., Any], parameters: list[inspect.Parameter], doc: str | None
) -> Callable[..., Any]:
    """Give a function that takes `**keywords` the signature and help from which Typer makes a command."""
    named = [one.replace(kind=one.KEYWORD_ONLY) for one in parameters]
    function.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
    function.__annotations__ = {one.name: one.annotation for one in named}
    function.__doc__ = doc
    return function


def spread_where(command: Callable[..., Any]) -> Callable[..., Any]:
    """The same command, with its `where` or `user` parameter, if it has one, spread into options."""
    own = dict(inspect.signature(command, eval_str=True).parameters)
    if not (name := next((name for name in _SPREAD_INTO if own.pop(name, None)), None)):
        return command
    options = _SPREAD_INTO[name]

    def spread(**keywords: Any) -> Any:
        where = Where(**{field: keywords.pop(field) or None for field in options})
        return command(**{name: where}, **keywords)

    shared = [parameter(field, kind, None) for field, kind in options.items()]
    return with_parameters(spread, [*own.values(), *shared], command.__doc__)
