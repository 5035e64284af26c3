"""A bot's account: one held request finds all of its games and invitations."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from emerald_client.bot_runner.online import persist
from emerald_client.bot_runner.runner import Runner, Source
from emerald_client.client import Client
from emerald_client.errors import Problem
from emerald_client.storage.my_games import games_from
from emerald_protocol.accounts import InboxGame

# While games are in play, so that the runner soon notices one ending.
_SHORT_HOLD_SECONDS: Final = 5


class AccountGames(Source):
    """Plays every game in which the account has a seat, since its clock runs whether or not there is room.

    It accepts an invitation when the runner has room, and leaves that lobby if the room is needed or
    the runner stops. A look waits up to `hold` seconds for news.
    """

    def __init__(self, runner: Runner, client: Client, hold: int) -> None:
        self._runner = runner
        self._client = client
        self._hold = hold
        self._revision: str | None = None
        self._games_ended = 0

    def look(self) -> None:
        runner = self._runner
        games = persist(lambda: list(self._live_games()), runner.tell)
        for game in games:
            seated = game.your_seat is not None and not game.seats[game.your_seat].resigned
            if seated and game.status == "playing" and not runner.knows(game.id):
                runner.play_by_key(self._client, game.id)
        lobbies = {game.id for game in games if game.status == "open" and game.your_seat is not None}
        runner.promised = {id: since for id, since in runner.promised.items() if id in lobbies}
        for game in (game for game in games if game.invited):
            if objection := runner.objection(game):
                runner.tell(f"Declining game {game.id}: {objection}.")
                self._answer(partial(self._client.dismiss, game.id))
            elif runner.room:
                runner.tell(f"Accepting the invitation to {game.url}")
                runner.promised[game.id] = time.monotonic()
                self._answer(partial(self._client.join, game.id))
        while runner.is_overbooked:
            self._answer(partial(self._leave, oldest := next(iter(runner.promised))))
            del runner.promised[oldest]

    def close(self) -> None:
        for id in self._runner.promised:
            with suppress(Problem, KeyboardInterrupt):
                self._leave(id)

    def _leave(self, id: str) -> None:
        game = self._client.game(id)
        if (seat := game.summary().your_seat) is not None:
            game.remove(seat)
            self._runner.tell(f"Left game {id}, which had not started.")

    def _live_games(self) -> Iterator[InboxGame]:
        hold = min(self._hold, _SHORT_HOLD_SECONDS) if self._runner.playing else self._hold
        if self._games_ended != len(self._runner.ended):
            # There is room again, which another source may want to fill now.
            self._games_ended, self._revision = len(self._runner.ended), None
        page = self._client.inbox(since=self._revision, wait=hold if self._revision else 0)
        self._revision = page.revision
        return games_from(self._client, page)

    def _answer(self, request: Callable[[], object]) -> None:
        try:
            persist(request, self._runner.tell)
        except Problem as problem:
            # The game has gone, or an earlier attempt got through.
            if problem.body.get("status") not in (401, 404, 409):
                raise
