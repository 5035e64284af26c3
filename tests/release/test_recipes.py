"""The architecture page's recipes, followed on a copy of the engine."""

import json
import shutil
import subprocess
import sys

from tests.support.environment import ROOT, user_environment
from tests.support.manual import run_page

PLAY_THE_ACTION = """
from emerald_engine import Game
from emerald_service.app import openapi_document

game = Game.new(2, seed=1, setup={"first_seat": 0})
for seat in (0, 1):
    game.apply(seat, game.moves(seat)[0])
game.apply(0, next(move for move in game.moves(0) if move.action == "beg"))
assert game.view(0).seats[0].stock == 7
print(openapi_document())
"""


def test_an_effect_is_one_file_and_an_action_is_one_file_and_its_place_in_the_table(tmp_path):
    engine = tmp_path / "engine"
    shutil.copytree(ROOT / "engine", engine)
    run_page("docs/architecture.md", tmp_path, PYTHONPATH=str(engine))

    table = engine / "emerald_engine/moves.py"
    table.write_text(
        table.read_text()
        .replace("\n__all__", "from emerald_engine.actions.beg import BEG, Beg\n\n__all__", 1)
        .replace("| EndTurn", "| EndTurn | Beg", 1)
        .replace("idle.PASS,", "BEG, idle.PASS,", 1)
    )
    env = user_environment(tmp_path) | {"PYTHONPATH": str(engine)}
    document = json.loads(subprocess.check_output([sys.executable, "-c", PLAY_THE_ACTION], env=env))
    assert document["paths"]["/v1/games/{id}/actions/beg"]["post"]["operationId"] == "beg"
