"""One seat's game, on a `server` or `solo` against bots, for the terminal and MCP alike."""

from collections.abc import Iterator
from typing import Protocol

from emerald_client.render.scene import Draft, Scene
from emerald_engine.model.advice import Advice
from emerald_protocol.games import Orders


class GameSession(Protocol):
    """A game as one seat has it. Each method leaves `scene` up to date, with every event so far."""

    scene: Scene

    def farewell(self) -> list[str]:
        """What to print on leaving: how to come back to the game, or where its record is."""

    def act(self, move: Draft) -> None: ...

    def hint(self) -> list[Advice]: ...

    def undo(self) -> None: ...

    def orders(self, agents: list[str] | None, against: str) -> Orders:
        """The standing orders, after setting them if `agents` is given."""

    def say(self, text: str) -> None: ...

    def resign(self) -> None: ...

    def refresh(self) -> None: ...

    def changes(self) -> Iterator[bool]:
        """Blocks, and yields whenever a refresh is due (True) or the game is out of reach (False).

        Unlike the rest, it may run on another thread.
        """
