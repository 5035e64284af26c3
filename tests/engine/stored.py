"""What the first release stored, which every later one must load and play out.

Never regenerate these files: when a format changes, add the new ones beside them.
"""

from emerald_engine import Game
from tests.engine.playing import EDITION, FIXTURES

FORMAT_1 = FIXTURES / "format-1"


def saved_game(prompt_kind):
    return Game.restore((FORMAT_1 / f"{prompt_kind}.snapshot.json").read_bytes(), EDITION)
