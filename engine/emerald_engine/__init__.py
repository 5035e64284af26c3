"""The rules of A Study in Emerald. Start with `Game.new`; the move classes are in `emerald_engine.moves`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emerald_engine.edition import Edition, load_edition, standard_edition
    from emerald_engine.game import Game
    from emerald_engine.model.errors import (
        EditionError,
        EmeraldError,
        GameOver,
        IllegalMove,
        InvalidOption,
        MalformedMove,
        NewerFormat,
        NotYourTurn,
        StalePrompt,
        UnreadableData,
    )
    from emerald_engine.model.events import Event
    from emerald_engine.model.moves import Move
    from emerald_engine.model.setup import Setup
    from emerald_engine.model.values import Result
    from emerald_engine.model.view import View

__all__ = [
    "Edition",
    "EditionError",
    "EmeraldError",
    "Event",
    "Game",
    "GameOver",
    "IllegalMove",
    "InvalidOption",
    "MalformedMove",
    "Move",
    "NewerFormat",
    "NotYourTurn",
    "Result",
    "Setup",
    "StalePrompt",
    "UnreadableData",
    "View",
    "load_edition",
    "standard_edition",
]

# Each name is imported on first use, so that a command that only reads a view starts quickly.
_MODEL = ("errors", "components", "values", "events", "moves", "view", "setup")
_HOMES = (*(f"model.{module}" for module in _MODEL), "edition", "game")


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = next(module for one in _HOMES if hasattr(module := import_module(f"{__name__}.{one}"), name))
    globals()[name] = getattr(home, name)
    return globals()[name]


def __dir__() -> list[str]:
    return list(__all__)
