"""Foresees a move by making it in made-up games: one for each way in which the hidden things could matter.

Those are the next sanity token, the sides of the unrevealed rivals, whether a rival interrupts, and whether
a rival reveals to keep an agent. The player's own later questions are declined: each has its own preview.
"""

from collections.abc import Iterator
from itertools import product
from typing import Final, Literal, NamedTuple, TypeVar

from emerald_engine.model import events as ev
from emerald_engine.model.moves import Move, RevealDoubleAgent, is_among
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST, SanityToken, Side
from emerald_engine.rules import referee, turns
from emerald_engine.rules.attempts import exposed_agents
from emerald_engine.rules.position import Position
from emerald_engine.words.refusals import explained
from emerald_engine.words.risks import Risk, risk_text

E = TypeVar("E", bound=ev.SeatEvent)
Certainty = Literal["yes", "maybe", "no"]

# Without one of these, the guesses at tokens, sides and keeping an agent would all turn out the same.
_MEETS_A_SECRET: Final = (ev.SanityDrawn, ev.IdentityRevealed, ev.Declined, ev.GameEnded)


class Guess(NamedTuple):
    """How the hidden things are. With the defaults, the move succeeds and nothing else happens."""

    token: SanityToken = "sane"
    side: Side = LOYALIST  # of every rival who has not revealed
    keeps: bool = False  # a rival who may reveal to keep an agent does so
    interrupt: RevealDoubleAgent | None = None
    by: int | None = None  # the seat that interrupts


def foresee(dealt: Position, view: View, seat: int, move: Move) -> tuple[Move, int, Certainty, list[str]]:
    """The move with its defaults, the score if it succeeds, whether it ends the game, and its risks."""
    # A rigged game's tokens need not be those of the box.
    tokens: list[SanityToken] = [one for one in ("sane", "mad") if view.rigged or one in dealt.sanity_supply]
    tokens = tokens or ["sane"]
    usual = Guess(tokens[0])
    after = _guessed(dealt, seat, usual)
    with explained(after, seat, move):
        made = referee.apply(after, seat, move)
    futures = {}
    for interrupt in [(None, None), *_interrupts(view, seat, after if after.attempt else dealt)]:
        for token, side, keeps in product(tokens, (usual.side, RESTORATIONIST), (False, True)):
            guess = Guess(token, side, keeps, *interrupt)
            futures[guess] = future = _guessed(dealt, seat, guess)
            _play_out(future, seat, move, guess)
            if not any(isinstance(event, _MEETS_A_SECRET) for event in future.log):
                break
    ended = [future.result is not None for future in futures.values()]
    ends_game: Certainty = "yes" if all(ended) else "maybe" if any(ended) else "no"
    mad = futures.get(usual._replace(token="mad"), futures[usual])
    risks = [
        *_endings(futures, ends_game),
        *_rivals_answers(seat, futures),
        *_dangers(view, seat, futures[usual], mad),
    ]
    told = [risk_text(risk, dealt.ruleset.edition) for risk in risks]
    return made, futures[usual].players[seat].score, ends_game, told


def _guessed(dealt: Position, seat: int, guess: Guess) -> Position:
    position = dealt.fork()
    position.sanity_supply = (guess.token,) * len(position.sanity_supply)
    for rival in position.clockwise_from(seat):
        if not rival.revealed:
            rival.identity = guess.side
        rival.offered = None
        if guess.interrupt and rival.seat == guess.by:
            rival.double_agents = (guess.interrupt.agent,)
            if position.attempt and rival.seat not in position.waiting_for:
                rival.offered = guess.interrupt.agent  # This rival has answered already, in secret.
    turns.refresh(position)
    return position


def _interrupts(view: View, seat: int, position: Position) -> Iterator[tuple[RevealDoubleAgent, int]]:
    """Each token that a rival might hold against the open attempt, with each rival who might hold it."""
    if position.attempt is None or view.you is None:
        return
    for agent in exposed_agents(position):
        if agent not in view.you.double_agents + view.seen.double_agents:
            for rival in view.seats:
                if rival.double_agent_count and rival.seat not in (seat, position.attempt.seat):
                    yield RevealDoubleAgent(agent), rival.seat


def _play_out(position: Position, seat: int, move: Move, guess: Guess) -> None:
    """Make the move, and answer every question that it raises."""
    referee.apply(position, seat, move)
    while position.attempt or position.follow_up:
        asked = position.waiting_for[0]
        answers = referee.all_moves(position, position.players[asked])
        if guess.interrupt and asked == guess.by and is_among(guess.interrupt, answers):
            answer: Move = guess.interrupt
        elif guess.keeps and position.prompt_kind == "keep-agent" and asked != seat:
            answer = answers[0]
        else:
            answer = referee.timeout_move(answers)
        referee.apply(position, asked, answer)


def _endings(futures: dict[Guess, Position], ends_game: Certainty) -> list[Risk]:
    reasons = [*dict.fromkeys(future.result.reason for future in futures.values() if future.result)]
    return [Risk("ends", reasons[:1])] if ends_game == "yes" else [Risk("may-end", [one]) for one in reasons]


def _rivals_answers(seat: int, futures: dict[Guess, Position]) -> Iterator[Risk]:
    failed = [guess.interrupt for guess, future in futures.items() if _events(future, ev.AttemptFailed, seat)]
    if taken := [*dict.fromkeys(interrupt.agent for interrupt in failed if interrupt)]:
        yield Risk("interrupt", taken)
    for future in futures.values():
        for event in future.log:
            if isinstance(event, ev.AgentKept) and _events(future, ev.DoubleAgentRevealed, seat):
                yield Risk("agent-kept", [event.agent])
                return


def _dangers(view: View, seat: int, usual: Position, mad: Position) -> Iterator[Risk]:
    """What happens to the player if the move succeeds, and what a Mad token would add."""
    lost = [event.agent for event in _events(usual, ev.AgentLost, seat)]
    for event in _events(usual, ev.CityDestroyed, seat):
        yield Risk("city-destroyed", [event.city])
    if lost:
        yield Risk("agents-lost", lost)
    if _events(usual, ev.SanityDrawn, seat) and view.supplies.sanity:
        yield Risk("sanity", mad=view.seats[seat].mad_count)
    if at_stake := [event.agent for event in _events(mad, ev.AgentLost, seat) if event.agent not in lost]:
        yield Risk("agents-lost-if-mad", at_stake)
    if _events(usual, ev.IdentityRevealed, seat):
        yield Risk("revealed")
    elif _events(mad, ev.IdentityRevealed, seat):
        yield Risk("revealed-if-mad")
    if _events(usual, ev.BecameKnown, seat) and usual.result is None:
        yield Risk("known")


def _events(future: Position, kind: type[E], seat: int) -> list[E]:
    return [event for event in future.log if isinstance(event, kind) and event.seat == seat]
