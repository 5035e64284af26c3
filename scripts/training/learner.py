"""Improves the weights from the lessons of self-play, by proximal policy optimization (PPO)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from emerald_engine.bots.network.inputs import Reading
from emerald_engine.bots.network.layers import Weights, forward, stack, standardize
from emerald_engine.bots.network.playing import WORTH_OF_LEAD
from scripts.training.self_play import Lesson

FIRST, SECOND, MOVE, LAST = 160, 64, 96, 32  # units in the hidden layers
LEAST_SPREAD: Final = 0.3  # so that a rare input is not magnified
PASSES: Final = 2
BATCH: Final = 512
CLIP: Final = 0.25
OUTLOOK_WEIGHT: Final = 2.0
CURIOSITY: Final = 0.01  # the reward for entropy
DECAY: Final = 0.03
AVERAGING: Final = 0.9  # What ships is a running mean of the weights, which is steadier than the latest.


class Batch(NamedTuple):
    tables: Tensor
    moves: Tensor
    owners: Tensor
    slots: Tensor  # each move's number among those of its decision
    chosen: Tensor
    log_chances: Tensor
    outlooks: Tensor
    advantages: Tensor


def untrained(readings: Sequence[Reading]) -> Weights:
    """Weights that play like `heuristic`, with inputs scaled to these readings."""
    tables, moves, _ = stack(readings)
    table, move, random = tables.shape[1], moves.shape[1], np.random.default_rng(0)
    weights = {}
    for name, rows in (("tables", tables), ("moves", moves)):
        weights[f"{name}.mean"], weights[f"{name}.spread"] = rows.mean(0), rows.std(0).clip(LEAST_SPREAD)
    for name, inputs, outputs, gain in (
        ("table1", table, FIRST, 1.0),
        ("table2", FIRST, SECOND, 1.0),
        ("outlook", SECOND, 2, 0.0),
        ("trend", table, 2, 0.0),
        ("context", SECOND, MOVE, 0.5),
        ("shortcut", table, MOVE, 0.3),
        ("move1", move, MOVE, 1.2),
        ("move2", MOVE, LAST, 1.4),
        ("rating", LAST, 1, 0.0),
    ):
        weights[f"{name}.weight"] = random.normal(0, gain / inputs**0.5, (inputs, outputs))
        weights[f"{name}.bias"] = np.zeros(outputs)
    return {name: array.astype(np.float32) for name, array in weights.items()}


class Learner:
    def __init__(self, weights: Weights) -> None:
        learnt = (".weight", ".bias")
        self.tensors = {k: torch.tensor(one, requires_grad=k.endswith(learnt)) for k, one in weights.items()}
        self.average = {name: array.copy() for name, array in weights.items()}
        self.learnt = [tensor for tensor in self.tensors.values() if tensor.requires_grad]
        self.optimizer = torch.optim.AdamW(self.learnt, weight_decay=DECAY, betas=(0.9, 0.99), fused=True)

    @property
    def weights(self) -> Weights:
        return {name: tensor.detach().numpy() for name, tensor in self.tensors.items()}

    def learn(self, lessons: list[Lesson], rate: float, seed: int) -> dict[str, float]:
        """Returns figures on the first batch, which the weights had not yet seen."""
        order = np.random.default_rng(seed).permutation(len(lessons))
        parts = np.array_split(order, max(1, len(order) // BATCH))
        batches = [self._batch([lessons[at] for at in part]) for part in parts]
        self.optimizer.param_groups[0]["lr"] = rate
        figures = [self._step(batch) for batch in batches * PASSES]
        for name, array in self.weights.items():
            self.average[name] += (1 - AVERAGING) * (array - self.average[name])
        return {**figures[0], "drift": figures[-1]["drift"]}

    def _batch(self, lessons: list[Lesson]) -> Batch:
        tables, moves, owners = stack([lesson.decision.reading for lesson in lessons])
        advantages = np.array([lesson.surprise for lesson in lessons], np.float32) @ np.float32([1, WORTH_OF_LEAD])
        arrays = (
            standardize(self.weights, "tables", tables),
            standardize(self.weights, "moves", moves),
            owners,
            np.arange(len(owners)) - owners.searchsorted(owners),
            np.array([lesson.decision.chosen for lesson in lessons]),
            np.array([lesson.decision.log_chance for lesson in lessons], np.float32),
            np.array([lesson.outlook for lesson in lessons], np.float32),
            (advantages - advantages.mean()) / advantages.std(),
        )
        return Batch(*map(torch.from_numpy, arrays))

    def _step(self, batch: Batch) -> dict[str, float]:
        outlooks, ratings = forward(self.tensors, batch.tables, batch.moves, batch.owners)
        grid = torch.full((len(outlooks), int(batch.slots.max()) + 1), -1e4)
        log_chances = grid.index_put((batch.owners, batch.slots), ratings).log_softmax(1)
        change = log_chances.gather(1, batch.chosen[:, None])[:, 0] - batch.log_chances
        ratio = change.exp()
        gain = torch.min(ratio * batch.advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * batch.advantages).mean()
        entropy = -(log_chances.exp() * log_chances).sum(1).mean()
        error = functional.binary_cross_entropy_with_logits(outlooks[:, 0], batch.outlooks[:, 0].clamp(0, 1))
        error = error + functional.mse_loss(outlooks[:, 1], batch.outlooks[:, 1])
        self.optimizer.zero_grad()
        (OUTLOOK_WEIGHT * error - gain - CURIOSITY * entropy).backward()
        torch.nn.utils.clip_grad_norm_(self.learnt, 1.0)
        self.optimizer.step()
        return {"error": error.item(), "entropy": entropy.item(), "drift": (ratio - 1 - change).mean().item()}

    def save(self, path: Path, progress: object) -> None:
        average = {name: torch.from_numpy(array) for name, array in self.average.items()}
        draft = path.with_suffix(".draft")
        torch.save([self.tensors, average, self.optimizer.state_dict(), progress], draft)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> tuple["Learner", object]:
        tensors, average, optimizer, progress = torch.load(path)
        learner = cls({name: tensor.detach().numpy() for name, tensor in tensors.items()})
        learner.average = {name: tensor.numpy() for name, tensor in average.items()}
        learner.optimizer.load_state_dict(optimizer)
        return learner, progress
