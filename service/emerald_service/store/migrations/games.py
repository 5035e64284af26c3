"""Games in formats 1 and 2. One that is played on keeps its old events, so each is upgraded as it is read."""

from msgspec import msgpack

from emerald_engine.migrations import OldMessage
from emerald_engine.model.events import Event, Message
from emerald_service.store.models import FINISHED, GameMeta

_decode_event = msgpack.Decoder(Event).decode


def read_event(stored: bytes) -> Event:
    event: Event = _decode_event(stored)
    return msgpack.decode(stored, type=OldMessage).upgraded(event) if isinstance(event, Message) else event


def lacks_result(meta: GameMeta) -> bool:
    """Release 1.0.0 kept a game's result only in its snapshot."""
    return meta.status == FINISHED and meta.result is None
