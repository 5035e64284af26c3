"""The network's arithmetic. It also runs on PyTorch's tensors, so training needs no copy of it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final

import numpy as np
from threadpoolctl import ThreadpoolController

from emerald_engine.bots.network.inputs import Reading

Array = Any  # of NumPy or of PyTorch
Weights = Mapping[str, Array]

WEIGHTS_FILE: Final = Path(__file__).with_name("weights.npz")
FARTHEST: Final = 6.0  # standard deviations: an edition's odd numbers must not swamp the rest
TRUST_IN_PRICES: Final = 2.5  # An untrained network plays like `heuristic`, and training adds to that.


def stack(readings: Sequence[Reading]) -> tuple[Array, Array, Array]:
    """The tables' rows, the moves' rows, and for each move the number of its table."""
    counts = [len(reading.moves) for reading in readings]
    tables = np.frombuffer(b"".join([reading.table for reading in readings]), np.float32)
    moves = np.frombuffer(b"".join([reading.rows for reading in readings]), np.float32)
    return (
        tables.reshape(len(counts), -1),
        moves.reshape(sum(counts), -1),
        np.arange(len(counts)).repeat(counts),
    )


def standardize(weights: Weights, name: str, rows: Array) -> Array:
    return ((rows - weights[f"{name}.mean"]) / weights[f"{name}.spread"]).clip(-FARTHEST, FARTHEST)


def judge(weights: Weights, tables: Array) -> tuple[Array, Array]:
    """For each standardized table: the log odds of winning and the lead; and a summary, for `rate`."""
    summary = _layer(weights, "table2", _layer(weights, "table1", tables).clip(0)).clip(0)
    return _layer(weights, "outlook", summary) + _layer(weights, "trend", tables), summary


def rate(weights: Weights, tables: Array, summary: Array, moves: Array, owners: Array) -> Array:
    """For each standardized move: its rating."""
    context = _layer(weights, "context", summary) + _layer(weights, "shortcut", tables)
    hidden = (_layer(weights, "move1", moves) + context[owners]).clip(0)
    learnt = _layer(weights, "rating", _layer(weights, "move2", hidden).clip(0))[:, 0]
    return learnt - TRUST_IN_PRICES * moves[:, 0] * weights["moves.spread"][0]


def _layer(weights: Weights, name: str, inputs: Array) -> Array:
    return inputs @ weights[f"{name}.weight"] + weights[f"{name}.bias"]


def as_chance(log_odds: Array) -> Array:
    return (1 + np.tanh(log_odds / 2)) / 2


def evaluate(
    readings: Sequence[Reading], weights: Weights | None = None
) -> Iterator[tuple[float, float, list[float]]]:
    """For each reading: the chance of winning, the lead, and the ratings of its moves."""
    weights = weights or trained()
    tables, moves, owners = stack(readings)
    # On matrices this small, more threads would only take processor time from other games.
    with _thread_pools().limit(limits=1, user_api="blas"):
        outlooks, summary = judge(weights, tables := standardize(weights, "tables", tables))
        ratings = rate(weights, tables, summary, standardize(weights, "moves", moves), owners)
    chances, rated, start = as_chance(outlooks[:, 0]), ratings.tolist(), 0
    for reading, chance, lead in zip(readings, chances.tolist(), outlooks[:, 1].tolist(), strict=True):
        yield chance, lead, rated[start : (start := start + len(reading.moves))]


@cache
def trained() -> Weights:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


_thread_pools: Final = cache(ThreadpoolController)
