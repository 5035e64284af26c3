"""The flow of turns and rounds (rule 2)."""

from typing import Final

from emerald_engine.model.events import TurnStarted
from emerald_engine.model.state import Player
from emerald_engine.rules import cards
from emerald_engine.rules.ending import end_game, reason_to_end
from emerald_engine.rules.places import survey
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import perks
from emerald_engine.rules.score import recount

ACTIONS_A_TURN: Final = 2


def refresh(position: Position) -> None:
    """Work out again all that is derived from the position."""
    survey(position)
    recount(position)
    position.reason_to_end = reason_to_end(position)


def start_turn(position: Position, seat: int) -> None:
    position.turn_seat = seat
    position.actions_left = ACTIONS_A_TURN
    position.may_claim = True
    position.used = ()
    position.log.append(TurnStarted(seat, position.round))
    position.ask("turn", seat)


def carry_on(position: Position, ending_turn: bool = False) -> None:
    """After a move: unless a question is still open, finish the action and ask for the next."""
    if position.follow_up or position.attempt or position.turn_seat is None:
        return
    player = position.players[position.turn_seat]
    cards.clear_play(position, player)
    if position.reason_to_end:
        end_game(position, position.reason_to_end)
    # Owning a free card is public and holding one is not, so owning it keeps the turn open.
    elif ending_turn or (not position.actions_left and position.ruleset.free_cards.isdisjoint(player.cards)):
        _end_turn(position, player)
    else:
        position.ask("turn", player.seat)


def _end_turn(position: Position, player: Player) -> None:
    missing = perks(position.ruleset, player.effects).hand_size - len(player.hand)
    if missing > 0:
        cards.draw(position, player, missing)
    seat = (player.seat + 1) % len(position.players)
    if seat == position.first_seat:
        if position.round == position.max_rounds:
            end_game(position, "round-limit")
            return
        position.round += 1
    start_turn(position, seat)
