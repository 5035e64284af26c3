"""Revealing your identity: to end the game, or to keep an agent from a double agent (rules 3.8 and 7.4)."""

from typing import TYPE_CHECKING

from emerald_engine.actions.answers import Decline, close_with
from emerald_engine.actions.base import Action, BaseMove, Question, register_question
from emerald_engine.errors import IllegalMove
from emerald_engine.rules import agents, attempts
from emerald_engine.rules.means import Means
from emerald_engine.rules.state import Player, Table

if TYPE_CHECKING:
    from emerald_engine.moves import Move


class RevealIdentity(BaseMove, frozen=True):
    """Show your side: on your turn only if your own score then ends the game. Also "yes" to `keep-agent`."""


def _reveal(table: Table, player: Player, move: RevealIdentity) -> RevealIdentity:
    if player.revealed:
        raise IllegalMove("3.8", "Your identity is already revealed.")
    if player.side_score < table.threshold:
        raise IllegalMove(
            "3.8",
            f"You may reveal only to end the game. That takes {table.threshold} points, "
            f"and your side's count gives you {player.side_score}.",
        )
    agents.reveal(table, player)
    return move


def _reveals(table: Table, player: Player, means: Means) -> list[RevealIdentity]:
    if player.side_score < table.threshold:
        return []
    return [RevealIdentity(label="Reveal your identity and end the game")]


def _at_stake(table: Table) -> str:
    assert table.follow_up is not None and table.follow_up.agent is not None
    return table.follow_up.agent


def _ask_keep(table: Table, player: Player) -> str:
    agent = table.book.agents[_at_stake(table)]
    side = str(agent.kept_by).title()
    return f"{agent.name} is shown to be a double agent. A {side} may reveal their identity to keep him."


def _keep_moves(table: Table, player: Player) -> list["Move"]:
    agent = table.book.agents[_at_stake(table)]
    let_go = Decline(label=f"Let {agent.name} go")
    if agent.kept_by != player.identity:
        return [let_go]
    return [RevealIdentity(label=f"Reveal your identity and keep {agent.name}"), let_go]


def _answer_keep(table: Table, player: Player, move: RevealIdentity | Decline) -> None:
    agent, rival = _at_stake(table), close_with(table, move).rival
    assert rival is not None
    if isinstance(move, Decline):
        attempts.hand_over(table, table.players[rival], agent)
    else:
        agents.reveal(table, player)
        attempts.keep_agent(table, player, agent)


REVEAL_IDENTITY = Action(RevealIdentity(), _reveal, _reveals)
register_question(Question("keep-agent", "7.4", _ask_keep, _keep_moves, _answer_keep))
