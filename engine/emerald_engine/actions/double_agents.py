"""Revealing a double agent, on your own turn or to interrupt an attempt (rules 7.1 to 7.3)."""

from typing import TYPE_CHECKING

from emerald_engine.actions.answers import Decline
from emerald_engine.actions.base import Action, BaseMove, Question, register_question
from emerald_engine.errors import IllegalMove
from emerald_engine.events import InterruptAnswered
from emerald_engine.rules import agents, attempts
from emerald_engine.rules.means import Means
from emerald_engine.rules.state import Player, Table
from emerald_engine.vocabulary import AgentId

if TYPE_CHECKING:
    from emerald_engine.moves import Move


class RevealDoubleAgent(BaseMove, frozen=True):
    """Show a token to take the agent that it names from another player. Also "yes" to `interrupt`."""

    agent: AgentId


def _reveal(table: Table, player: Player, move: RevealDoubleAgent) -> RevealDoubleAgent:
    book, agent = table.book, move.agent
    book.check_agent(agent, "7.1")
    if agent not in player.double_agents:
        held = book.listing(player.double_agents)
        raise IllegalMove("7.1", f"You have no token for {book.names[agent]}. Your tokens name {held}.")
    if agents.controller(table, agent) in (None, player):
        raise IllegalMove(
            "7.1", f"No other player controls {book.names[agent]}. Keep the token until one does."
        )
    attempts.spend_token(table, player, agent)
    return move


def _reveals(table: Table, player: Player, means: Means) -> list[RevealDoubleAgent]:
    moves = []
    for rival in table.players:
        if len(rival.agents) > 1 and rival is not player:  # One is the main agent, who has no token.
            for agent in filter(rival.agents.__contains__, player.double_agents):
                moves.append(
                    RevealDoubleAgent(agent, label=f"Take {table.book.names[agent]} as a double agent")
                )
    return moves


def _ask_interrupt(table: Table, player: Player) -> str:
    book, attempt = table.book, table.attempt
    assert attempt is not None
    aim = book.aim(attempt.action, attempt.city, attempt.victim)
    return (
        f"{book.names[attempt.assassin]} is about to {aim}. "
        f"A token that names any of these would stop it: {book.listing(attempts.exposed_agents(table))}."
    )


def _interrupts(table: Table, player: Player) -> list["Move"]:
    fitting = [agent for agent in attempts.exposed_agents(table) if agent in player.double_agents]
    return [
        *[RevealDoubleAgent(one, label=f"Interrupt, and take {table.book.names[one]}") for one in fitting],
        Decline(label="Let the attempt go on"),
    ]


def _answer_interrupt(table: Table, player: Player, move: RevealDoubleAgent | Decline) -> None:
    player.offered = None if isinstance(move, Decline) else move.agent
    table.log.append(InterruptAnswered(player.seat))
    table.waiting_for = tuple([seat for seat in table.waiting_for if seat != player.seat])
    if not table.waiting_for:
        attempts.proceed(table)


REVEAL_DOUBLE_AGENT = Action(RevealDoubleAgent("irene-adler"), _reveal, _reveals)
register_question(Question("interrupt", "7.2", _ask_interrupt, _interrupts, _answer_interrupt))
