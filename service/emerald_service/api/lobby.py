"""Routes for games and their seats."""

from msgspec import UNSET

from emerald_service.api import incoming
from emerald_service.api.operation import Operation
from emerald_service.api.routes import Routes
from emerald_service.games import lobby
from emerald_service.games.reading import summary_fields
from emerald_service.games.service import Service
from emerald_service.games.visit import Visit
from emerald_service.wire import (
    CreatedGame,
    GamePage,
    GamesQuery,
    Joined,
    NewBot,
    NewGame,
    NewPlayer,
    Occupant,
    Summary,
)

routes = Routes("lobby", "Create a game, find one and take a seat.")


@routes.serve(
    Operation(
        "POST",
        "/v1/games",
        CreatedGame,
        status=201,
        caller="operator",
        body=NewGame,
        example={"players": 2, "bots": ["heuristic"]},
        refusals=("rate-limited",),
        takes_key=True,
    )
)
def create_game(service: Service, body: NewGame, key: str | None) -> CreatedGame:
    """Create a game

    This does not seat you: join it next. It starts when its last seat is taken.
    """
    service.creates.spend(incoming.client_network(service.settings))
    head, host_token, invite = lobby.create(service, body, key)
    summary = summary_fields(head, incoming.site(service.settings))
    return CreatedGame(**summary, host_token=host_token, invite=invite or UNSET)


@routes.serve(Operation("GET", "/v1/games", GamePage, query=GamesQuery))
def list_games(service: Service, query: GamesQuery) -> GamePage:
    """List the public games

    Newest first. A page may be short, or even empty, and still have a `next_cursor`.
    """
    heads, next_cursor = service.index.page(query.status, query.limit, query.cursor)
    site = incoming.site(service.settings)
    return GamePage([Summary(**summary_fields(head, site)) for head in heads], next_cursor)


@routes.serve(Operation("GET", "/v1/games/<id>", Summary))
def get_game(visit: Visit) -> Summary:
    """Get a game's summary

    Its options and who is seated. The seed and the setup are never shown.
    """
    return Summary(**summary_fields(visit.sitting.head, incoming.site(visit.service.settings), visit.seat))


@routes.serve(Operation("DELETE", "/v1/games/<id>", status=204, caller="host", refusals=("already-started",)))
def delete_game(visit: Visit) -> None:
    """Delete a game

    The host may, before it starts or after it ends.
    """
    lobby.delete(visit)


@routes.serve(
    Operation(
        "POST",
        "/v1/games/<id>/seats",
        Joined,
        status=201,
        body=NewPlayer,
        example={"name": "Ada"},
        refusals=("game-full", "rate-limited"),
        takes_key=True,
    )
)
def join_game(visit: Visit, body: NewPlayer, key: str | None) -> Joined:
    """Join a game

    You take the lowest free seat. Keep the token: the server stores only its hash.
    """
    visit.service.joins.spend(incoming.client_network(visit.service.settings))
    return lobby.join(visit, body.name, key)


@routes.serve(
    Operation(
        "POST",
        "/v1/games/<id>/bots",
        Occupant,
        status=201,
        caller="host",
        body=NewBot,
        example={"bot": "heuristic"},
        refusals=("game-full", "rate-limited"),
        takes_key=True,
    )
)
def add_bot(visit: Visit, body: NewBot, key: str | None) -> Occupant:
    """Add a bot

    The host gives the lowest free seat to a built-in bot.
    """
    visit.service.joins.spend(incoming.client_network(visit.service.settings))
    return lobby.add_bot(visit, body.bot, key)


@routes.serve(
    Operation(
        "DELETE",
        "/v1/games/<id>/seats/<int:seat>",
        status=204,
        caller="seat or host",
        refusals=("already-started", "game-over"),
        takes_key=True,
    )
)
def remove_seat(visit: Visit, seat: int, key: str | None) -> None:
    """Free a seat, or remove an absent player

    Before the start, that seat or the host frees it, and its token dies. During play, the host resigns
    a seat that the game has awaited for longer than `idle_seconds`.
    """
    lobby.remove(visit, seat, key)
