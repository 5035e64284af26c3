"""A game on a server, fetched as a scene to show."""

from emerald_client.remote_game import RemoteGame
from emerald_client.render.scene import Scene
from emerald_client.sessions.ratings import with_ratings
from emerald_engine.model.view import View
from emerald_engine.words.recap import last_action

# More events than a round of five turns makes.
_RECENT = 120


def look(game: RemoteGame) -> Scene:
    return Scene(game.view(), game.edition())


def with_news(game: RemoteGame, view: View) -> Scene:
    """The scene with every event since the viewer last acted."""
    after = max(0, view.last_seq - _RECENT)
    events = game.events(after)
    if after and view.you and not view.result and last_action(events, view.you.seat) is None:
        events = game.events()
    scene = Scene(view, game.edition(), [event for event in events if event.seq <= view.last_seq])
    return with_ratings(scene, game)
