"""`emerald mcp`: the only command that needs the MCP SDK."""

import os
from typing import Annotated

import typer

from emerald_client.cli.edition_choice import chosen_edition
from emerald_client.cli.options import Json, MaxRounds, Seed, Server
from emerald_client.client import DEFAULT_SERVER
from emerald_client.failures import Failure, usage
from emerald_client.parsing.bots import find_bots
from emerald_client.parsing.links import server_address
from emerald_client.storage.home import home
from emerald_engine.model.vocabulary import DEFAULT_MAX_ROUNDS, MAX_PLAYERS, MIN_PLAYERS


def mcp(
    server: Server = None,
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="The model's name at the table.")
    ] = "Model",
    edition: Annotated[
        str | None,
        typer.Option(metavar="ID-or-FILE", help="For the games that the model starts. Default: standard-v2."),
    ] = None,
    seed: Seed = None,
    bots: Annotated[
        str | None, typer.Option(metavar="A,B", help="The model's opponents: a built-in bot for each seat.")
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(min=0, max=MAX_PLAYERS - 1, metavar="N", help="The model's seat. Seats count from 0."),
    ] = None,
    max_rounds: MaxRounds = None,
    hints: Annotated[
        bool, typer.Option(help="Let the model ask the coach, where the game allows it.")
    ] = True,
    as_json: Json = False,
) -> None:
    """Let a language model play, as a Model Context Protocol server.

    An MCP host starts this command, and talks to it on standard input and output.
    With --seed, --bots, --seat or --max-rounds, the model plays offline, and cannot choose these itself.
    """
    try:
        from emerald_client.mcp.tools import server_for
    except ModuleNotFoundError:
        advice = "In a clone of the project, run: pip install '.[mcp]'"
        raise Failure(f"This command needs the extra `mcp`. {advice}", "missing-extra") from None
    from emerald_client.mcp.deal import Fixed
    from emerald_client.mcp.session import Session
    from emerald_engine.bots import BUILT_IN
    from emerald_engine.game import Game

    rivals = None if bots is None else find_bots(bots, BUILT_IN)
    if rivals is not None and not 0 < len(rivals) < MAX_PLAYERS:
        raise usage(f"Give --bots from 1 to {MAX_PLAYERS - 1} names.")
    if rivals and seat is not None and seat > len(rivals):
        raise usage(f"This game has seats 0 to {len(rivals)}. Give one of them to --seat.")
    box = chosen_edition(edition)
    # A wrong seed or limit is for the user to hear of now, not the model later.
    Game.new(
        MIN_PLAYERS, seed, edition=box, max_rounds=DEFAULT_MAX_ROUNDS if max_rounds is None else max_rounds
    )

    # A folder of its own: the model gets none of your seats or logins, and never changes your current game.
    os.environ["EMERALD_HOME"] = str(home() / "mcp")
    session = Session(
        server_address(server or DEFAULT_SERVER), name, box, Fixed(seed, rivals, seat, max_rounds), hints
    )
    server_for(session).run()
