"""Games in formats 1 and 2. One that is played on keeps its old events, so each is upgraded as it is read."""

from msgspec import Raw, json, msgpack

from emerald_engine.migrations import OldMessage
from emerald_engine.model.events import Event, Message
from emerald_service.store.models import FINISHED, GameMeta
from emerald_service.store.tokens import digest
from emerald_service.wire import NewGame

_LATER_OPTIONS = {"interrupts": "ask", "takebacks": False, "rated": False, "reserved": [], "hints": None}
_decode_event = msgpack.Decoder(Event).decode


def read_event(stored: bytes) -> Event:
    event: Event = _decode_event(stored)
    return msgpack.decode(stored, type=OldMessage).upgraded(event) if isinstance(event, Message) else event


def lacks_result(meta: GameMeta) -> bool:
    """Release 1.0.0 kept a game's result only in its snapshot."""
    return meta.status == FINISHED and meta.result is None


def fingerprint_of_create(wanted: NewGame) -> bytes:
    """A stored game knows its create request by this, so it leaves out later options that are not used."""
    fields = json.decode(json.encode(wanted, order="deterministic"), type=dict[str, Raw])
    unused = {name for name, value in _LATER_OPTIONS.items() if json.decode(fields[name]) == value}
    return digest(Raw(json.encode({name: value for name, value in fields.items() if name not in unused})))
