"""The flow of turns and rounds (rule 2)."""

from typing import Final

from emerald_engine.events import TurnStarted
from emerald_engine.rules import cards
from emerald_engine.rules.book import perks
from emerald_engine.rules.ending import end_game, reason_to_end
from emerald_engine.rules.places import survey
from emerald_engine.rules.score import recount
from emerald_engine.rules.state import Player, Table

ACTIONS_A_TURN: Final = 2


def refresh(table: Table) -> None:
    """Work out again all that is derived from the position."""
    survey(table)
    recount(table)
    table.reason_to_end = reason_to_end(table)


def start_turn(table: Table, seat: int) -> None:
    table.turn_seat = seat
    table.actions_left = ACTIONS_A_TURN
    table.may_claim = True
    table.used = ()
    table.log.append(TurnStarted(seat, table.round))
    table.ask("turn", seat)


def carry_on(table: Table, ending_turn: bool = False) -> None:
    """After a move: unless a question is still open, finish the action and ask for the next."""
    if table.follow_up or table.attempt or table.turn_seat is None:
        return
    player = table.players[table.turn_seat]
    cards.clear_play(table, player)
    if table.reason_to_end:
        end_game(table, table.reason_to_end)
    # Owning a free card is public and holding one is not, so owning it keeps the turn open.
    elif ending_turn or (not table.actions_left and table.book.free_cards.isdisjoint(player.cards)):
        _end_turn(table, player)
    else:
        table.ask("turn", player.seat)


def _end_turn(table: Table, player: Player) -> None:
    missing = perks(table.book, player.effects).hand_size - len(player.hand)
    if missing > 0:
        cards.draw(table, player, missing)
    seat = (player.seat + 1) % len(table.players)
    if seat == table.first_seat:
        if table.round == table.max_rounds:
            end_game(table, "round-limit")
            return
        table.round += 1
    start_turn(table, seat)
