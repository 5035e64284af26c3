"""`--queue` and `--tournament`: they ask for games, which then arrive in the account's inbox."""

from collections.abc import Callable
from contextlib import suppress

from emerald_client.bot_runner.online import persist
from emerald_client.bot_runner.runner import Runner, Source
from emerald_client.client import Client
from emerald_client.errors import Problem
from emerald_engine.model.vocabulary import count
from emerald_protocol.competition import QueuePlace


class Queue(Source):
    """Keeps a place in the queue whenever the runner has room. `enqueue` takes one."""

    def __init__(self, runner: Runner, client: Client, enqueue: Callable[[], QueuePlace]) -> None:
        self._runner = runner
        self._client = client
        self._enqueue = enqueue
        self._waiting = False

    def look(self) -> None:
        runner = self._runner
        if self._waiting:
            # Asking is what keeps the place.
            self._note(persist(self._client.queue, runner.tell))
        if runner.room and not self._waiting:
            self._note(persist(self._enqueue, runner.tell))
            runner.tell(f"Waiting in the queue on {self._client.server}.")
        elif self._waiting and not runner.room:
            persist(self._client.dequeue, runner.tell)
            self._waiting = False

    def close(self) -> None:
        if self._waiting:
            with suppress(Problem, KeyboardInterrupt):
                self._client.dequeue()

    def _note(self, place: QueuePlace) -> None:
        self._waiting = place.waiting
        # The inbox may not have shown it yet, and until it is counted the runner seems to have room.
        if place.game and not self._runner.knows(place.game):
            self._runner.play_by_key(self._client, place.game)


class TournamentEntry(Source):
    """Enters the account `name` in a tournament, and is finished when that is."""

    def __init__(self, runner: Runner, client: Client, id: str, invite: str | None, name: str) -> None:
        self._runner = runner
        self._client = client
        self._name = name
        self._id = id
        entered = persist(lambda: client.enter_tournament(id, invite=invite), runner.tell)
        runner.tell(f"{name} is entered in {entered.name}: {entered.url}")

    def look(self) -> None:
        if self._runner.busy:
            return
        tournament = persist(lambda: self._client.tournament(self._id), self._runner.tell)
        places = {row.entrant: (place, row.points) for place, row in enumerate(tournament.standings, 1)}
        if not any(row.entrant == self._name and not row.left for row in tournament.standings):
            raise Problem.of("not-entered", f"{self._name} has been taken out of {tournament.name}.")
        if tournament.status == "finished":
            self.finished = True
            place, points = places[self._name]
            among = count(len(places), "entrant")
            self._runner.tell(
                f"{tournament.name} is over. {self._name} is number {place} of {among}. Points: {points:g}."
            )
