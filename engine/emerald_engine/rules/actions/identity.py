"""Revealing your identity: to end the game, or to keep an agent from a double agent (rules 3.8 and 7.4)."""

from emerald_engine.model.errors import IllegalMove
from emerald_engine.model.moves import Decline, Move, RevealIdentity
from emerald_engine.model.state import Player
from emerald_engine.rules import agents, attempts
from emerald_engine.rules.action import Action, HandSummary, Question
from emerald_engine.rules.position import Position


def _reveal(position: Position, player: Player, move: RevealIdentity) -> RevealIdentity:
    if player.revealed:
        raise IllegalMove("3.8", "Your identity is already revealed.")
    if player.side_score < position.threshold:
        raise IllegalMove(
            "3.8",
            f"You may reveal only to end the game. That takes {position.threshold} points, "
            f"and your side's count gives you {player.side_score}.",
        )
    agents.reveal(position, player)
    return move


def _reveals(position: Position, player: Player, summary: HandSummary) -> list[RevealIdentity]:
    if player.side_score < position.threshold:
        return []
    return [RevealIdentity(label="Reveal your identity and end the game")]


def _at_stake(position: Position) -> str:
    assert position.follow_up is not None and position.follow_up.agent is not None
    return position.follow_up.agent


def _ask_keep(position: Position, player: Player) -> str:
    agent = position.ruleset.agents[_at_stake(position)]
    side = str(agent.kept_by).title()
    return f"{agent.name} is shown to be a double agent. A {side} may reveal their identity to keep him."


def _keep_moves(position: Position, player: Player) -> list[Move]:
    agent = position.ruleset.agents[_at_stake(position)]
    let_go = Decline(label=f"Let {agent.name} go")
    if agent.kept_by != player.identity:
        return [let_go]
    return [RevealIdentity(label=f"Reveal your identity and keep {agent.name}"), let_go]


def _answer_keep(position: Position, player: Player, move: RevealIdentity | Decline) -> None:
    agent, rival = _at_stake(position), position.close_follow_up(move).rival
    assert rival is not None
    if isinstance(move, Decline):
        attempts.hand_over(position, position.players[rival], agent)
    else:
        agents.reveal(position, player)
        attempts.keep_agent(position, player, agent)


REVEAL_IDENTITY = Action(RevealIdentity, _reveal, _reveals)
KEEP_AGENT = Question("keep-agent", "7.4", _ask_keep, _keep_moves, _answer_keep)
