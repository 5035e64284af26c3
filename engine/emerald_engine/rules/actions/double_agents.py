"""Revealing a double agent, on your own turn or to interrupt an attempt (rules 7.1 to 7.3)."""

from functools import lru_cache

from emerald_engine.model.errors import Refusal
from emerald_engine.model.events import InterruptAnswered
from emerald_engine.model.moves import Decline, Move, RevealDoubleAgent
from emerald_engine.model.state import Player
from emerald_engine.rules import agents, attempts
from emerald_engine.rules.action import Action, HandSummary, Labels, Question
from emerald_engine.rules.discs import check_disc, has_disc
from emerald_engine.rules.position import Position


def _reveal(position: Position, player: Player, move: RevealDoubleAgent) -> RevealDoubleAgent:
    ruleset, agent = position.ruleset, move.agent
    ruleset.check_agent(agent, "7.1")
    if agent not in player.double_agents:
        raise Refusal("7.1", "token-not-held", agent=agent, cards=player.double_agents)
    if agents.controller(position, agent) in (None, player):
        raise Refusal("7.1", "token-too-early", agent=agent)
    check_disc(position, player)
    attempts.spend_token(position, player, agent)
    return move


def _reveals(position: Position, player: Player, summary: HandSummary) -> list[RevealDoubleAgent]:
    moves = []
    for rival in position.players:
        if len(rival.agents) > 1 and rival is not player:  # One is the main agent, who has no token.
            for agent in player.double_agents:
                if agent in rival.agents:
                    moves.append(_listed(summary.labels, agent))
    return moves if moves and has_disc(position, player) else []


@lru_cache(maxsize=256)
def _listed(labels: Labels, agent: str) -> RevealDoubleAgent:
    return labels.shared(RevealDoubleAgent(agent))


def _interrupts(position: Position, player: Player) -> list[Move]:
    return [*map(RevealDoubleAgent, attempts.fitting_tokens(position, player)), Decline()]


def _answer_interrupt(position: Position, player: Player, move: RevealDoubleAgent | Decline) -> None:
    player.offered = None if isinstance(move, Decline) else move.agent
    position.log.append(InterruptAnswered(player.seat))
    position.waiting_for = tuple([seat for seat in position.waiting_for if seat != player.seat])
    if not position.waiting_for:
        attempts.proceed(position)


REVEAL_DOUBLE_AGENT = Action(RevealDoubleAgent, _reveal, _reveals)
INTERRUPT = Question("interrupt", "7.2", _interrupts, _answer_interrupt)
