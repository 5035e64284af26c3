"""What a rated game did to its players' ratings, for its final count."""

import time
from contextlib import suppress
from typing import Final

from emerald_client.errors import Problem
from emerald_client.remote_game import RemoteGame
from emerald_client.render.scene import Scene

# The server's worker counts a game just after its end.
_PAUSES: Final = (0, 0.1, 0.2, 0.4, 0.8)


def with_ratings(scene: Scene, game: RemoteGame) -> Scene:
    """The final count is worth showing without them, so this never fails."""
    with suppress(Problem):
        for pause in _PAUSES if scene.view.result else ():
            time.sleep(pause)
            if not (counted := game.rating_changes()).pending:
                scene.rating_changes = counted.changes
                break
    return scene
