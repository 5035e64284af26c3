"""Many games' records as JSON Lines, read one game at a time."""

from collections.abc import Iterable, Iterator

from msgspec import json
from msgspec.structs import replace

from emerald_engine.model.events import Message
from emerald_service.games import records
from emerald_service.games.pacing import paced
from emerald_service.games.summaries import as_time
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.models import FINISHED, AccountRef


def export(services: Services, game_ids: Iterable[str], reader: AccountRef | None) -> Iterator[bytes]:
    """A line for each of these games that is finished. The reader's own have their table talk."""
    try:
        for id in paced(game_ids):
            if tx := _finished(services, id):
                yield _line(tx, reader)
    except Exception:
        # The status has been sent, and a proxy may hide that the connection broke.
        yield b"This export broke off. Ask for it again."
        raise


def _finished(services: Services, game_id: str) -> GameTransaction | None:
    tx = GameTransaction(services, game_id, None)
    try:
        tx.load()
    except Problem as problem:
        if problem.code != "not-found":
            raise
        return None
    return tx if tx.meta.status == FINISHED else None


def _line(tx: GameTransaction, reader: AccountRef | None) -> bytes:
    record, meta = records.record(tx), tx.meta
    record.game, record.created_at = meta.id, str(as_time(meta.created_at))
    if reader and (seat := meta.seat_of(reader.id)) is not None:
        log = tx.services.games.events(meta.id, 0, meta.last_seq) if meta.message_count else []
        record.your_seat = seat
        record.talk = [replace(one, seq=seq) for seq, one in enumerate(log, 1) if isinstance(one, Message)]
    return json.encode(record) + b"\n"
