"""Judges each decision of a finished game on what its seat then knew."""

from collections.abc import Iterator
from statistics import fmean
from typing import Final, NamedTuple

from msgspec.structs import replace

from emerald_engine.bots.search.look_ahead import LookAhead
from emerald_engine.bots.search.memory import Memory
from emerald_engine.bots.search.simulation import Foresight
from emerald_engine.choices import preview
from emerald_engine.coach.facts import explain
from emerald_engine.model.advice import Decision, Review
from emerald_engine.model.errors import InvalidOption
from emerald_engine.model.moves import Move, bare
from emerald_engine.model.view import View
from emerald_engine.record import Record, Resign, TakeBack, steps
from emerald_engine.rules.referee import ruleset_of
from emerald_engine.words.language import _

# A simulation costs in proportion to the number of players, so their seats share this many.
SHARED_SIMULATIONS: Final = 900
# With a shorter sight or no leeway, a move that is better than the network's own would count as a mistake.
FORESIGHT: Final = Foresight(rounds=2, leeway=4.0)
ALTERNATIVES: Final = 5  # the network's favourites, against which the move that was made is tried
MOST_WORLDS: Final = 2  # for a first look
SUSPECTS: Final = 6  # the worst moves get a closer look, because some only seem bad by chance
CLOSER_LOOK: Final = 12  # worlds
TURNING_POINTS: Final = 3
MISTAKE: Final = 0.03  # the least loss that makes a turning point
DECIDED: Final = 0.1  # A game is in doubt while the chance is further than this from 0 and from 1.


class Moment(NamedTuple):
    at: int
    view: View
    memory: Memory
    move: Move


def review(record: Record, seat: int) -> Review:
    """The same record always gets the same review.

    Raises `InvalidOption` for a seat that the game lacks, and `UnreadableData` for an altered record.
    """
    players = record.options.players
    if type(seat) is not int or not 0 <= seat < players:
        raise InvalidOption(
            "seat", _("Give a whole number from {least} to {most}.").format(least=0, most=players - 1)
        )
    moments = list(_moments(record, seat))
    affordable = SHARED_SIMULATIONS // players // (ALTERNATIVES * len(moments) or 1)
    judged = [_judge(moment, max(1, min(MOST_WORLDS, affordable))) for moment in moments]
    suspects = _worst(judged, SUSPECTS)
    decisions = [
        _judge(moment, CLOSER_LOOK, first.best) if first.at in suspects else first
        for moment, first in zip(moments, judged, strict=True)
    ]
    return Review(
        seat,
        mean_loss(decisions),
        [_worded(one, moment.view, record) for one, moment in zip(decisions, moments, strict=True)],
        _worst([one for one in decisions if one.at in suspects], TURNING_POINTS),
    )


def mean_loss(decisions: list[Decision]) -> float:
    """While the game was in doubt. A lost game leaves nothing to lose, which would flatter weak play."""
    in_doubt = [one for one in decisions if one.chance >= DECIDED and one.chance - one.loss <= 1 - DECIDED]
    return round(fmean([one.loss for one in in_doubt or decisions] or [0.0]), 4)


def reword(record: Record, kept: Review) -> Review:
    """An earlier review of this record, with its labels and reasons in the current language."""
    views = {moment.at: moment.view for moment in _moments(record, kept.seat)}
    return replace(kept, decisions=[_worded(one, views[one.at], record) for one in kept.decisions])


def _moments(record: Record, seat: int) -> Iterator[Moment]:
    """The seat's own decisions that had more than one answer, and that stood."""
    standing: dict[int, Move | None] = {}
    resigned = False
    for at, entry in enumerate(record.moves):
        if isinstance(entry.move, Resign):
            resigned = resigned or entry.seat == seat
        elif isinstance(entry.move, TakeBack):
            standing.pop(max(standing, default=0), None)
        else:
            is_own = entry.seat == seat and entry.by != "timeout" and not resigned
            standing[at] = entry.move if is_own else None
    memory = None
    for at, (game, _seat, _move) in enumerate(steps(record)):
        if (move := standing.get(at)) and len(game.moves(seat)) > 1:
            memory = memory.copy() if memory else Memory(ruleset_of(record.edition))
            view = game.view(seat, memory.last_seq, record.options.names)
            memory.note(view.events)
            yield Moment(at, view, memory, move)


def _judge(moment: Moment, worlds: int, suggested: Move | None = None) -> Decision:
    """With `suggested`, only that is tried against the move, and in other worlds than the first time."""
    at, view, memory, move = moment
    assert view.you is not None
    ahead = LookAhead(memory.worlds(view, f"review/{at}/{suggested is None}"), view.you.seat, FORESIGHT)
    made = ahead.trial_of(move)
    others = [ahead.trials[0], ahead.trial_of(suggested)] if suggested else ahead.trials[:ALTERNATIVES]
    field = list({id(trial): trial for trial in (made, *others)}.values())
    ahead.run(field, worlds)
    chance, best = ahead.ranked(field)[0]
    loss = round(chance - ahead.chance(made), 3)
    return Decision(at, move, round(chance, 3), best.move if loss else move, loss, "")


def _worst(decisions: list[Decision], most: int) -> list[int]:
    ranked = sorted(decisions, key=lambda one: -one.loss)[:most]
    return sorted([one.at for one in ranked if one.loss >= MISTAKE])


def _worded(decision: Decision, view: View, record: Record) -> Decision:
    best, why = explain(view, record.edition, bare(decision.best))
    move = best if decision.move == decision.best else preview(view, record.edition, bare(decision.move)).move
    return replace(decision, move=replace(move, prompt_id=None), best=replace(best, prompt_id=None), why=why)
