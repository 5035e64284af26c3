"""Positions that this process has lately opened or saved, so that it need not decode them again.

Each is found by the whole snapshot that Redis has just returned, so it can never be out of date.
"""

from collections import OrderedDict
from typing import Final

from emerald_engine import Edition, Game

_MOST: Final = 256
# A game logs every event since it was decoded, so one that is passed from move to move would grow.
_LONGEST_LOG: Final = 100

_positions: OrderedDict[tuple[bytes, Edition], Game] = OrderedDict()


def opened(snapshot: bytes, edition: Edition) -> Game:
    """It is shared between requests, so copy it before you change it."""
    game = _positions.get((snapshot, edition))
    if game is None:
        game = Game.restore(snapshot, edition)
        _keep(snapshot, game)
    return game


def saved(game: Game, in_place_of: bytes | None) -> bytes:
    """From now on the game is shared."""
    snapshot = game.snapshot()
    _positions.pop((in_place_of or b"", game.edition), None)
    if len(game.log) <= _LONGEST_LOG:
        _keep(snapshot, game)
    return snapshot


def _keep(snapshot: bytes, game: Game) -> None:
    if len(_positions) >= _MOST:
        _positions.popitem(last=False)
    _positions[snapshot, game.edition] = game
