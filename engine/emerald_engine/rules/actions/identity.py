"""Revealing your identity: to end the game, or to keep an agent from a double agent (rules 3.8 and 7.4)."""

from emerald_engine.model.errors import Refusal
from emerald_engine.model.moves import Decline, Move, RevealIdentity
from emerald_engine.model.state import Player
from emerald_engine.rules import agents, attempts
from emerald_engine.rules.action import Action, HandSummary, Question
from emerald_engine.rules.position import Position


def _reveal(position: Position, player: Player, move: RevealIdentity) -> RevealIdentity:
    if player.revealed:
        raise Refusal("3.8", "already-revealed")
    if player.side_score < position.threshold:
        raise Refusal("3.8", "too-few-points", needed=position.threshold, points=player.side_score)
    agents.reveal(position, player)
    return move


def _reveals(position: Position, player: Player, summary: HandSummary) -> list[RevealIdentity]:
    return [] if player.side_score < position.threshold else [RevealIdentity()]


def _at_stake(position: Position) -> str:
    assert position.follow_up is not None and position.follow_up.agent is not None
    return position.follow_up.agent


def _keep_moves(position: Position, player: Player) -> list[Move]:
    agent = position.ruleset.agents[_at_stake(position)]
    return [RevealIdentity(), Decline()] if agent.kept_by == player.identity else [Decline()]


def _answer_keep(position: Position, player: Player, move: RevealIdentity | Decline) -> None:
    agent, rival = _at_stake(position), position.close_follow_up(move).rival
    assert rival is not None
    if isinstance(move, Decline):
        attempts.hand_over(position, position.players[rival], agent)
    else:
        agents.reveal(position, player)
        attempts.keep_agent(position, player, agent)


REVEAL_IDENTITY = Action(RevealIdentity, _reveal, _reveals)
KEEP_AGENT = Question("keep-agent", "7.4", _keep_moves, _answer_keep)
