"""All of a person's games: the seats saved here, and those in their account's inbox."""

from collections.abc import Iterator

from msgspec import Struct

from emerald_client.client import Client
from emerald_client.errors import Problem, Unavailable
from emerald_client.failures import usage
from emerald_client.parsing.links import Where, read_link
from emerald_client.parsing.matching import candidates, find
from emerald_client.render.text import safe
from emerald_client.storage.seats import Seat, connect, find_server, saved_seats, seat_in
from emerald_engine.words.language import _, one_of
from emerald_protocol.accounts import Inbox, InboxGame
from emerald_protocol.games import Summary


class MyGame(Struct):
    """With no `summary`, `trouble` says why: "unreachable", "gone", "removed" or "replaced"."""

    seat: Seat
    summary: Summary | None = None
    deadline: str | None = None
    trouble: str | None = None


def my_games(where: Where, every: bool = False) -> tuple[list[MyGame], bool]:
    """The inbox in its own order, then the other saved seats; and whether older games are left out."""
    seats = list(saved_seats(read_link(where)[0].server))
    if where.player:
        meant = candidates(where.player, {seat.name: seat.name for seat in seats})
        seats = [seat for seat in seats if seat.name in meant]
    found, down, has_more = [], set[str](), False
    client = connect(find_server(where), where.player, attempts=2, patience=3)
    try:
        if client.key:
            for page in _pages(client, client.inbox(), every):
                found += [MyGame(seat_in(client, game), game, game.deadline) for game in page.games]
                has_more = bool(page.next_cursor)
    except Unavailable:
        if not seats:
            raise
        down.add(client.server)
    in_inbox = [game.seat for game in found]
    return [*found, *(_ask(seat, down) for seat in seats if seat not in in_inbox)], has_more


def games_from(client: Client, page: Inbox) -> Iterator[InboxGame]:
    """The games on this page of the inbox, and on later ones until finished games begin."""
    return (game for one in _pages(client, page, every=False) for game in one.games)


def _pages(client: Client, page: Inbox, every: bool) -> Iterator[Inbox]:
    yield page
    while page.next_cursor and (every or (page.games and page.games[-1].status != "finished")):
        yield (page := client.inbox(cursor=page.next_cursor))


def _ask(seat: Seat, down: set[str]) -> MyGame:
    if seat.server not in down:
        game = seat.remote(attempts=2, patience=3)
        try:
            summary = game.summary()
            has_clock = summary.waiting_for and (summary.turn_seconds or summary.reaction_seconds)
            return MyGame(seat, summary, game.view().deadline if has_clock else None)
        except Unavailable:
            down.add(seat.server)
        except Problem as problem:
            return MyGame(seat, trouble=problem.body.get("reason", "gone"))
    return MyGame(seat, trouble="unreachable")


def titles_of(games: list[MyGame]) -> dict[str, str]:
    return {game.seat.game: safe(game.summary.name) for game in games if game.summary and game.summary.name}


def game_named(typed: str, games: list[MyGame]) -> str:
    """The id of the game with this title or id."""
    titles = titles_of(games)
    # A rematch has the title of the game before it, so live games are tried first.
    live = titles_of([game for game in games if game.summary and game.summary.status != "finished"])
    return find(typed, "game of yours", live, {game.seat.game: game.seat.game for game in games} | titles)


def invitation(where: Where) -> str | None:
    """The id of the game to which the account is invited: its only one, or the one titled `where.game`."""
    client = connect(find_server(where), where.player)
    games = [game for game in client.inbox("open").games if game.invited] if client.key else []
    titles = {game.id: safe(game.name or game.id) for game in games}
    meant = candidates(where.game, titles) if where.game else list(titles)
    if len(meant) > 1:
        choice = one_of(f"{id} ({titles[id]})" if titles[id] != id else id for id in meant)
        raise usage(_("Say which invitation you accept: {choice}.").format(choice=choice), matches=meant)
    return meant[0] if meant else None
