"""Recorded games as the environment would have shown them, in a Parquet file."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Final, NamedTuple

import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import parquet

from emerald_engine.choices.path import path_to
from emerald_engine.choices.walk import Walk
from emerald_engine.env.decision import Decision, Mask
from emerald_engine.env.episode import reward_for
from emerald_engine.env.observation import LAYOUT_VERSION, Observation, encoder_of
from emerald_engine.model.errors import Refusal, UnreadableData
from emerald_engine.record import Record, Resign, TakeBack, steps
from emerald_engine.rules import referee

_ROWS_AT_ONCE: Final = 1024
SCHEMA: Final = pa.schema(
    {
        "game": pa.string(),
        "at": pa.int32(),
        "seat": pa.int8(),
        "player": pa.string(),
        "observation": pa.list_(pa.float32()),
        "mask": pa.list_(pa.int8()),
        "action": pa.int32(),
        "reward": pa.float32(),
        "edition": pa.string(),
        "players": pa.int8(),
    },
    metadata={"layout_version": str(LAYOUT_VERSION)},
)


class Row(NamedTuple):
    game: str
    at: int
    seat: int
    player: str
    observation: Observation
    mask: Mask
    action: int
    reward: float
    edition: str
    players: int


def rows(name: str, record: Record) -> Iterator[Row]:
    """A row for each pick of a game. Raises `UnreadableData`, perhaps after some rows, if it was altered."""
    edition, players, chosen = record.edition, record.options.players, _chosen(record)
    encoder, game = encoder_of(edition, players), None
    for at, (game, seat, move) in enumerate(steps(record)):
        if at not in chosen or isinstance(move, Resign | TakeBack):
            continue
        try:
            move = referee.apply(game._position.fork(), seat, move)
        except Refusal:
            continue  # `steps` refuses it next, with its number.
        walk = Walk(game._position, seat)
        decision = Decision(encoder, game.view(seat, moves=False), walk)
        player, reward = record.options.names[seat], reward_for(record.result, seat)
        for pick in path_to(walk, move):
            seen, mask, action = decision.observation(), decision.mask(), encoder.pick_index[pick]
            yield Row(name, at, seat, player, seen, mask, action, reward, edition.id, players)
            decision.take(action)
    if game and (game.result is None or game.result.winners != record.result.winners):
        raise UnreadableData("This record was altered: its moves do not lead to its result.")


def _chosen(record: Record) -> set[int]:
    """The moves that the named players chose and left standing: not the clock's, nor a stand-in's."""
    standing: list[int] = []
    left_out, resigned = set[int](), set[int]()
    for at, entry in enumerate(record.moves):
        if isinstance(entry.move, TakeBack):
            del standing[-1:]
        elif isinstance(entry.move, Resign):
            resigned.add(entry.seat)
        else:
            standing.append(at)
            if entry.by == "timeout" or entry.seat in resigned:
                left_out.add(at)
    return set(standing) - left_out


def write(all_rows: Iterable[Row], file: IO[bytes]) -> int:
    """Write the rows a batch at a time, and return how many there were."""
    remaining, written = iter(all_rows), 0
    with parquet.ParquetWriter(file, SCHEMA, compression="zstd", write_statistics=False) as writer:
        while batch := list(islice(remaining, _ROWS_AT_ONCE)):
            writer.write_table(pa.table(list(map(list, zip(*batch, strict=True))), schema=SCHEMA))
            written += len(batch)
    return written
