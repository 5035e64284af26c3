"""The options that many commands share."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import typer

from emerald_engine.vocabulary import DEFAULT_MAX_ROUNDS

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Server = Annotated[
    str | None, typer.Option("--server", envvar="EMERALD_SERVER", metavar="URL", help="The server.")
]
GameId = Annotated[
    str | None, typer.Option("--game", envvar="EMERALD_GAME", metavar="ID", help="The game's id or link.")
]
Token = Annotated[
    str | None, typer.Option("--token", envvar="EMERALD_TOKEN", metavar="TOKEN", help="A seat's token.")
]
Player = Annotated[
    str | None,
    typer.Option("--as", envvar="EMERALD_PLAYER", metavar="NAME", help="Whose saved seat to use."),
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Name = Annotated[
    str | None, typer.Option("--name", "--as", metavar="YOU", help="Your name. Default: your login.")
]
Seed = Annotated[str | None, typer.Option("--seed", metavar="TEXT", help="Fix every shuffle.")]
SetupFile = Annotated[
    str | None,
    typer.Option("--setup", metavar="FILE", help="Fix part of the deal: a JSON file, or JSON itself."),
]
MaxRounds = Annotated[
    int | None, typer.Option(metavar="N", help=f"The round limit. Default: {DEFAULT_MAX_ROUNDS}.")
]


def _complete_name(incomplete: str) -> list[str]:
    from emerald_engine.edition import standard_edition

    return [card.id for card in standard_edition().cards if card.id.startswith(incomplete.lower())]


def names(metavar: str, help: str) -> Any:
    """An argument of one or more names, which need no quotes, and which the shell can complete."""
    return typer.Argument(metavar=metavar, help=help, autocompletion=_complete_name, show_default=False)


class Where(NamedTuple):
    """What the user said about which seat to use. A command's `where: Where` becomes these four options."""

    server: Server = None
    game: GameId = None
    token: Token = None
    player: Player = None


def with_parameters(
    function: Callable[..., Any], parameters: list[inspect.Parameter], doc: str | None
) -> Callable[..., Any]:
    """Give a function that takes `**keywords` the signature and help from which Typer makes a command."""
    named = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    function.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in named}
    function.__doc__ = doc
    return function


def without_first(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())[1:]


def spread_where(command: Callable[..., Any]) -> Callable[..., Any]:
    """The same command, with its `where` parameter, if it has one, spread into options."""
    own = dict(inspect.signature(command, eval_str=True).parameters)
    if own.pop("where", None) is None:
        return command

    def spread(**keywords: Any) -> Any:
        where = Where(*(keywords.pop(field) or None for field in Where._fields))
        return command(where=where, **keywords)

    shared = inspect.signature(Where).parameters
    return with_parameters(spread, [*own.values(), *shared.values()], command.__doc__)
