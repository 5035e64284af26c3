"""Tunes the prices of `heuristic` in self-play, and writes them into its source.

    python -m scripts.tuning.prices --deals 2000

The method is SPSA. For each deal, every price is nudged up or down at random. The nudged bot plays its
mirror image from both seats, and all prices move a little towards the winner's.
"""

import argparse
import importlib
import re
import sys
from math import exp, tanh
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from emerald_engine import Game, load_edition
from emerald_engine.bots import heuristic
from emerald_engine.rules import referee

SOURCE = Path(heuristic.__file__).parent
PRICE = re.compile(r"^([A-Z_]+): Final = (-?\d+\.\d+)", re.MULTILINE)
SHARES = {"AMBITION", "CROWDING", "DIMINISHING", "FADING", "MISSING_BOMB", "NEXT_CUBE"}  # stay below 1
# These set a scale, keep games short, or matter only at larger tables.
FIXED = re.compile(r"WIN|CERTAIN|LEAST_.*|IMPATIENCE|PREPARING_FIRST|READY|SPITE_.*|WEAK_ALLY|UNFAMILIAR_.*")
NUDGE = 0.3  # in the logarithm of a price
CLEAR_LEAD = 10  # points


class Copy:
    """The bot, imported afresh under another name so that it can have prices of its own."""

    def __init__(self, name: str) -> None:
        with TemporaryDirectory() as folder:
            (Path(folder) / name).mkdir()
            for path in SOURCE.glob("*.py"):
                text = path.read_text(encoding="utf-8").replace(heuristic.__name__, name)
                (Path(folder) / name / path.name).write_text(text, encoding="utf-8")
            sys.path.insert(0, folder)
            self.best_move = importlib.import_module(name).best_move
            sys.path.remove(folder)
        self.modules = [vars(module) for key, module in sys.modules.items() if key.startswith(f"{name}.")]
        self.caches = [
            value
            for module in self.modules
            for value in module.values()
            if hasattr(value, "cache_clear") and value.__module__.startswith(name)
        ]

    def set(self, prices: dict[str, float]) -> None:
        for module in self.modules:
            module.update({name: prices[name] for name in module.keys() & prices.keys()})
        for cache in self.caches:
            cache.cache_clear()


def read_prices() -> dict[str, float]:
    """By name, which no two modules may share."""
    found = [one for path in sorted(SOURCE.glob("*.py")) for one in PRICE.findall(path.read_text("utf-8"))]
    assert len(dict(found)) == len(found), "Two prices have one name."
    return {name: float(value) for name, value in found if not FIXED.fullmatch(name)}


def write_prices(prices: dict[str, float]) -> None:
    def line(found: re.Match[str]) -> str:
        name = found[1]
        return f"{name}: Final = {float(f'{prices[name]:.2g}')}" if name in prices else found[0]

    for path in SOURCE.glob("*.py"):
        path.write_text(PRICE.sub(line, path.read_text(encoding="utf-8")), encoding="utf-8")


def moved(prices: dict[str, float], steps: dict[str, float], times: float) -> dict[str, float]:
    scaled = {name: price * exp(steps[name] * times) for name, price in prices.items()}
    return scaled | {name: scaled[name] / (scaled[name] + 1 - prices[name]) for name in SHARES}


def outcome(game: Game, bots: list[Copy]) -> float:
    """From 1 for a clear win of seat 0 to -1 for a clear loss. The margin makes it less noisy."""
    position = game._position
    while (result := position.result) is None:
        seat = position.waiting_for[0]
        referee.apply(position, seat, bots[seat].best_move(position, seat))
    lead = result.scores[0].total - result.scores[1].total
    return ((0 in result.winners) - (1 in result.winners) + tanh(lead / CLEAR_LEAD)) / 2


def tuned(editions: list[str], deals: int, rate: float, seed: str) -> dict[str, float]:
    prices, chance, up, down = read_prices(), Random(seed), Copy("nudged_up"), Copy("nudged_down")
    boxes = [load_edition(edition) for edition in editions]
    for deal in range(deals):
        steps = {name: chance.choice((-NUDGE, NUDGE)) for name in prices}
        up.set(moved(prices, steps, 1))
        down.set(moved(prices, steps, -1))
        game = Game.new(2, f"{seed}/{deal}", edition=boxes[deal % len(boxes)], max_rounds=30)
        gain = outcome(game.copy(), [up, down]) - outcome(game, [down, up])
        prices = moved(prices, steps, rate * gain * (1 - deal / deals / 2))
    return prices


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--editions", nargs="+", default=["standard-v2", "standard-v2", "standard"])
    parser.add_argument("--deals", type=int, default=2000, help="Each is played twice.")
    parser.add_argument("--rate", type=float, default=0.02, help="How far one result moves the prices.")
    parser.add_argument("--seed", default="prices")
    options = parser.parse_args()
    before, after = read_prices(), tuned(options.editions, options.deals, options.rate, options.seed)
    write_prices(after)
    for name, price in after.items():
        print(f"{name} {before[name]:g} -> {price:.2g}")


if __name__ == "__main__":
    main()
