"""Routes for the boards and cards that games are played with."""

from emerald_engine import Edition
from emerald_service.api.operation import Operation
from emerald_service.api.routes import Routes
from emerald_service.games.service import Service
from emerald_service.games.visit import Visit
from emerald_service.problems import Problem
from emerald_service.wire import EditionList, EditionTitle

routes = Routes("editions", "The names and numbers behind the ids in a view.")


@routes.serve(Operation("GET", "/v1/editions", EditionList, uses_store=False))
def list_editions(service: Service) -> EditionList:
    """List the editions

    Those that a new game can be created with. `standard` is built in.
    """
    return EditionList(
        [EditionTitle(one.id, one.name, one.description) for one in service.editions.offered.values()]
    )


@routes.serve(Operation("GET", "/v1/editions/<id>", Edition, refusals=("not-found",), uses_store=False))
def get_edition(service: Service, id: str) -> Edition:
    """Get an edition

    Its cities, routes, agents, cards and numbers.
    """
    offered = service.editions.offered
    if id not in offered:
        raise Problem("not-found", f"There is no such edition here. Choose from: {', '.join(offered)}.")
    return offered[id]


@routes.serve(Operation("GET", "/v1/games/<id>/edition", Edition))
def get_game_edition(visit: Visit) -> Edition:
    """Get a game's edition

    The one that it was created with, even if the server's has changed or gone since.
    """
    return visit.sitting.edition
