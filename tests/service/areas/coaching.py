"""The routes that explain a game to its players, and coach them."""

from tests.service.match import Match, ok


def generated_requests(line):
    playing, finished = Match(line, 3, hints=True), Match(line)
    playing.deploy()
    ok(finished.resign(0))
    return {
        "^/v1/games/.*/(guide|recap|hint)$": ({"id": playing.id}, playing.tokens[0]),
        "^/v1/games/.*/(review|practice)$": ({"id": finished.id}, finished.tokens[0]),
    }
