"""Teaches the network by self-play: `python -m scripts.training.train FOLDER`.

Run it again to go on from the checkpoint in FOLDER. After each batch of games FOLDER also has the weights so
far, which `--install` puts into the package at the end, and the learning curve.
"""

import argparse
import gc
import os
import shutil
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from typing import Final

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from emerald_engine.bots.network.layers import WEIGHTS_FILE
from scripts.training import plots, self_play
from scripts.training.learner import Learner, untrained

GAMES: Final = 60_000
BATCH_OF_GAMES: Final = 96
FIRST_RATE: Final = 5e-4
LAST_RATE: Final = 4e-5
WARM_UP: Final = 4_000  # games. Until the outlook is of some use, it would only teach the moves noise.
TRIAL_EVERY: Final = 50 * BATCH_OF_GAMES
TRIAL_GAMES: Final = 200


def train(folder: Path, games: int, jobs: int) -> None:
    checkpoint = folder / "checkpoint.pt"
    if checkpoint.exists():
        learner = Learner.load(checkpoint)
    else:
        learner = Learner(untrained(list(self_play.usual_readings(24))))
    with ProcessPoolExecutor(jobs, get_context("spawn"), _settle) as pool:

        def begin(first: int) -> Iterator[list[self_play.Story]]:
            numbers = range(first, first + BATCH_OF_GAMES) if first < games else range(0)
            return pool.map(
                partial(self_play.play, learner.weights), [numbers[at::jobs] for at in range(jobs)]
            )

        playing = begin(learner.games)
        while learner.games < games:
            stories = list(chain(*playing))
            # The next games go on while these are learnt from. PPO allows for their slightly older weights.
            playing = begin(learner.games + BATCH_OF_GAMES)
            rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * learner.games / games
            figures = learner.learn(stories, BATCH_OF_GAMES, rate, min(1, learner.games / WARM_UP) ** 2)
            if learner.games % TRIAL_EVERY == 0 or learner.games >= games:
                figures["wins"] = self_play.wins_against_heuristic(learner.average, TRIAL_GAMES)
                learner.curve.append((learner.games, figures["wins"]))
                plots.learning_curve(learner.curve, TRIAL_GAMES, folder / "learning.png")
            np.savez_compressed(folder / WEIGHTS_FILE.name, **learner.shipped)
            learner.save(checkpoint)
            report = [f"{name} {value:.3f}" for name, value in figures.items()]
            print(f"{learner.games:,} games:", *report, flush=True)


def _settle() -> None:
    """One thread for each process, and few collections: PyTorch brings many objects for them to visit."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    threadpool_limits(1)
    gc.freeze()
    gc.set_threshold(100_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=GAMES, help="of self-play, in all")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes that play")
    parser.add_argument("--install", action="store_true", help="then replace the package's weights")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    _settle()
    train(given.folder, given.games, given.jobs)
    if given.install:
        shutil.copy(given.folder / WEIGHTS_FILE.name, WEIGHTS_FILE)


if __name__ == "__main__":
    main()
