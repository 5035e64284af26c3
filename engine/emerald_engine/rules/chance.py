"""Randomness as a keyed counter: tiny to store, the same on every Python, not predictable from draws."""

from collections.abc import Sequence
from hashlib import sha256, shake_256
from struct import unpack
from typing import TypeVar

from emerald_engine.model.state import State

T = TypeVar("T")


def numbers(seed: str, stream: object, how_many: int) -> tuple[int, ...]:
    """Uniform 64-bit numbers that depend on the seed and the stream's name alone."""
    digest = shake_256(f"{stream}:{seed}".encode()).digest(8 * how_many)
    return unpack(f"<{how_many}Q", digest)


def shuffled(state: State, items: Sequence[T]) -> tuple[T, ...]:
    """Each shuffle uses one count whatever its size, so fixing one pile leaves the others as they were."""
    state.draws += 1
    keys = numbers(state.seed, state.draws, len(items))
    return tuple(map(items.__getitem__, sorted(range(len(items)), key=keys.__getitem__)))


def seed_hash(seed: str) -> str:
    """The commitment to a seed that is shown from the start of a game."""
    return sha256(seed.encode()).hexdigest()


def bot_seed(seed: str, seat: int) -> str:
    """A bot's own seed, from which the game's cannot be worked out."""
    return shake_256(f"bot {seat}:{seed}".encode()).hexdigest(16)
