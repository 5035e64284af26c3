"""The host's commands."""

from typing import Annotated

import typer

from emerald_client.cli.asking import confirm
from emerald_client.cli.options import Json, Where, Yes
from emerald_client.output import report
from emerald_client.parsing.bots import BOTS_HELP, find_bot
from emerald_client.parsing.naming import find_player
from emerald_client.render.lobby import game_link
from emerald_client.render.scene import LETTERS, told_apart
from emerald_client.render.text import quoted_for_shell, safe
from emerald_client.storage.seating import as_host
from emerald_engine.words.language import _
from emerald_protocol.games import Summary

Who = Annotated[list[str], typer.Argument(metavar="PLAYER", help="A name, a seat's letter or its number.")]


def add_bot(
    where: Where,
    bot: Annotated[str, typer.Argument(metavar="[BOT]", help=f"{BOTS_HELP}.")] = "heuristic",
    as_json: Json = False,
) -> None:
    """Give a free seat to a bot."""
    added = as_host(where).add_bot(find_bot(bot))
    report(
        as_json,
        added,
        _("{name} took seat {letter}.").format(name=safe(added.name), letter=LETTERS[added.seat]),
    )


def kick(who: Who, where: Where, as_json: Json = False) -> None:
    """Free a seat, or resign a player who has stayed away.

    In play, the host may do this after the game's --idle-seconds. Any player may do it a day after that.
    """
    game = as_host(where)
    before = game.summary()
    number, name = _seat_of(who, before)
    game.remove(number)
    outcome = _("{name} has no seat now.") if before.status == "open" else _("{name} has been resigned.")
    report(as_json, game.summary(), outcome.format(name=name))


def replace(who: Who, where: Where, yes: Yes = False, as_json: Json = False) -> None:
    """Hand an absent player's seat to someone else.

    It prints a link for the new player. The old one loses the seat, and everyone is told.
    """
    game = as_host(where)
    summary = game.summary()
    number, name = _seat_of(who, summary)
    confirm(_("Take the seat away from {name}?").format(name=name), yes, as_json)
    token = game.new_token(number)
    link = game_link(summary, token=token)
    lines = [
        _("Whoever takes over from {name} opens this link, or runs:").format(name=name),
        f"  emerald join {quoted_for_shell(link)}",
    ]
    report(as_json, {"id": summary.id, "seat": number, "token": token, "link": link}, lines)


def abort(where: Where, yes: Yes = False, as_json: Json = False) -> None:
    """Call a game off, before everyone has had a turn."""
    game = as_host(where)
    confirm(_("Call the game off? Nobody wins"), yes, as_json)
    report(as_json, game.abort(), _("The game is called off."))


def _seat_of(words: list[str], summary: Summary) -> tuple[int, str]:
    shown = told_apart([one.name for one in summary.seats])
    number = find_player(" ".join(words), {one.seat: shown[one.seat] for one in summary.seats if one.name})
    return number, shown[number]
