"""The routes that explain a game to its players."""

from tests.service.match import Match


def generated_requests(line):
    playing = Match(line, 3)
    playing.deploy()
    return {"^/v1/games/.*/(guide|recap)$": ({"id": playing.id}, playing.tokens[0])}
