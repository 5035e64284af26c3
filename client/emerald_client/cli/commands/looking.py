"""The commands that look at a game on a server, talk at its table and wait for it."""

import math
from typing import Annotated

import typer

from emerald_client.cli.asking import warn
from emerald_client.cli.options import Json, Where, duration, names
from emerald_client.cli.scenes import look, with_news
from emerald_client.failures import Exit
from emerald_client.output import columns, report, rows, show, show_json
from emerald_client.parsing.lookups import board_lines, find_command
from emerald_client.remote_game import RemoteGame, no_prompt
from emerald_client.render import screen
from emerald_client.render.moves import move_list
from emerald_client.render.players import hand_page
from emerald_client.render.sentences import log_lines
from emerald_client.render.text import paragraphs, safe
from emerald_client.storage import home
from emerald_client.storage.seats import Seat, find_seat, seat_in, signed_in
from emerald_client.storage.shown_moves import ShownMoves
from emerald_engine.model.view import View
from emerald_engine.words.language import _, all_of, sentences
from emerald_protocol.accounts import Inbox, InboxGame


def status(where: Where, as_json: Json = False) -> None:
    """Show the position, your hand and what has happened."""
    game = find_seat(where).remote()
    _show_status(game, game.view(), as_json)


def _show_status(game: RemoteGame, view: View, as_json: bool) -> None:
    if as_json:
        show_json(view)
    else:
        show(screen.status(with_news(game, view), columns(), rows()))


def board(
    where: Where,
    city: Annotated[list[str] | None, names("[CITY]", "Show this city in full, with its fares.")] = None,
    as_json: Json = False,
) -> None:
    """Show the cities, routes, cards on offer and players."""
    scene = look(find_seat(where).remote())
    fields = ("tracks", "supplies", "cities", "effects", "agents", "seats")
    parts = {field: getattr(scene.view, field) for field in fields} | {"links": scene.edition.links}
    report(as_json, parts, board_lines(scene, " ".join(city or ()), columns()))


def hand(where: Where, as_json: Json = False) -> None:
    """Show your cards, side, tokens, deck and discards."""
    scene = look(find_seat(where).remote())
    if scene.view.you is None:
        raise no_prompt(scene.view)
    report(as_json, scene.view.you, hand_page(scene, columns()))


def moves(
    where: Where,
    command: Annotated[
        str | None, typer.Argument(metavar="[ACTION]", help="List only this action's moves, such as claim.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List your legal moves, numbered for 'do'."""
    seat = find_seat(where)
    scene = look(seat.remote())
    wanted = find_command(command)
    if not (prompt := scene.view.prompt):
        nothing: dict[str, object] = {"id": None, "kind": None, "text": None, "moves": [], "truncated": False}
        return report(as_json, nothing, [safe(no_prompt(scene.view).detail)])
    home.write(ShownMoves.path(seat), ShownMoves(prompt_id=prompt.id, moves=scene.listed()))
    return report(as_json, prompt, [screen.awaited(scene), *move_list(scene, columns(), wanted)])


def log(
    where: Where,
    last: Annotated[int, typer.Option(min=1, metavar="N", help="Show this many of the latest events.")] = 30,
    after: Annotated[
        int | None,
        typer.Option(min=0, metavar="SEQ", help="Show the events after this `seq`, which --json gives."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Show the whole game.")] = False,
    as_json: Json = False,
) -> None:
    """Show what has happened, and the table talk."""
    game = find_seat(where).remote()
    scene = look(game)
    if after is None:
        after = 0 if everything else max(0, scene.view.last_seq - last)
    events = game.events(after)
    report(as_json, {"events": events}, log_lines(scene, events, columns()) or _("Nothing has happened yet."))


def say(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="Everyone at the table reads it.")],
    where: Where,
    as_json: Json = False,
) -> None:
    """Say something to the table."""
    report(as_json, find_seat(where).remote().say(" ".join(text)), _("Said."))


def wait(
    where: Where,
    timeout: Annotated[
        float | None, duration("Give up after this long, such as 90s. With 0, check once and exit.")
    ] = None,
    any_game: Annotated[
        bool,
        typer.Option(
            "--any", help="Wait on all of your account's games, and switch to the first that awaits you."
        ),
    ] = False,
    as_json: Json = False,
) -> None:
    """Wait until it is your move.

    The exit code is 0 if it is your move, 4 if the time ran out, and 5 if the game is over.
    """
    seat = _first_to_await(where, timeout, as_json) if any_game else find_seat(where)
    game = seat.remote()
    view = game.view()
    if not (view.prompt or view.result or timeout == 0 or any_game):
        # The server was there a moment ago, so it is worth riding out a restart.
        view = seat.remote(attempts=30, patience=min(120, timeout or math.inf)).wait(timeout)
    _show_status(game, view, as_json)
    if not view.prompt:
        raise typer.Exit(Exit.GAME_OVER if view.result else Exit.TIMED_OUT)


def _first_to_await(where: Where, timeout: float | None, as_json: bool) -> Seat:
    client = signed_in(where)
    inbox = client.wait(0)
    if timeout != 0 and not any(game.your_turn for game in inbox.games):
        if hint := _idle_hint(inbox):
            warn(sentences([hint, _("Waiting for a move; Ctrl-C stops.")]), as_json)
        inbox = signed_in(where, attempts=30, patience=min(120, timeout or math.inf)).wait(timeout)
    if not (game := next((game for game in inbox.games if game.your_turn), None)):
        report(
            as_json, inbox, paragraphs([sentences([_("No game awaits you."), _idle_hint(inbox)])], columns())
        )
        raise typer.Exit(Exit.TIMED_OUT)
    seat = seat_in(client, game)
    seat.save()
    if not as_json:
        show(_("Your move in {game}, which is now your current game.").format(game=_title(game)))
    return seat


def _title(game: InboxGame) -> str:
    return safe(game.name or _("game {id}").format(id=game.id))


def _idle_hint(inbox: Inbox) -> str:
    """Why waiting alone may never bring a move, if there is a reason."""
    if invited := [_title(game) for game in inbox.games if game.invited]:
        return _("You are invited to {games}: 'emerald join' accepts.").format(games=all_of(invited))
    if all(game.status == "finished" for game in inbox.games):
        return sentences(
            [_("You have no game in play."), _("'emerald games' shows who won.") * bool(inbox.games)]
        )
    return ""
