"""Improves the weights from self-play, by proximal policy optimization (PPO)."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from emerald_engine.bots.network.inputs import Reading
from emerald_engine.bots.network.layers import Weights, as_chance, judge, rate, stack, standardize
from emerald_engine.bots.network.playing import WORTH_OF_LEAD
from scripts.training.self_play import Decision, Story

FIRST, SECOND, MOVE, LAST = 160, 64, 96, 32  # units in the hidden layers
LEAST_SPREAD: Final = 0.3  # so that a rare input is not magnified
PASSES: Final = 2
BATCH: Final = 384
CLIP: Final = 0.25
# How much of a decision's result is taken from later play, and not from the next estimate (GAE's lambda).
FOR_MOVES: Final = 0.55
FOR_OUTLOOK: Final = 0.85
# Games cost far more than learning does, so the outlook also learns again from earlier batches of them.
REMEMBERED: Final = 100
REVISITED: Final = 4
CURIOSITY: Final = 0.015  # the reward for entropy
DECAY: Final = 0.03
AVERAGING: Final = 0.92  # What ships is a running mean of the weights, which is steadier than the latest.


class Batch(NamedTuple):
    tables: Tensor
    summary: Tensor
    moves: Tensor
    owners: Tensor
    slots: Tensor  # each move's number among those of its decision
    chosen: Tensor
    log_chances: Tensor
    advantages: Tensor


class Experience:
    """The tables that some stories passed through, and how they ended."""

    def __init__(self, stories: list[Story], weights: Weights) -> None:
        rows = b"".join([one.table for story in stories for one in story.decisions])
        self.to_go = np.concatenate([np.arange(len(story.decisions))[::-1] for story in stories])
        self.tables = standardize(
            weights, "tables", np.frombuffer(rows, np.float32).reshape(len(self.to_go), -1)
        )
        self.ends = np.array([story.end for story in stories if story.decisions], np.float32)

    def hindsight(self, weights: Weights, fading: float) -> tuple[np.ndarray, np.ndarray]:
        """For each decision: the chance and lead as estimated, and how much better they turned out."""
        estimates = judge(weights, self.tables)[0]
        estimates[:, 0] = as_chance(estimates[:, 0])
        following = np.roll(estimates, -1, axis=0)
        following[self.to_go == 0] = self.ends
        surprises = following - estimates
        for to_go in range(1, self.to_go.max() + 1):
            at = np.flatnonzero(self.to_go == to_go)
            surprises[at] += fading * surprises[at + 1]
        return estimates, surprises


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


def _parts(count: int, size: int, random: np.random.Generator) -> list[np.ndarray]:
    return np.array_split(random.permutation(count), max(1, count // size))


class Learner:
    def __init__(self, weights: Weights) -> None:
        learnt = (".weight", ".bias")
        self.tensors = {k: torch.tensor(one, requires_grad=k.endswith(learnt)) for k, one in weights.items()}
        self.average = {name: array.copy() for name, array in weights.items()}
        self.learnt = [tensor for tensor in self.tensors.values() if tensor.requires_grad]
        self.optimizer = torch.optim.AdamW(self.learnt, weight_decay=DECAY, betas=(0.9, 0.99), fused=True)
        self.memory: deque[Experience] = deque(maxlen=REMEMBERED)
        self.games = 0  # learnt from so far
        self.curve: list[tuple[int, float]] = []  # games, and the wins against `heuristic` by then

    @property
    def shipped(self) -> Weights:
        return {name: array.astype(np.float16) for name, array in self.average.items()}

    @property
    def weights(self) -> Weights:
        return {name: tensor.detach().numpy().copy() for name, tensor in self.tensors.items()}

    def learn(self, stories: list[Story], games: int, step_size: float, trust: float) -> dict[str, float]:
        """`trust` scales the step for the moves. Returns figures by which to follow the training."""
        random = np.random.default_rng(self.games)
        self.games += games
        fresh = Experience(stories, self.average)
        _, surprises = fresh.hindsight(self.average, FOR_MOVES)
        error = (fresh.hindsight(self.average, 1.0)[1][:, 0] ** 2).mean()
        advantages = surprises @ np.array([1, WORTH_OF_LEAD], np.float32)
        self.optimizer.param_groups[0]["lr"] = step_size * trust
        figures = self._learn_moves(stories, fresh, advantages, random)
        self.optimizer.param_groups[0]["lr"] = step_size
        earlier = [self.memory[at] for at in random.permutation(len(self.memory))[:REVISITED]]
        self._learn_outlook([fresh, *earlier], random)
        self.memory.append(fresh)
        for name, array in self.weights.items():
            self.average[name] += (1 - AVERAGING) * (array - self.average[name])
        return {"error": float(error), **figures}

    def _learn_outlook(self, experiences: list[Experience], random: np.random.Generator) -> None:
        tables = np.concatenate([one.tables for one in experiences])
        targets = np.concatenate([np.add(*one.hindsight(self.average, FOR_OUTLOOK)) for one in experiences])
        for part in _parts(len(tables), 2 * BATCH, random):
            outlooks, wanted = (
                judge(self.tensors, torch.from_numpy(tables[part]))[0],
                torch.from_numpy(targets[part]),
            )
            error = functional.binary_cross_entropy_with_logits(outlooks[:, 0], wanted[:, 0].clamp(0, 1))
            self._descend(error + functional.mse_loss(outlooks[:, 1], wanted[:, 1]))

    def _learn_moves(
        self, stories: list[Story], fresh: Experience, advantages: np.ndarray, random: np.random.Generator
    ) -> dict[str, float]:
        decisions = [decision for story in stories for decision in story.decisions]
        choices = np.flatnonzero([decision.moves > 1 for decision in decisions])
        noise = advantages[choices].std()
        advantages = (advantages - advantages[choices].mean()) / noise
        parts = [choices[part] for part in _parts(len(choices), BATCH, random)]
        batches = [
            self._batch([decisions[at] for at in part], fresh.tables[part], advantages[part])
            for part in parts
        ]
        for batch in batches * PASSES:
            ratings = rate(self.tensors, batch.tables, batch.summary, batch.moves, batch.owners)
            grid = torch.full((len(batch.tables), int(batch.slots.max()) + 1), -1e4)
            log_chances = grid.index_put((batch.owners, batch.slots), ratings).log_softmax(1)
            change = log_chances.gather(1, batch.chosen[:, None])[:, 0] - batch.log_chances
            ratio = change.exp()
            gain = torch.min(ratio * batch.advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * batch.advantages)
            entropy = -(log_chances.exp() * log_chances).sum(1).mean()
            self._descend(-gain.mean() - CURIOSITY * entropy)
        return {"noise": float(noise), "entropy": entropy.item(), "drift": (ratio - 1 - change).mean().item()}

    def _batch(self, decisions: list[Decision], tables: np.ndarray, advantages: np.ndarray) -> Batch:
        owners = np.arange(len(decisions)).repeat([decision.moves for decision in decisions])
        moves = np.frombuffer(b"".join([decision.rows for decision in decisions]), np.float32)
        arrays = (
            tables,
            judge(self.weights, tables)[1],  # Only the outlook trains it: the moves' results are too noisy.
            standardize(self.weights, "moves", moves.reshape(len(owners), -1)),
            owners,
            np.arange(len(owners)) - owners.searchsorted(owners),
            np.array([decision.chosen for decision in decisions]),
            np.array([decision.log_chance for decision in decisions], np.float32),
            advantages,
        )
        return Batch(*map(torch.from_numpy, arrays))

    def _descend(self, loss: Tensor) -> None:
        self.optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.learnt, 1.0)
        self.optimizer.step()

    def save(self, path: Path) -> None:
        average = {name: torch.from_numpy(array) for name, array in self.average.items()}
        draft = path.with_suffix(".draft")
        torch.save([self.tensors, average, self.optimizer.state_dict(), self.games, self.curve], draft)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Learner":
        tensors, average, optimizer, games, curve = torch.load(path)
        learner = cls({name: tensor.detach().numpy() for name, tensor in tensors.items()})
        learner.average = {name: tensor.numpy() for name, tensor in average.items()}
        learner.optimizer.load_state_dict(optimizer)
        learner.games, learner.curve = games, curve
        return learner
