"""A game against built-in bots, played in this process and saved after every move."""

from collections.abc import Iterator
from pathlib import Path
from typing import Self

import msgspec

from emerald_client.cli import home
from emerald_client.cli.failures import Failure
from emerald_client.render.scene import Draft, Scene
from emerald_engine.bots import BUILT_IN
from emerald_engine.events import Event
from emerald_engine.game import Game
from emerald_engine.sight import event_for
from emerald_engine.view import View

_PERSON = 0


class _Saved(msgspec.Struct, kw_only=True):
    format: int = home.FORMAT
    names: list[str]
    bots: list[str]
    game: msgspec.Raw
    log: list[Event]


def saved_games() -> list[Path]:
    """The unfinished solo games, the last one played first."""
    return sorted((home.home() / "solo").glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)


def path_for(*options: object) -> Path:
    """Each choice of options has a save of its own, so that trying another never costs a game."""
    return home.home() / "solo" / f"{home.digest(*options)}.json"


class SoloTable:
    """The person has the first seat, and `bots` the others."""

    resume_with = "emerald solo"

    def __init__(
        self, path: Path, game: Game, names: list[str], bots: list[str], earlier: list[Event]
    ) -> None:
        self._path = path
        self._game = game
        self._names = names
        self._bot_names = bots
        self._earlier = earlier
        self._told: list[list[Event]] = [[] for _ in names]
        # Once the person has resigned, a bot plays their seat too.
        self._bots = [BUILT_IN[name]() for name in ("heuristic", *bots)]
        for seat, bot in enumerate(self._bots):
            if start := getattr(bot, "start", None):
                start(game.edition, seat, game.bot_seed(seat))
        self.refresh()

    @classmethod
    def begin(cls, path: Path, game: Game, name: str, bots: list[str]) -> Self:
        home.refuse_newer(path)
        return cls(path, game, [name, *(f"Bot {letter}" for letter in "BCDE"[: len(bots)])], bots, [])

    @classmethod
    def resume(cls, path: Path) -> Self:
        saved = home.read(path, _Saved)
        return cls(path, Game.from_json(bytes(saved.game)), saved.names, saved.bots, saved.log)

    def act(self, move: Draft) -> None:
        self._game.apply(_PERSON, move)
        self.refresh()

    def say(self, text: str) -> None:
        raise Failure("Only bots are listening.")

    def resign(self) -> None:
        self._game.resign(_PERSON)
        self.refresh()

    def refresh(self) -> None:
        """Let the bots play until the person is asked or the game is over."""
        game = self._game
        while seats := [seat for seat in game.waiting_for if seat != _PERSON or game.resigned(seat)]:
            game.apply(seats[0], self._bots[seats[0]].decide(self._view(seats[0])))
        self.scene = Scene(self._view(_PERSON), game.edition, list(self._told[_PERSON]))
        if game.result:
            self._path.unlink(missing_ok=True)
        else:
            state = msgspec.Raw(game.to_json())
            home.write(self._path, _Saved(names=self._names, bots=self._bot_names, game=state, log=self._log))

    def changes(self) -> Iterator[bool]:
        return iter(())

    @property
    def _log(self) -> list[Event]:
        return [*self._earlier, *self._game.log]

    def _view(self, seat: int) -> View:
        """The seat's view, with the events since its last."""
        told, view = self._told[seat], self._game.view(seat, names=self._names)
        view.events = [
            event_for(event, seq, seat, self._game.edition, self._names)
            for seq, event in enumerate(self._log[len(told) :], len(told) + 1)
        ]
        told += view.events
        return view
