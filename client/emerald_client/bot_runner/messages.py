"""All that a bot is ever told. To a program each is a line of JSON, and to a class a call."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from emerald_engine.model.components import Edition
from emerald_engine.model.view import View

if TYPE_CHECKING:  # It would load the whole engine into every bot's process.
    from emerald_engine.bots import Bot


class Start(Struct, tag="start"):
    edition: Edition
    seat: int
    seed: str


class Decide(Struct, tag="decide"):
    view: View


class End(Struct, tag="end"):
    view: View


class Load(Struct, tag="load"):
    """Tells the host of a Python bot which class to import. No bot sees it."""

    module: str
    name: str


Message = Start | Decide | End


def deliver(message: Message, bot: "Bot") -> Any:
    """Call the bot's method for this message. Only `decide` is required, and only it has an answer."""
    match message:
        case Decide(view):
            return bot.decide(view)
        case Start(edition, seat, seed) if hasattr(bot, "start"):
            bot.start(edition, seat, seed)
        case End(view) if hasattr(bot, "end"):
            bot.end(view)
    return None
