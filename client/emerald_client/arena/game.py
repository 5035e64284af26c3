"""One game of a match, played in this process."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from math import inf

from msgspec import Struct, json

from emerald_client.arena.counts import Counts, counts_in
from emerald_client.arena.entrants import Entrant
from emerald_client.arena.plan import Conditions, Fixture
from emerald_client.bot_runner.bot_seat import BotSeat
from emerald_client.bot_runner.drivers import Driver, Program
from emerald_client.bot_runner.errors import Fault, FaultKind, UnusableBot
from emerald_client.bot_runner.llm.driver import LanguageModel
from emerald_client.bot_runner.llm.transcript import Usage, total_usage, usage_in
from emerald_client.bot_runner.messages import Start
from emerald_client.bot_runner.spec import driver_for
from emerald_engine.match import Match
from emerald_engine.model.vocabulary import MAX_PLAYERS
from emerald_protocol.ranking import Ranking, rank

# The drivers whose processes go on to this process's next game, the latest used last.
_kept: dict[Entrant, Driver] = {}


class SeatFault(Struct):
    """A fault, and how many moves had been made before it."""

    seat: int
    at: int
    kind: FaultKind
    detail: str


class PlayedGame(Struct, kw_only=True):
    """What the standings need of a game. Lists are by seat."""

    ranking: Ranking
    reason: str
    sides: list[str]
    scores: list[int]
    rounds: int
    first_seat: int
    royalty: list[str]
    counts: Counts
    faults: list[SeatFault]
    decisions: list[int]
    seconds: list[float]
    # Only for the seats of language models.
    llm: dict[int, Usage] = {}


Played = tuple[Fixture, PlayedGame]


class Outcome(Struct):
    """A game, and what is written of it: its `record`, what each seat printed, and any other `files`.

    `files` go by their paths inside --out, in which {game} stands for the name of the record.
    """

    game: PlayedGame
    record: bytes
    logs: list[str]
    files: dict[str, bytes] = {}


def play_game(conditions: Conditions, fixture: Fixture) -> Outcome:
    game, faults = conditions.new_game(len(fixture.entrants), fixture.deal), list[SeatFault]()
    names = [entrant.name_at(seat) for seat, entrant in enumerate(fixture.entrants)]
    match = Match(game, [None] * game.players, names, conditions.setup)

    def note(seat: int, fault: Fault) -> None:
        faults.append(SeatFault(seat, len(match.moves), fault.kind, fault.detail))

    with _drivers(conditions, fixture.entrants) as drivers:
        bots = [
            BotSeat(driver, Start(game.edition, seat, game.bot_seed(seat)), partial(note, seat))
            for seat, driver in enumerate(drivers)
        ]
        while match.play().result is None:
            bots[game.waiting_for[0]].play_in(match)
        for seat, bot in enumerate(bots):
            bot.end(game.view(seat, bot.last_seq, names))
    said = {seat: one.take_transcript() for seat, one in enumerate(drivers) if isinstance(one, LanguageModel)}
    view = game.view()
    assert view.result is not None and view.first_seat is not None
    played = PlayedGame(
        ranking=rank(
            view.result, [one.resigned for one in view.seats], [one.faults_in_a_row for one in bots]
        ),
        reason=view.result.reason,
        sides=[score.identity for score in view.result.scores],
        scores=[score.total for score in view.result.scores],
        rounds=view.round,
        first_seat=view.first_seat,
        royalty=[city.royalty for city in view.cities],
        counts=counts_in(game.log),
        faults=faults,
        decisions=[bot.decisions for bot in bots],
        seconds=[bot.seconds for bot in bots],
        llm={seat: usage_in(transcript) for seat, transcript in said.items()},
    )
    record = json.encode(match.record(names)) + b"\n" if conditions.keep_records else b""
    transcripts = {
        f"transcripts/{{game}}-{seat}.jsonl": json.Encoder().encode_lines(transcript)
        for seat, transcript in said.items()
        if conditions.keep_logs
    }
    return Outcome(played, record, [driver.take_log() for driver in drivers], transcripts)


def usage_of(entrant: int, games: Iterable[Played]) -> Usage | None:
    return total_usage(
        usage
        for fixture, game in games
        for seat, usage in game.llm.items()
        if fixture.seating[seat] == entrant
    )


def why_unloadable(conditions: Conditions, fixture: Fixture) -> str | None:
    """Start the fixture's one entrant. For a SPEC, which the user can mend at once, raises `UnusableBot`."""
    with _drivers(conditions, fixture.entrants) as [driver]:
        if not fixture.entrants[0].submission:
            driver.check()
            return None
        game, faults = conditions.new_game(len(fixture.seating), fixture.deal), list[Fault]()
        start = Start(game.edition, 0, game.bot_seed(0))
        try:
            driver.check()
            if isinstance(driver, Program):
                # Only its first answer shows that a program has started.
                match = Match(game, [None, *["random"] * (game.players - 1)])
                match.play()
                BotSeat(driver, start, faults.append).play_in(match)
            else:
                driver.send(start)
        except UnusableBot as error:
            return f"{error}\n{driver.last_words}".strip()
        except Fault as fault:
            return f"It {fault.detail}\n{driver.last_words}".strip()
        crashes = [fault for fault in faults if fault.kind == "crash"]
        return f"It {crashes[0].detail}\n{driver.last_words}".strip() if crashes else None


def close_kept_drivers() -> None:
    while _kept:
        _kept.popitem()[1].close()


@contextmanager
def _drivers(conditions: Conditions, entrants: Sequence[Entrant]) -> Iterator[list[Driver]]:
    """No more processes are kept than a table has seats, however many entrants there are."""
    with ExitStack() as stack:
        drivers = []
        for entrant in entrants:
            if entrant.submission:
                driver = entrant.submission.driver(entrant.name, conditions.limits, conditions.walls)
            else:
                limits = conditions.limits._replace(game=inf)
                kept = _kept.pop(entrant, None)
                driver = kept or driver_for(entrant.spec, limits, conditions.keep_logs)
            if conditions.reuse_processes and not entrant.submission:
                _kept[entrant] = driver
            else:
                stack.callback(driver.retire)
            drivers.append(driver)
        while len(_kept) > MAX_PLAYERS:
            _kept.pop(next(iter(_kept))).close()
        yield drivers
