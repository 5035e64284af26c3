"""How a reply is read. Its type comes from the engine, where the service gets it too."""

from typing import Any, TypeVar

import msgspec

from emerald_client.errors import Problem
from emerald_engine.model.events import Event
from emerald_engine.model.moves import Move
from emerald_protocol.games import CreatedGame
from emerald_protocol.games import Summary as Summary

Reply = TypeVar("Reply")


class NewGame(CreatedGame, kw_only=True):
    """The summary, and the secrets that only the creator is given. Only a private game has an `invite`."""

    invite: str | None = None  # type: ignore[assignment]


def read(content: bytes, kind: type[Reply]) -> Reply:
    """A reply as its type. Kinds of event and move that a later server has added are left out."""
    try:
        try:
            return msgspec.json.decode(content, type=kind)
        except msgspec.ValidationError:
            reply = msgspec.json.decode(content, type=dict[str, Any])
            _keep_known(reply, "events", Event)
            _keep_known(reply.get("prompt"), "moves", Move)
            return msgspec.convert(reply, kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        detail = f"The server's reply cannot be read ({error}). Check its address, or upgrade emerald."
        raise Problem.of("unexpected-reply", detail) from None


def _keep_known(holder: object, field: str, kind: Any) -> None:
    def known(item: object) -> bool:
        try:
            msgspec.convert(item, kind)
        except msgspec.ValidationError:
            return False
        return True

    if isinstance(holder, dict) and isinstance(holder.get(field), list):
        holder[field] = list(filter(known, holder[field]))
