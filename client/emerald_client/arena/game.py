"""One game of a match, played in this process."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct, json

from emerald_client.arena.counts import Counts, counts_in
from emerald_client.arena.plan import Plan
from emerald_client.bot_runner.bot_seat import BotSeat
from emerald_client.bot_runner.drivers import Driver
from emerald_client.bot_runner.errors import Fault, FaultKind, Refused
from emerald_client.bot_runner.messages import Start
from emerald_engine.bots import STAND_IN, SeatedBot
from emerald_engine.model.errors import IllegalMove
from emerald_engine.model.moves import Move
from emerald_engine.record import Recorder
from emerald_protocol.pairing import Table
from emerald_protocol.ranking import Ranking, rank


class SeatFault(Struct):
    """A fault, and how many moves had been made before it."""

    seat: int
    at: int
    kind: FaultKind
    detail: str


class PlayedGame(Struct, kw_only=True):
    """What the standings need of a game. Lists are by seat."""

    number: int
    seating: Table
    ranking: Ranking
    reason: str
    sides: list[str]
    rounds: int
    first_seat: int
    royalty: list[str]
    counts: Counts
    faults: list[SeatFault]
    decisions: list[int]
    seconds: list[float]


def play_game(plan: Plan, drivers: Sequence[Driver], number: int) -> PlayedGame:
    """`drivers` are in the order of the plan's specs."""
    seating = plan.schedule.seating(number)
    offline = _OfflineGame(plan, [drivers[bot] for bot in seating], number)
    game = offline.game
    while game.result is None:
        offline.ask(game.waiting_for[0])
    view = game.view()
    missed = [bot.faults_in_a_row for bot in offline.bots]
    for seat, bot in enumerate(offline.bots):
        bot.end(game.view(seat, bot.last_seq, offline.names))
    if path := plan.record_path(number):
        with path.open("xb") as file:
            file.write(json.encode(offline.recorder.record(offline.names)) + b"\n")
    assert view.first_seat is not None
    return PlayedGame(
        number=number,
        seating=seating,
        ranking=rank(game.result, [seat.resigned for seat in view.seats], missed),
        reason=game.result.reason,
        sides=[score.identity for score in game.result.scores],
        rounds=view.round,
        first_seat=view.first_seat,
        royalty=[city.royalty for city in view.cities],
        counts=counts_in(game.log),
        faults=offline.faults,
        decisions=[bot.decisions for bot in offline.bots],
        seconds=[bot.seconds for bot in offline.bots],
    )


class _OfflineGame:
    def __init__(self, plan: Plan, seated: Sequence[Driver], number: int) -> None:
        self.game = plan.new_game(number)
        self.recorder = Recorder(self.game, plan.setup)
        self.names = [f"{driver.name}-{seat}" for seat, driver in enumerate(seated)]
        self.faults: list[SeatFault] = []
        self.bots = [self._seat(driver, seat) for seat, driver in enumerate(seated)]
        self._stand_ins: dict[int, SeatedBot] = {}

    def ask(self, seat: int) -> None:
        if stand_in := self._stand_ins.get(seat):
            self.recorder.apply(seat, stand_in.choose(self.game, self.names), "bot")
            return
        bot = self.bots[seat]
        view = self.game.view(seat, bot.last_seq, self.names)
        bot.play(view, partial(self._make, seat), partial(self.recorder.apply, seat, by="timeout"))
        if bot.must_resign and self.game.result is None:
            self.recorder.resign(seat, "timeout")
            self._stand_ins[seat] = SeatedBot.built_in(STAND_IN, self.game, seat)

    def _seat(self, driver: Driver, seat: int) -> BotSeat:
        def on_fault(fault: Fault) -> None:
            self.faults.append(SeatFault(seat, len(self.recorder.moves), fault.kind, fault.detail))

        return BotSeat(driver, Start(self.game.edition, seat, self.game.bot_seed(seat)), on_fault)

    def _make(self, seat: int, move: Move) -> Move:
        try:
            return self.recorder.apply(seat, move, "bot")
        except IllegalMove as refusal:
            raise Refused(refusal) from None
