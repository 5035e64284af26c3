"""A seat in a game on a server."""

import time
from collections.abc import Iterator

from emerald_client.errors import Unavailable
from emerald_client.render.scene import Draft, Scene
from emerald_client.render.text import quoted_for_shell, safe
from emerald_client.sessions.ratings import with_ratings
from emerald_client.storage.seats import Seat, saved_seats
from emerald_client.transport import POLL_SECONDS
from emerald_engine.model.advice import Advice
from emerald_engine.model.view import View
from emerald_engine.words.language import _
from emerald_protocol.games import Orders

_RECONNECT_SECONDS = 1


class ServerGame:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._game = game = seat.remote()
        view = game.view()
        self.scene = Scene(view, game.edition(), [one for one in game.events() if one.seq <= view.last_seq])
        with_ratings(self.scene, game)

    def farewell(self) -> list[str]:
        seat, command = self._seat, "emerald play"
        if self.scene.view.result:
            return []
        if seat != next(saved_seats(), None):
            command += f" --game {safe(seat.game)}" + f" --as {quoted_for_shell(seat.name)}" * bool(seat.name)
        return [_("The game is saved. To come back to it:"), f"  {command}"]

    def act(self, move: Draft) -> None:
        self._take(self._game.act(move, events_after=self.scene.view.last_seq))

    def hint(self) -> list[Advice]:
        return self._game.hint().moves

    def undo(self) -> None:
        self._take(self._game.take_back(events_after=self.scene.view.last_seq))

    def orders(self, agents: list[str] | None, against: str) -> Orders:
        return self._game.orders() if agents is None else self._game.set_orders(agents, against)

    def say(self, text: str) -> None:
        self._game.say(text)
        self.refresh()

    def resign(self) -> None:
        self._game.resign()
        self.refresh()

    def refresh(self) -> None:
        self._take(self._game.view(events_after=self.scene.view.last_seq))

    def changes(self) -> Iterator[bool]:
        game, view, wait = self._seat.remote(attempts=1), self.scene.view, POLL_SECONDS
        heard = view.last_seq
        while True:
            try:
                # Table talk changes no view, and people taking seats make no event.
                if view.status == "open":
                    view = game.view(since=view.version, wait=wait)
                else:
                    heard = game._event_page(heard, wait=wait).last_seq
            except Unavailable:
                yield False
                time.sleep(_RECONNECT_SECONDS)
                wait = 0
            else:
                yield True
                wait = POLL_SECONDS

    def _take(self, view: View) -> None:
        self.scene = with_ratings(
            Scene(view, self.scene.edition, [*self.scene.events, *view.events]), self._game
        )
