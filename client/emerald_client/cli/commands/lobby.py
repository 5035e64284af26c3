"""The commands that make games, and take, give and leave their seats."""

from typing import Annotated, Literal

import typer

from emerald_client.cli.asking import confirm, warn
from emerald_client.cli.options import (
    GameId,
    Json,
    MaxRounds,
    Name,
    Seed,
    Server,
    ServerEdition,
    SetupFile,
    Where,
    Yes,
    duration,
    seats,
)
from emerald_client.failures import usage
from emerald_client.output import report
from emerald_client.parsing.bots import BOTS_HELP, against_bots, find_bots
from emerald_client.parsing.links import is_game_id, read_link
from emerald_client.parsing.typed_json import read_object
from emerald_client.render.lobby import game_link, haste_warnings
from emerald_client.render.scene import LETTERS
from emerald_client.render.text import quoted_for_shell, safe
from emerald_client.render.times import time_until
from emerald_client.replies import Summary
from emerald_client.storage import seating
from emerald_client.storage.my_games import game_named, invitation, my_games
from emerald_client.storage.seats import Seat, connect, find_seat, find_server
from emerald_engine.model.vocabulary import DEFAULT_EDITION
from emerald_engine.words.language import _, ngettext


def new(
    players: Annotated[int | None, seats("How many seats.")] = None,
    name: Name = None,
    bots: Annotated[str, typer.Option(metavar="A,B", help=f"Bots for the last seats: {BOTS_HELP}.")] = "",
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The game's name in the lobby.")] = None,
    edition: ServerEdition = DEFAULT_EDITION,
    private: Annotated[
        bool, typer.Option("--private", help="Do not list it. Only the link lets people in.")
    ] = False,
    turn_seconds: Annotated[
        float | None, duration("A clock for each action, such as 90s or 2d. Default: none.")
    ] = None,
    reaction_seconds: Annotated[
        float | None,
        duration("A clock for each question, such as whether to interrupt. Default: --turn-seconds."),
    ] = None,
    idle_seconds: Annotated[
        float | None, duration("How long a player may stay away before you can remove them. Default: 1d.")
    ] = None,
    reserved: Annotated[
        str, typer.Option(metavar="A,B", help="Keep seats for these accounts, and invite them.")
    ] = "",
    interrupts: Annotated[
        Literal["ask", "orders"] | None,
        typer.Option(
            help="'ask' (the default) asks each player. 'orders' uses what they gave 'emerald orders'."
        ),
    ] = None,
    takebacks: Annotated[bool, typer.Option("--takebacks", help="Allow 'emerald undo'.")] = False,
    hints: Annotated[
        bool | None, typer.Option(help="Allow 'emerald hint'. Default: only for one player among bots.")
    ] = None,
    rated: Annotated[
        bool, typer.Option("--rated", help="Count it for ratings. Needs --turn-seconds.")
    ] = False,
    max_rounds: MaxRounds = None,
    seed: Seed = None,
    setup: SetupFile = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Create a game on a server, and take its first seat."""
    address = find_server(Where(server))
    name = seating.own_name(name, address)
    client = connect(address, name)
    bot_names = find_bots(bots)
    if players is None:
        if not bot_names:
            raise usage(_("Say how many seats with --players, or play against bots alone with --bots."))
        bot_names = against_bots(bot_names, None)
        players = len(bot_names) + 1
    made = client.create(
        players,
        bots=bot_names,
        name=title,
        edition=edition,
        private=private,
        turn_seconds=turn_seconds,
        reaction_seconds=reaction_seconds,
        idle_seconds=idle_seconds,
        reserved=reserved.replace(",", " ").split() or None,
        interrupts=interrupts,
        takebacks=takebacks or None,
        hints=hints,
        rated=rated or None,
        max_rounds=max_rounds,
        seed=seed,
        setup=setup and read_object(setup, "--setup"),
    )
    if seed is not None:
        warn(
            _("A finished game's record shows its seed, so a second game on this seed has no secrets."),
            as_json,
        )
    seat = seating.host(client.server, made, name)
    _report_seated(seat, as_json, host_token=made.host_token, invite=made.invite)


def join(
    link: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            help="The game's id or link, or the title of one that you are invited to. With no GAME, this "
            "accepts your invitation; or, with --name, seats another person in your current game.",
        ),
    ] = None,
    name: Name = None,
    token: Annotated[
        str | None,
        typer.Option("--token", metavar="TOKEN", help="The token of a seat that you already have."),
    ] = None,
    invite: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="A private game's invite, if you give its id and not its link."),
    ] = None,
    server: Server = None,
    game: GameId = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Take a seat, or bring yours from another machine."""
    where, linked_invite = read_link(Where(server, link or game, token))
    if not where.token and (not is_game_id(where.game) if where.game else not name):
        where = where._replace(game=invitation(where._replace(player=name)) or where.game)
    if not (where.game or name):
        raise usage(_("Give the game's id or link. 'emerald games --public' lists the open ones."))
    game = where.game or find_seat(Where(server)).game
    address = find_server(where)
    seat = Seat(server=address, game=game, name=seating.own_name(name, address), token=where.token)
    seat.invite = invite or linked_invite

    def before_sitting(summary: Summary) -> None:
        if warnings := haste_warnings(summary):
            warn(" ".join(warnings), as_json)
            confirm(_("Join anyway?"), yes, as_json)

    _report_seated(seating.enter(seat, before_sitting), as_json)


def _report_seated(seat: Seat, as_json: bool, **secrets: str | None) -> None:
    summary = seat.remote().summary()
    if seat.seat is None:
        lines = [_("Game {id}: you are the host.").format(id=safe(summary.id))]
    else:
        text = _("Game {id}: you are {name}, in seat {letter}.")
        lines = [text.format(id=safe(summary.id), name=safe(seat.name), letter=LETTERS[seat.seat])]
    if summary.reserved:
        lines.append(_("Invited, with a seat kept: {names}.").format(names=safe(", ".join(summary.reserved))))
    if (free := sum(one.name is None for one in summary.seats) - len(summary.reserved)) > 0:
        lines.append(
            ngettext(
                "It needs {count} more player, who can open this link in a browser, or run:",
                "It needs {count} more players, who can open this link in a browser, or run:",
                free,
            ).format(count=free)
        )
        lines.append(f"  emerald join {quoted_for_shell(game_link(summary, invite=seat.invite))} --name NAME")
    if summary.status == "open" and summary.expires_at:
        lines.append(
            _("If nobody joins in {time}, the server deletes the game.").format(
                time=time_until(summary.expires_at)
            )
        )
    if summary.hints:
        lines.append(_("Every player may ask for a hint, with 'emerald hint'."))
    lines.append(_("Next: 'emerald play', or 'emerald status' and one command for each move."))
    report(
        as_json,
        {"id": summary.id, "url": summary.url, "seat": seat.seat, "token": seat.token, **secrets},
        lines,
    )


def rematch(where: Where, as_json: Json = False) -> None:
    """Play again with the same players and options.

    The game starts when every player has run this.
    """
    mine = find_seat(where)
    game = mine.remote().rematch()
    again = Seat(server=mine.server, game=game.id, name=mine.name, seat=game.seat, token=game.token)
    again.save()
    _report_seated(again, as_json)


def seat(
    where: Where,
    new_token: Annotated[
        bool, typer.Option("--new-token", help="Get a new token. The old one stops working.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Print your seat's secret link and token."""
    mine = find_seat(where)
    if new_token:
        seating.renew_token(mine)
    summary = mine.remote().summary()
    mine.invite = mine.invite or summary.invite or None
    own = game_link(summary, token=mine.token) if mine.token else game_link(summary, invite=mine.invite)
    name = mine.name if summary.your_seat is None else summary.seats[summary.your_seat].name
    fields = {"id": summary.id, "url": summary.url, "seat": summary.your_seat, "token": mine.token}
    fields |= {"name": name, "link": own, "host_token": mine.host_token, "invite": mine.invite}
    lines = [
        _("Game {id}, for others to join or watch: {link}").format(
            id=safe(summary.id), link=game_link(summary, invite=mine.invite)
        )
    ]
    if mine.token:
        lines += [
            _("{name}'s token: {token}").format(name=safe(name), token=safe(mine.token)),
            _(
                "This link shows your hand in a browser, and 'emerald join LINK' brings your seat "
                "to another machine:"
            ),
            f"  {own}",
        ]
    if mine.host_token:
        lines.append(_("Host token: {host_token}").format(host_token=safe(mine.host_token)))
    report(as_json, fields, lines)


def leave(where: Where, as_json: Json = False) -> None:
    """Leave a game that has not started, or is over.

    With --game, this also declines an invitation. --game may be a title.
    """
    named = read_link(where)[0]
    if named.game and not is_game_id(named.game):
        where = named._replace(game=game_named(named.game, my_games(named._replace(game=None))[0]))
    mine = find_seat(where)
    still_host = seating.leave(mine)
    text = _("You left game {id}, but still host it.") if still_host else _("You left game {id}.")
    report(as_json, {"id": mine.game}, text.format(id=safe(mine.game)))
