"""Lists the answers to the open prompt, and makes a move. Each action's own rules are in `actions/`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from emerald_engine.model.components import Edition
from emerald_engine.model.errors import Refusal
from emerald_engine.model.moves import Decline, EndTurn, Move, PlaceInfluence, PlayCard, is_among
from emerald_engine.model.state import Player
from emerald_engine.rules import actions, effects, turns
from emerald_engine.rules.action import BARE, Labels
from emerald_engine.rules.actions import TURN_ACTIONS
from emerald_engine.rules.actions.play_card import plays
from emerald_engine.rules.hand import summarize_hand
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import Ruleset

MOST_LISTED: Final = 500

QUESTIONS: Final = {question.kind: question for question in (*actions.QUESTIONS, *effects.QUESTIONS)}
# Some actions share one function.
_LISTS: Final = tuple(dict.fromkeys(action.listed for action in TURN_ACTIONS.values()))


@lru_cache(maxsize=32)
def ruleset_of(edition: Edition) -> Ruleset:
    return Ruleset(edition, effects.EFFECTS, effects.CLAIM_EFFECTS)


def all_moves(position: Position, player: Player, labels: Labels = BARE) -> list[Move]:
    """The answers open to a player who is being waited for."""
    if position.prompt_kind != "turn":
        return [*labels.each(QUESTIONS[position.prompt_kind].moves(position, player), position, player)]
    summary = summarize_hand(position.ruleset, player.hand, player.effects, labels)
    if not position.actions_left:
        return [*labels.each([*plays(position, player, summary), EndTurn()], position, player)]
    moves: list[Move] = []
    for listed in _LISTS:
        if found := listed(position, player, summary):
            moves += found if found[0].label else labels.each(found, position, player)
    return moves


def shortened(moves: list[Move]) -> list[Move]:
    """The list without as many of its largest placements as it takes to fit."""
    if len(moves) <= MOST_LISTED:
        return moves
    placements = [at for at, move in enumerate(moves) if isinstance(move, PlaceInfluence)]
    dropped = set(placements[MOST_LISTED - len(moves) :])
    return [move for at, move in enumerate(moves) if at not in dropped]


def timeout_move(moves: Sequence[Move]) -> Move:
    """What is played for a seat that does not answer: decline, else end the turn, else the first move."""
    return next((move for move in moves if isinstance(move, Decline | EndTurn)), moves[0])


def check_playing(position: Position) -> None:
    if position.result is not None:
        raise Refusal("10.1", "game-over")


def check_awaited(position: Position, seat: int, prompt_id: int | None = None) -> None:
    check_playing(position)
    if prompt_id is not None and prompt_id != position.prompt_id:
        raise Refusal("2.1", "stale-prompt", prompt=prompt_id)
    if seat not in position.waiting_for:
        raise Refusal("2.1", "not-your-turn", seats=position.waiting_for)


def apply(position: Position, seat: int, move: Move, listed: bool = False) -> Move:
    """Make a move and return it with its defaults filled in, or raise `Refusal` and change nothing.

    `listed` promises that it is an entry of this seat's move list for this position, and so is legal.
    """
    if move.prompt_id is not None or seat not in position.waiting_for:
        check_awaited(position, seat, move.prompt_id)
    player = position.players[seat]
    if position.prompt_kind == "turn":
        made = _take_action(position, player, move, listed)
    else:
        made = _answer(position, player, move)
    position.version += 1
    return made


def _take_action(position: Position, player: Player, move: Move, listed: bool) -> Move:
    action, ending_turn = TURN_ACTIONS.get(type(move)), type(move) is EndTurn
    if action is None:
        raise Refusal("2.1", "not-an-action", action=move.action)
    free = ending_turn or (type(move) is PlayCard and move.card in position.ruleset.free_cards)
    if not (free or position.actions_left):
        raise Refusal("2.1", "no-actions-left")
    made = (action.make if listed and action.make else action.take)(position, player, move)
    position.may_claim = False
    if not free:
        position.actions_left -= 1
    if not action.quiet:
        turns.refresh(position)
    turns.carry_on(position, ending_turn)
    return made


def _answer(position: Position, player: Player, move: Move) -> Move:
    question = QUESTIONS[position.prompt_kind]
    if not is_among(move, question.moves(position, player)):
        raise Refusal(question.rule, "not-an-answer")
    mid_action = position.turn_seat is not None
    question.answer(position, player, move)
    turns.refresh(position)
    if mid_action:
        turns.carry_on(position)
    return move
