"""Sending one move from the shell, and saying what came of it."""

from collections.abc import Callable
from typing import Annotated

import typer

from emerald_client.cli.asking import can_ask, confirm, warn
from emerald_client.cli.options import DryRun, Json, Where, Yes
from emerald_client.cli.scenes import with_news
from emerald_client.errors import Problem, Unavailable
from emerald_client.failures import Failure, usage
from emerald_client.output import columns, report, show, show_json
from emerald_client.parsing.lookups import from_list
from emerald_client.parsing.typed_json import read_object
from emerald_client.remote_game import RemoteGame, no_prompt
from emerald_client.render.coach import preview_lines
from emerald_client.render.moves import advice_if_refused, ending_warning
from emerald_client.render.scene import Draft, Scene
from emerald_client.render.screen import after_move
from emerald_client.sessions.ratings import with_ratings
from emerald_client.storage import home
from emerald_client.storage.seats import Seat, find_seat
from emerald_client.storage.shown_moves import ShownMoves
from emerald_engine.model.choices import Preview
from emerald_engine.words.language import _

Listed = Annotated[int, typer.Argument(min=1, metavar="N", help="The move's number in that list.")]


def preview(number: Listed, where: Where, as_json: Json = False) -> None:
    """Show what a move from the last list would do.

    It shows the payment, your score and the risks. For any other move, add --dry-run to its command.
    """
    do(number, where, dry_run=True, as_json=as_json)


def do(
    number: Listed,
    where: Where,
    yes: Yes = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Make a move from the list that 'moves' or 'hint' last showed."""
    seat = find_seat(where)
    if not (path := ShownMoves.path(seat)).exists():
        raise usage(_("No list of moves has been shown for this seat. Run 'emerald moves' first."))
    shown = home.read(path, ShownMoves)

    def pick(scene: Scene) -> Draft:
        if not scene.view.result and (not scene.view.prompt or scene.view.prompt.id != shown.prompt_id):
            raise Failure(_("That list is out of date. Run 'emerald moves' again."), "stale-prompt")
        return from_list(shown.moves, number)

    make_move(seat, yes, as_json, pick, dry_run)


def send(
    move: Annotated[str, typer.Argument(metavar="JSON", help="A move object, or - to read one from input.")],
    where: Where,
    yes: Yes = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Send any move, as the API takes it."""
    draft = read_object(move, "The move")
    make_move(find_seat(where), yes, as_json, lambda scene: draft, dry_run)


def make_move(seat: Seat, yes: bool, as_json: bool, compose: Callable[[Scene], Draft], dry_run: bool) -> None:
    game = seat.remote()
    view = game.view()
    if view.status == "open":
        raise no_prompt(view)
    before = Scene(view, game.edition()) if as_json else with_news(game, view)
    move = compose(before)
    if dry_run:
        with advice_if_refused(before, move):
            foreseen = game.preview(move)
        report(as_json, foreseen, preview_lines(before, foreseen, columns()))
        return
    if can_ask(as_json) and not yes and (warning := ending_warning(before, _preview(game, move))):
        warn(warning, as_json)
        confirm(_("Go on?"), yes, as_json)
    with advice_if_refused(before, move):
        after = game.act(move, events_after=view.last_seq)
    if as_json:
        show_json(after)
    else:
        show(after_move(before, with_ratings(Scene(after, before.edition, after.events), game), columns()))


def _preview(game: RemoteGame, move: Draft) -> Preview | None:
    """None if the move is illegal."""
    try:
        return game.preview(move)
    except Unavailable:
        raise
    except Problem:
        return None
