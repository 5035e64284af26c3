"""Table talk, and the limits that keep it from filling a game or slowing its moves."""

from msgspec import json
from msgspec.structs import replace

from emerald_engine.model.events import Message
from emerald_engine.words.language import _
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem, invalid
from emerald_service.settings import Settings
from emerald_service.store.models import OPEN


def say(tx: GameTransaction, text: str, key: str | None) -> Message:
    services, settings = tx.services, tx.services.settings
    if not text.strip() or len(text) > settings.max_message_length:
        raise invalid("text", _("Write 1 to {most} characters.").format(most=settings.max_message_length))
    services.messages.spend(f"{tx.game_id}:{tx.caller.seat}")
    tx.space_out("talk")
    size = len(json.encode(text))

    def message() -> Message:
        seat = tx.caller.require_seat()
        return Message(seat, tx.meta.seat(seat).name, text=text)

    def speak(loaded: LoadedGame) -> int:
        meta, occupant = loaded.meta, loaded.meta.seat(tx.caller.require_seat())
        occupant.messages += 1
        occupant.talk_bytes += size
        meta.message_count += 1
        meta.talk_bytes += size
        _check_share(occupant.messages, occupant.talk_bytes, settings)
        if meta.status == OPEN:  # Leaving and joining again gives a new seat, so the lobby is counted too.
            _check_share(meta.message_count, meta.talk_bytes, settings)
        loaded.log(message())
        return meta.last_seq

    seq = tx.change_once(key, "say", text, speak)
    return replace(message(), seq=seq)


def _check_share(messages: int, size: int, settings: Settings) -> None:
    if 0 < settings.max_messages < messages:
        raise Problem(
            "forbidden",
            _("The limit is {most} messages for each seat, and for a lobby.").format(
                most=settings.max_messages
            ),
        )
    if 0 < settings.max_talk_bytes < size:
        raise Problem(
            "forbidden",
            _("The limit is {most} bytes of talk for each seat, and for a lobby.").format(
                most=settings.max_talk_bytes
            ),
        )
