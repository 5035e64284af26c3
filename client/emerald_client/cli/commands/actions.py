"""The action commands: the functions of `parsing.actions`, given arguments and options for the shell."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from emerald_client.cli.commands.acting import make_move
from emerald_client.cli.options import DryRun, Json, Where, Yes, names, parameter, with_parameters
from emerald_client.parsing.lines import action_of, parameters_of
from emerald_client.storage.seats import find_seat

# How each parameter of an action is typed, by its name.
_TYPED_AS = {
    "cubes": typer.Argument(min=1, metavar="N", help="How many cubes."),
    "city": names("CITY", "Any city."),
    "target": names("TARGET", "A city, a face-up card or a permanent effect."),
    "sources": names("N [PLACE]...", "How many cubes, and from where. Default: from Limbo."),
    "routes": names("[AGENT] CITY...", "Who goes where. A city alone moves your main agent."),
    "arrows": names("CARD [TRACK]...", "The cards. If one has two arrows, follow it with the track."),
    "cards": names("CARD...", "Name a card twice for two copies."),
    "agent": names("AGENT", "The agent on your token."),
    "victim": names("TARGET", "Royalty, by its name or its city; or a rival's agent."),
    "royalty": names("CITY", "The city, or its royalty's name."),
    "words": names("CARD [NAME]...", "The card, then whatever its effect needs, such as a city or an agent."),
    "option": names("OPTION", "An agent, a city or a side."),
    "all": typer.Option("--all", help="Your whole hand."),
    "pay": typer.Option(
        "--pay", metavar="CARDS", help="Cards to pay with, between commas. Default: the fewest."
    ),
    "card": typer.Option("--card", metavar="CARD", help="The card that gives the action, if several could."),
    "assassin": typer.Option(
        "--assassin", metavar="AGENT", help="Who does it. Default: an agent that cannot go mad, if any."
    ),
}


def command_of(name: str) -> Callable[..., None]:
    """A command that looks at the game, sends the typed move and prints the outcome."""
    action = action_of(name)

    def command(where: Where, yes: bool, dry_run: bool, as_json: bool, **typed: Any) -> None:
        make_move(find_seat(where), yes, as_json, lambda scene: action(scene, **typed), dry_run)

    own = [
        one.replace(annotation=Annotated[one.annotation, _TYPED_AS[one.name]])
        for one in parameters_of(action)
    ]
    shared = [
        parameter("where", Where),
        parameter("yes", Yes, False),
        parameter("dry_run", DryRun, False),
        parameter("as_json", Json, False),
    ]
    return with_parameters(command, [*own, *shared], action.__doc__)
