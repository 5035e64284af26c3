"""The operator's commands. They need the server's EMERALD_ADMIN_KEY in the environment."""

import os
from typing import Annotated

import typer

from emerald_client.cli.asking import confirm
from emerald_client.cli.options import Json, Server, TournamentId, Where, Yes
from emerald_client.client import DEFAULT_SERVER, Client
from emerald_client.failures import usage
from emerald_client.output import report
from emerald_client.parsing.links import read_link, read_tournament_link, server_address
from emerald_client.render.text import safe
from emerald_client.storage.seats import connect

AccountName = Annotated[str, typer.Argument(metavar="NAME", help="The account's name.")]


def _as_admin(server: str | None) -> Client:
    """Only the server that was named: the key must not follow a pasted link, or a seat elsewhere."""
    if not os.environ.get("EMERALD_ADMIN_KEY"):
        raise usage("Set EMERALD_ADMIN_KEY to the key that the server was started with.")
    return connect(server_address(server or DEFAULT_SERVER), with_key=False)


def delete_game(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game's id or link.")],
    yes: Yes = False,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Delete any game, even one in play."""
    client, id = _as_admin(server), read_link(Where(game=game))[0].game
    if not id:
        raise usage("Give the game's id or link.")
    confirm(f"Delete game {safe(id)} on {client.server}? It cannot be undone", yes, as_json)
    client.admin_delete_game(id)
    report(as_json, {"id": id}, f"Game {safe(id)} is deleted.")


def delete_tournament(
    tournament: TournamentId,
    yes: Yes = False,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Delete any tournament, but not its games."""
    client, (_where, id, _invite) = _as_admin(server), read_tournament_link(Where(), tournament)
    confirm(f"Delete tournament {safe(id)} on {client.server}? It cannot be undone", yes, as_json)
    client.admin_delete_tournament(id)
    report(as_json, {"id": id}, f"Tournament {safe(id)} is deleted.")


def close_account(name: AccountName, yes: Yes = False, server: Server = None, as_json: Json = False) -> None:
    """Close anyone's account."""
    client = _as_admin(server)
    confirm(f"Close the account {safe(name)} on {client.server}? It cannot be undone", yes, as_json)
    client.admin_close_account(name)
    report(as_json, {"name": name}, f"The account {safe(name)} is closed.")


def new_key(name: AccountName, server: Server = None, as_json: Json = False) -> None:
    """Make a key for an owner who is locked out."""
    made = _as_admin(server).admin_create_key(name)
    report(as_json, made, ["Send the owner this line:", safe(f"  emerald login {name} --key {made.key}")])
