"""A game against built-in bots, played in this process and saved after every move."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

import msgspec

from emerald_client.failures import Failure
from emerald_client.render.scene import LETTERS, Draft, Scene
from emerald_client.render.text import quoted_for_shell
from emerald_client.storage import home
from emerald_client.storage.solo import SoloSave, keep_record, path_for
from emerald_engine.bots import STAND_IN
from emerald_engine.game import Game
from emerald_engine.match import Match
from emerald_engine.model.advice import Advice
from emerald_engine.model.events import Event
from emerald_engine.model.setup import Setup
from emerald_engine.practice import rewind
from emerald_engine.record import Record
from emerald_engine.words.language import _
from emerald_protocol.games import Orders


class SoloGame:
    """The person has one seat, and the named bots have the others in order. Call `refresh` first."""

    scene: Scene

    def __init__(
        self, path: Path, game: Game, name: str, bots: list[str], setup: Setup | None = None, seat: int = 0
    ) -> None:
        # Asked after each bot's move. Once it says yes, the bots pause until the next `refresh`.
        self.out_of_time: Callable[[], bool] = lambda: False
        self._path = path
        self._game = game
        self._seat = seat
        self._has_every_move = True
        self._has_moved = False
        self._record: Path | None = None
        self._names = [_("Bot {letter}").format(letter=letter) for letter in LETTERS[: game.players]]
        self._names[seat] = name
        self._bot_names = bots
        self._events: list[Event] = []
        self._match = Match(game, [*bots[:seat], None, *bots[seat:]], self._names, setup, takebacks=True)

    @classmethod
    def resume(cls, path: Path) -> Self:
        saved = home.read(path, SoloSave)
        solo = cls(path, Game.from_json(bytes(saved.game)), saved.name, saved.bots, saved.setup, saved.seat)
        solo._match.moves, solo._has_every_move = saved.moves or [], saved.moves is not None
        return solo

    @classmethod
    def from_moment(cls, record: Record, at: int, seat: int, name: str, bot: str) -> Self:
        """Play on in that seat, from after the first `at` moves of a finished game."""
        past, bots = rewind(record, at, seat), [bot] * (record.options.players - 1)
        path = path_for(record.seed, past.moves, seat, bot)
        solo = cls(path, past.game, name, bots, past.setup, seat)
        solo._match.moves = past.moves
        return solo

    def farewell(self) -> list[str]:
        if self._record:
            return [
                _("To see any moment again, add --at N to:"),
                f"  emerald replay {quoted_for_shell(self._record)}",
            ]
        return [] if self._game.result else [_("The game is saved. 'emerald solo' comes back to it.")]

    def act(self, move: Draft) -> None:
        self._match.apply(self._seat, move)
        self._has_moved = True
        self._save()
        self.refresh()

    def record(self) -> Record:
        return self._match.record(self._names)

    def hint(self) -> list[Advice]:
        from emerald_engine import coach  # It loads NumPy.

        return coach.hint(self.scene.view, self.scene.edition)

    def undo(self) -> None:
        if not self._has_moved:
            raise Failure(_("You have made no move since you opened the game."), "cannot-take-back")
        self._match.take_back(self._seat)
        self.refresh()

    def orders(self, agents: list[str] | None, against: str) -> Orders:
        raise Failure(_("In a solo game you are always asked, so it takes no standing orders."))

    def say(self, text: str) -> None:
        raise Failure(_("Only bots are listening."))

    def resign(self) -> None:
        self._match.resign(self._seat)
        self._save()
        self.refresh()

    def refresh(self) -> None:
        """Let the bots play until the person is asked or the game is over."""
        if self._game.resigned(self._seat):
            # The person has lost whatever happens, and should not have to wait for slow bots.
            self._match.hand_over(STAND_IN)
        game = self._match.play(self.out_of_time)
        view = game.view(self._seat, len(self._events), self._names)
        self._events = [*self._events, *view.events]
        self.scene = Scene(view, game.edition, self._events)
        self._save()

    def changes(self) -> Iterator[bool]:
        return iter(())

    def _save(self) -> None:
        home.refuse_newer(self._path)
        if not self._game.result:
            save = SoloSave(
                name=self._names[self._seat], bots=self._bot_names, game=msgspec.Raw(self._game.to_json())
            )
            save.seat = self._seat
            if self._has_every_move:
                save.moves, save.setup = self._match.moves, self._match.setup
            home.write(self._path, save)
            return
        if self._has_every_move and not self._record:
            self._record = keep_record(self.record())
        self._path.unlink(missing_ok=True)
