"""`emerald mcp`: the only command that needs the MCP SDK."""

import os
from typing import Annotated

import typer

from emerald_client.cli.edition_choice import chosen_edition
from emerald_client.cli.options import Json, Server
from emerald_client.client import DEFAULT_SERVER
from emerald_client.failures import Failure
from emerald_client.parsing.links import server_address
from emerald_client.storage.home import home


def mcp(
    server: Server = None,
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="The model's name at the table.")
    ] = "Model",
    edition: Annotated[
        str | None,
        typer.Option(metavar="ID-or-FILE", help="For the games that the model starts. Default: standard-v2."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Let a language model play, as a Model Context Protocol server.

    An MCP host starts this command, and talks to it on standard input and output.
    """
    try:
        from emerald_client.mcp.tools import server_for
    except ModuleNotFoundError:
        advice = "In a clone of the project, run: pip install '.[mcp]'"
        raise Failure(f"This command needs the extra `mcp`. {advice}", "missing-extra") from None
    from emerald_client.mcp.session import Session

    # A folder of its own: the model gets none of your seats or logins, and never changes your current game.
    os.environ["EMERALD_HOME"] = str(home() / "mcp")
    session = Session(server_address(server or DEFAULT_SERVER), name, chosen_edition(edition))
    server_for(session).run()
