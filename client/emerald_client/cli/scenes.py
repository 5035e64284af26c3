"""A game on a server, fetched as a scene to show."""

from emerald_client.remote_game import RemoteGame
from emerald_client.render.news import last_action
from emerald_client.render.scene import Scene
from emerald_engine.model.view import View

# More events than a round of five turns makes.
_RECENT = 120


def look(game: RemoteGame) -> Scene:
    return Scene(game.view(), game.edition())


def with_news(game: RemoteGame, view: View) -> Scene:
    """The scene with every event since the viewer last acted."""
    after = max(0, view.last_seq - _RECENT)
    scene = Scene(view, game.edition(), game.events(after))
    if after and view.you and not view.result and last_action(scene) is None:
        scene.events = game.events()
    scene.events = [event for event in scene.events if event.seq <= view.last_seq]
    return scene
