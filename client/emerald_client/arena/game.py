"""One game of a match, played in this process."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct, json

from emerald_client.arena.counts import Counts, counts_in
from emerald_client.arena.plan import Plan
from emerald_client.bot_runner.bot_seat import BotSeat
from emerald_client.bot_runner.drivers import Driver
from emerald_client.bot_runner.errors import Fault, FaultKind
from emerald_client.bot_runner.messages import Start
from emerald_engine.match import Match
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
    game, faults = plan.new_game(number), list[SeatFault]()
    names = [f"{drivers[bot].name}-{seat}" for seat, bot in enumerate(seating)]
    match = Match(game, [], names, plan.setup)

    def note(seat: int, fault: Fault) -> None:
        faults.append(SeatFault(seat, len(match.moves), fault.kind, fault.detail))

    bots = [
        BotSeat(drivers[bot], Start(game.edition, seat, game.bot_seed(seat)), partial(note, seat))
        for seat, bot in enumerate(seating)
    ]
    while match.play().result is None:
        bots[game.waiting_for[0]].play_in(match)
    assert game.result is not None
    view = game.view()
    missed = [bot.faults_in_a_row for bot in bots]
    for seat, bot in enumerate(bots):
        bot.end(game.view(seat, bot.last_seq, names))
    if path := plan.record_path(number):
        with path.open("xb") as file:
            file.write(json.encode(match.record(names)) + b"\n")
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
        faults=faults,
        decisions=[bot.decisions for bot in bots],
        seconds=[bot.seconds for bot in bots],
    )
