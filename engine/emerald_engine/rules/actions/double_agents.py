"""Revealing a double agent, on your own turn or to interrupt an attempt (rules 7.1 to 7.3)."""

from emerald_engine.model.errors import IllegalMove
from emerald_engine.model.events import InterruptAnswered
from emerald_engine.model.moves import Decline, Move, RevealDoubleAgent
from emerald_engine.model.state import Player
from emerald_engine.rules import agents, attempts
from emerald_engine.rules.action import Action, HandSummary, Question
from emerald_engine.rules.discs import check_disc, has_disc
from emerald_engine.rules.position import Position


def _reveal(position: Position, player: Player, move: RevealDoubleAgent) -> RevealDoubleAgent:
    ruleset, agent = position.ruleset, move.agent
    ruleset.check_agent(agent, "7.1")
    if agent not in player.double_agents:
        held = ruleset.listing(player.double_agents)
        raise IllegalMove("7.1", f"You have no token for {ruleset.names[agent]}. Your tokens name {held}.")
    if agents.controller(position, agent) in (None, player):
        raise IllegalMove(
            "7.1", f"No other player controls {ruleset.names[agent]}. Keep the token until one does."
        )
    check_disc(position, player)
    attempts.spend_token(position, player, agent)
    return move


def _reveals(position: Position, player: Player, summary: HandSummary) -> list[RevealDoubleAgent]:
    moves = []
    for rival in position.players:
        if len(rival.agents) > 1 and rival is not player:  # One is the main agent, who has no token.
            for agent in player.double_agents:
                if agent in rival.agents:
                    name = position.ruleset.names[agent]
                    moves.append(RevealDoubleAgent(agent, label=f"Take {name} as a double agent"))
    return moves if moves and has_disc(position, player) else []


def _ask_interrupt(position: Position, player: Player) -> str:
    ruleset, attempt = position.ruleset, position.attempt
    assert attempt is not None
    aim = ruleset.aim(attempt.action, attempt.city, attempt.victim)
    exposed = ruleset.listing(attempts.exposed_agents(position))
    return (
        f"{ruleset.names[attempt.assassin]} is about to {aim}. "
        f"A token that names any of these would stop it: {exposed}."
    )


def _interrupts(position: Position, player: Player) -> list[Move]:
    fitting = attempts.fitting_tokens(position, player)
    return [
        *[
            RevealDoubleAgent(one, label=f"Interrupt, and take {position.ruleset.names[one]}")
            for one in fitting
        ],
        Decline(label="Let the attempt go on"),
    ]


def _answer_interrupt(position: Position, player: Player, move: RevealDoubleAgent | Decline) -> None:
    player.offered = None if isinstance(move, Decline) else move.agent
    position.log.append(InterruptAnswered(player.seat))
    position.waiting_for = tuple([seat for seat in position.waiting_for if seat != player.seat])
    if not position.waiting_for:
        attempts.proceed(position)


REVEAL_DOUBLE_AGENT = Action(RevealDoubleAgent, _reveal, _reveals)
INTERRUPT = Question("interrupt", "7.2", _ask_interrupt, _interrupts, _answer_interrupt)
