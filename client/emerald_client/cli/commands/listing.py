"""The commands that list games, and say which of yours is the current one."""

from itertools import islice
from typing import Annotated, Any

import typer

from emerald_client.cli.options import Json, Where
from emerald_client.failures import usage
from emerald_client.output import columns, report
from emerald_client.parsing.links import read_link
from emerald_client.parsing.matching import candidates
from emerald_client.render.lobby import games_table, opponents, state_of
from emerald_client.render.text import safe, table
from emerald_client.render.times import local_date
from emerald_client.storage.my_games import MyGame, game_named, my_games, titles_of
from emerald_client.storage.seats import Seat, connect, find_seat, find_server, saved_seats
from emerald_engine.words.language import N_, _, pgettext
from emerald_engine.words.names import side_name
from emerald_protocol.accounts import InboxGame

_MOST_LOBBIES = 50
_GONE = N_("gone")
_TROUBLES = {
    "unreachable": N_("server unreachable"),
    "removed": N_("you were removed"),
    "replaced": N_("seat has a new token"),
    "gone": N_("gone: 'leave' forgets it"),
}


def games(
    user: Where,
    every: Annotated[
        bool, typer.Option("--all", help="List every finished game, and not only the latest.")
    ] = False,
    public: Annotated[bool, typer.Option("--public", help="List the server's open games instead.")] = False,
    as_json: Json = False,
) -> None:
    """List your games, and whose move it is in each."""
    if public:
        return _open_lobbies(find_server(user), as_json)
    (mine, has_more), current = my_games(user, every), next(saved_seats(), None)
    entries = [_entry(game, current) for game in mine]
    rows = [
        [
            "",
            _("Game"),
            _("Title"),
            _("You"),
            pgettext("a column of games", "Against"),
            _("Date"),
            _("Side"),
            _("State"),
            _("Talk"),
            _("Server"),
        ]
    ]
    for game, entry in zip(mine, entries, strict=True):
        state = (
            state_of(game.summary, game.deadline)
            if game.summary
            else _(_TROUBLES.get(str(game.trouble), _GONE))
        )
        talk = _("{count} new").format(count=entry["unread"]) if entry["unread"] else ""
        cells = (
            entry["id"],
            entry["title"] or "",
            entry["player"],
            ", ".join(entry["opponents"]),
            local_date(entry["created_at"]) if entry["created_at"] else "",
            side_name(entry["side"]) if entry["side"] else "",
            state,
            talk,
        )
        rows.append(["*" * entry["current"], *map(safe, cells), safe(entry["server"].partition("://")[2])])
    nothing = _("You have no games. Start one with 'emerald new', or find one with 'emerald games --public'.")
    lines = games_table(rows, columns()) if entries else [nothing]
    if any(entry["invited"] for entry in entries):
        lines.append(_("'emerald join GAME' accepts an invitation; 'emerald leave --game GAME' declines."))
    if has_more:
        lines.append(_("'emerald games --all' lists your older games too."))
    return report(as_json, {"games": entries}, lines)


def _entry(game: MyGame, current: Seat | None) -> dict[str, Any]:
    seat, summary = game.seat, game.summary
    result = summary.result if summary else None
    own = result.scores[summary.your_seat] if summary and result and summary.your_seat is not None else None
    return {
        "id": seat.game,
        "server": seat.server,
        "player": seat.name,
        "seat": seat.seat,
        "status": summary.status if summary else "unreachable" if game.trouble == "unreachable" else "gone",
        "waiting_for": summary.waiting_for if summary else [],
        "your_turn": bool(summary and summary.your_seat in summary.waiting_for),
        "current": seat == current,
        "title": summary.name if summary else None,
        "opponents": opponents(summary) if summary else [],
        "created_at": summary.created_at if summary else None,
        "side": own.identity if own else None,
        "won": own.seat in result.winners if own and result else None,
        "deadline": game.deadline,
        "invited": isinstance(summary, InboxGame) and summary.invited,
        "unread": summary.unread if isinstance(summary, InboxGame) else None,
    }


def _open_lobbies(server: str, as_json: bool) -> None:
    lobbies = list(islice(connect(server, with_key=False).games("open"), _MOST_LOBBIES))
    rows = [[_("Game"), _("Seats"), _("Name"), _("Players")]]
    for lobby in lobbies:
        seated = [safe(seat.name) for seat in lobby.seats if seat.name is not None]
        title = safe(lobby.name or "") + _(" (rigged)") * lobby.rigged + _(" (rated)") * lobby.rated
        rows.append([safe(lobby.id), f"{len(seated)}/{lobby.players}", title, ", ".join(seated)])
    nothing = _("No game on {server} is open. Start one with 'emerald new'.").format(server=server)
    report(as_json, {"games": lobbies}, table(rows, columns()) if lobbies else nothing)


def switch(
    user: Where,
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A game's title, id or link; or a player.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Choose which game, or whose seat, commands use."""
    if not (game or user.player):
        raise usage(_("Say which game, or which player with --as. 'emerald games' lists them."))
    where, _invite = read_link(user._replace(game=game))
    seat = _meant(where.game, where) if where.game else find_seat(where)
    seat.save()
    fields = {"id": seat.game, "server": seat.server, "player": seat.name, "seat": seat.seat}
    report(
        as_json,
        fields,
        _("You are now {name} in game {game}.").format(name=safe(seat.name), game=safe(seat.game)),
    )


def _meant(typed: str, where: Where) -> Seat:
    """A saved game's id or a saved player's name is known at once. For a title, the servers are asked."""
    seats = list(saved_seats(where.server))
    if any(seat.game == typed for seat in seats):
        return find_seat(where)
    as_player = where._replace(game=None, player=typed)
    if any(seat.name.casefold() == typed.casefold() for seat in seats):
        return find_seat(as_player)
    games, _has_more = my_games(where._replace(game=None))
    if not candidates(typed, titles_of(games)) and candidates(
        typed, {seat.name: seat.name for seat in seats}
    ):
        return find_seat(as_player)
    id = game_named(typed, games)
    return next(seat for seat in [*seats, *(game.seat for game in games)] if seat.game == id)
