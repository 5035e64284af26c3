"""Teaches the network by self-play: `python -m scripts.training.train FOLDER`.

Run it again to go on from the checkpoint in FOLDER. After each batch of games FOLDER also has the weights so
far, which `--install` puts into the package at the end, and the learning curve.
"""

import argparse
import gc
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from typing import Final

import numpy as np
import torch

from emerald_engine.bots.network.layers import WEIGHTS_FILE
from scripts.training import plots, self_play
from scripts.training.learner import Learner, untrained

GAMES: Final = 14_400
BATCH_OF_GAMES: Final = 64
FIRST_RATE: Final = 8e-4
LAST_RATE: Final = 1e-4
TRIAL_EVERY: Final = 32  # batches
TRIAL_GAMES: Final = 200


def train(folder: Path, games: int, jobs: int) -> None:
    checkpoint = folder / "checkpoint.pt"
    if checkpoint.exists():
        learner = Learner.load(checkpoint)
    else:
        learner = Learner(untrained(list(self_play.usual_readings(24))))
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        spread = pool.map if jobs > 1 else map
        while (start := learner.games) < games:
            numbers = range(start, start + BATCH_OF_GAMES)
            parts = spread(
                partial(self_play.play, learner.weights), [numbers[at::jobs] for at in range(jobs)]
            )
            rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * start / games
            figures = learner.learn(list(chain(*parts)), len(numbers), rate)
            if start // BATCH_OF_GAMES % TRIAL_EVERY == TRIAL_EVERY - 1 or learner.games >= games:
                figures["wins"] = self_play.wins_against_heuristic(learner.average, TRIAL_GAMES)
                learner.curve.append((learner.games, figures["wins"]))
                plots.learning_curve(learner.curve, TRIAL_GAMES, folder / "learning.png")
            np.savez_compressed(folder / WEIGHTS_FILE.name, **learner.shipped)
            learner.save(checkpoint)
            print(
                f"{learner.games:,} games:",
                *[f"{name} {value:.3f}" for name, value in figures.items()],
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=GAMES, help="of self-play, in all")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes that play")
    parser.add_argument("--install", action="store_true", help="then replace the package's weights")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(given.jobs)
    gc.freeze()  # PyTorch brings many objects, which every collection would otherwise visit.
    train(given.folder, given.games, given.jobs)
    if given.install:
        shutil.copy(given.folder / WEIGHTS_FILE.name, WEIGHTS_FILE)


if __name__ == "__main__":
    main()
