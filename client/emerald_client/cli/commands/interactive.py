"""The two ways into the interactive game."""

from typing import Annotated

import msgspec
import typer

from emerald_client.cli.edition_choice import chosen_edition
from emerald_client.cli.options import EditionName, MaxRounds, Name, Seed, SetupFile, Where, seats
from emerald_client.migrations import FORMER_USUAL_BOT
from emerald_client.parsing.bots import BOTS_HELP, against_bots, find_bots
from emerald_client.parsing.typed_json import read_object
from emerald_client.storage.seating import own_name
from emerald_client.storage.seats import find_seat
from emerald_engine.model.vocabulary import DEFAULT_MAX_ROUNDS


def play(where: Where) -> None:
    """Play your current game on one screen."""
    from emerald_client.sessions.server import ServerGame
    from emerald_client.tui import terminal

    terminal.run(ServerGame(find_seat(where)))


def solo(
    players: Annotated[int | None, seats("How many play, you included. Default: 3.")] = None,
    bots: Annotated[
        str,
        typer.Option(metavar="A,B", help=f"{BOTS_HELP}. One name fills every other seat. Default: beginner."),
    ] = "",
    edition: EditionName = None,
    seed: Seed = None,
    setup: SetupFile = None,
    max_rounds: MaxRounds = None,
    name: Name = None,
    new: Annotated[bool, typer.Option("--new", help="Start afresh, in place of the saved game.")] = False,
) -> None:
    """Play against bots, with no server.

    Every move is saved. With no options, this resumes your last game. Each set of options has its own save:
    give the same options again to resume that game.
    """
    from emerald_client.sessions.solo import SoloGame
    from emerald_client.storage.solo import last_played, path_for
    from emerald_client.tui import terminal
    from emerald_engine.bots import BUILT_IN
    from emerald_engine.game import Game
    from emerald_engine.model.setup import Setup

    rivals = against_bots(named := find_bots(bots, BUILT_IN), players)
    box = chosen_edition(edition)
    deal = read_object(setup, "--setup") if setup else None
    rounds = DEFAULT_MAX_ROUNDS if max_rounds is None else max_rounds

    options = box if edition else None, seed, deal, rounds, own_name(name)
    path, older = (
        path_for(rivals, *options),
        path_for(against_bots(named, players, FORMER_USUAL_BOT), *options),
    )
    if older.exists() and not (new or path.exists()):
        path = older
    if not any((players, bots, edition, seed, setup, max_rounds, name, new)):
        path = last_played() or path
    if path.exists() and not new:
        source = SoloGame.resume(path)
    else:
        game = Game.new(len(rivals) + 1, seed, edition=box, setup=deal, max_rounds=rounds)
        source = SoloGame(path, game, own_name(name), rivals, msgspec.convert(deal, Setup | None))
    source.refresh()
    terminal.run(source)
