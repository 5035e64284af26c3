"""The recipes for an effect and an action, followed on a copy of the engine."""

import json
import re
import shutil
import subprocess
import sys

from tests.support.environment import ROOT, user_environment
from tests.support.manual import run_page

PAGE = "docs/extending.md"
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


def edit(path, *changes):
    text = path.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text)


def test_an_effect_and_an_action_are_each_one_file_and_a_few_lines_in_tables(tmp_path):
    engine = tmp_path / "engine"
    shutil.copytree(ROOT / "engine", engine)
    package = engine / "emerald_engine"
    edit(
        package / "rules/effects/__init__.py",
        ("\nEFFECTS", "from emerald_engine.rules.effects import amnesty\n\nEFFECTS"),
        ("blocking.BLOCK,", "amnesty.AMNESTY, blocking.BLOCK,"),
    )
    text, label, refusal, beg = re.findall(
        r"(?m)^ *((?:\"[a-z-]+\": |case mv\.Beg.*\n).*)", (ROOT / PAGE).read_text()
    )
    edit(package / "words/cards.py", ('"block": ', f'{text} "block": '))
    edit(package / "words/labels.py", ('"block": ', f'{label} "block": '))
    run_page(PAGE, tmp_path, PYTHONPATH=str(engine))

    declaration = re.search(r"class Beg\(.*?\n(?=```)", (ROOT / PAGE).read_text(), re.DOTALL)[0]
    edit(
        package / "model/moves.py",
        ("class Pass(", f"{declaration}\nclass Pass("),
        ("| EndTurn", "| EndTurn | Beg"),
        ("Pass(),", "Beg(), Pass(),"),
    )
    edit(
        package / "rules/actions/__init__.py",
        ("\nTURN_ACTIONS", "\nfrom emerald_engine.rules.actions import beg\nTURN_ACTIONS"),
        ("idle.PASS,", "beg.BEG, idle.PASS,"),
    )
    edit(package / "words/refusals.py", ('"game-over": N_', f'{refusal} "game-over": N_'))
    edit(
        package / "words/labels.py",
        ("case mv.Pass():", f"{beg}\ncase mv.Pass():".replace("\n", "\n" + " " * 12)),
    )
    env = user_environment(tmp_path) | {"PYTHONPATH": str(engine)}
    document = json.loads(subprocess.check_output([sys.executable, "-c", PLAY_THE_ACTION], env=env))
    assert document["paths"]["/v1/games/{id}/actions/beg"]["post"]["operationId"] == "beg"
