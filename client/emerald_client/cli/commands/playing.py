"""The commands for a player that are not moves: taking one back, standing orders and resigning."""

from typing import Annotated, Literal

import typer

from emerald_client.cli.asking import confirm
from emerald_client.cli.options import Json, Where, Yes, names
from emerald_client.cli.scenes import look
from emerald_client.output import columns, report
from emerald_client.parsing.naming import orders_from
from emerald_client.render.players import orders_in_words
from emerald_client.render.scene import Scene
from emerald_client.render.screen import after_move
from emerald_client.storage.seats import find_seat
from emerald_engine.words.language import _


def undo(where: Where, as_json: Json = False) -> None:
    """Take back your last move.

    The game must have been made with --takebacks.
    You cannot if the move showed something hidden, or if someone else has moved since.
    """
    game = find_seat(where).remote()
    before = look(game)
    view = game.take_back(events_after=before.view.last_seq)
    report(as_json, view, after_move(before, Scene(view, before.edition, view.events), columns()))


def orders(
    where: Where,
    agents: Annotated[
        list[str] | None, names("[AGENT]...", "The tokens to interrupt with, or 'none'.")
    ] = None,
    against: Annotated[
        Literal["anyone", "me"] | None,
        typer.Option(help="With 'me', interrupt only attempts on your agents. Default: anyone."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show or give your standing orders for interrupts.

    In a game made with '--interrupts orders', nobody is asked whether to interrupt an assassination.
    Your orders decide for you. Nobody else can see them.
    """
    game = find_seat(where).remote()
    scene, given = look(game), game.orders()
    if agents or against:
        given = game.set_orders(
            orders_from(scene, agents) if agents else given.interrupt_with, against or "anyone"
        )
    unused = (
        []
        if game.summary().interrupts == "orders"
        else [_("This game asks you each time, and does not use orders.")]
    )
    report(as_json, given, [*orders_in_words(scene, given, columns()), *unused])


def resign(where: Where, yes: Yes = False, as_json: Json = False) -> None:
    """Give up the game.

    A bot plays your seat to the end, and cannot win.
    """
    mine = find_seat(where)
    confirm(_("Resign? It cannot be undone"), yes, as_json)
    report(as_json, mine.remote().resign(), _("You resigned. 'emerald status' still shows the game."))
