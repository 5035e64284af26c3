"""Bots to measure `heuristic` and an edition against, for `emerald arena scripts/tuning/rivals.py:CLASS`."""

import importlib
import subprocess
import sys
import tarfile
from functools import cache
from io import BytesIO
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from msgspec import convert, json, to_builtins
from msgspec.structs import replace

from emerald_engine import Edition, Game, Move, View
from emerald_engine.bots.heuristic import best_move, options
from emerald_engine.model.moves import Decline, MoveMarkers, parse_move
from emerald_engine.model.vocabulary import PROMPT_KINDS, split_target
from emerald_engine.rules.position import Position

RELEASE = "0bd389ba771e63fade79e5badcbf55a0d669a564"  # 1.0
ROOT = Path(__file__).parents[2]


class _Barred:
    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.edition, self.seat = edition, seat

    def position(self, view: View) -> Position:
        return Game.sample(view, "", self.edition)._position


class NoGameCards(_Barred):
    """`heuristic`, playing as if every stack were blocked to it alone. It wastes no cubes there."""

    def decide(self, view: View) -> Move:
        position = self.position(view)
        places = list(position.open_places)
        places[self.seat] = {at: id for at, id in places[self.seat].items() if split_target(at)[0] != "stack"}
        position.open_places = tuple(places)
        return best_move(position, self.seat)


class NoMarkers(_Barred):
    """`heuristic`, with its next best move whenever it would move a marker."""

    def decide(self, view: View) -> Move:
        allowed = [one for one in options(self.position(view), self.seat) if type(one[1]) is not MoveMarkers]
        return max(allowed, key=itemgetter(0))[1]


class Released:
    """`heuristic` as release 1.0 had it, from git history. It never changes sides."""

    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.engine = _released_engine()
        self.bot = self.engine.bots.BUILT_IN["heuristic"]()
        self.bot.start(convert(to_builtins(edition), self.engine.Edition), seat, seed)

    def decide(self, view: View) -> Move:
        assert view.prompt is not None
        if view.prompt.kind not in PROMPT_KINDS:
            return Decline()
        its_view = json.decode(json.encode(replace(view, events=[])), type=self.engine.View)
        return parse_move(to_builtins(self.bot.decide(its_view)))


@cache
def _released_engine() -> ModuleType:
    """Under another name, so that it can run beside today's."""
    archive = subprocess.check_output(["git", "archive", f"{RELEASE}:engine"], cwd=ROOT)
    folder = TemporaryDirectory()
    with tarfile.open(fileobj=BytesIO(archive)) as tar:
        for member in tar:
            if file := tar.extractfile(member):
                path = Path(folder.name, member.name.replace("emerald_engine", "released_engine"))
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.read().replace(b"emerald_engine", b"released_engine"))
    sys.path.append(folder.name)
    importlib.import_module("released_engine.bots")
    engine = sys.modules["released_engine"]
    # It imports its parts on first use, so the folder must last as long as it does.
    vars(engine)["folder"] = folder
    return engine
