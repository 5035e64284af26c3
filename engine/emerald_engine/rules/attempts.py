"""From a paid attempt to its outcome, and the double agents that may come between (rules 6.5 to 7.4)."""

from emerald_engine.model.events import (
    AgentKept,
    AttemptFailed,
    DoubleAgentRevealed,
    RoyaltyAssassinated,
    RoyaltyHidden,
)
from emerald_engine.model.state import Player, without
from emerald_engine.model.values import Attempt, FollowUp
from emerald_engine.rules import agents
from emerald_engine.rules.discs import has_disc
from emerald_engine.rules.position import Position
from emerald_engine.rules.sanity import draw_sanity


def begin(position: Position, attempt: Attempt) -> None:
    """Ask for interrupts. Who is asked depends on public facts alone, so a pause betrays nothing."""
    position.attempt = attempt
    attacker = position.players[attempt.seat]
    asked = [rival.seat for rival in position.players if rival is not attacker and rival.double_agents]
    if asked and exposed_agents(position):
        position.ask("interrupt", *asked)
    else:
        proceed(position)


def exposed_agents(position: Position) -> list[str]:
    """The agents whose tokens would interrupt the open attempt."""
    assert position.attempt is not None
    attacker, city = position.players[position.attempt.seat], position.attempt.city
    return [agent for agent in agents.named_agents(position, attacker) if attacker.agents[agent] == city]


def fitting_tokens(position: Position, player: Player) -> list[str]:
    """The tokens with which this player can interrupt the open attempt."""
    fitting = [agent for agent in exposed_agents(position) if agent in player.double_agents]
    return fitting if has_disc(position, player) else []


def proceed(position: Position) -> None:
    """All answers are in: turn the next token that was offered, or else let the attempt succeed."""
    attempt = position.attempt
    assert attempt is not None
    for rival in position.clockwise_from(attempt.seat):
        if (agent := rival.offered) is not None:
            rival.offered = None
            spend_token(position, rival, agent)
            return
    position.attempt = None
    _succeed(position, attempt)


def spend_token(position: Position, player: Player, agent: str) -> None:
    player.double_agents = without(player.double_agents, agent)
    position.spent_tokens += (agent,)
    position.log.append(DoubleAgentRevealed(player.seat, agent))
    holder, kept_by = agents.owner(position, agent), position.ruleset.agents[agent].kept_by
    if kept_by is not None and not holder.revealed:
        position.ask_follow_up(FollowUp("keep-agent", holder.seat, agent=agent, rival=player.seat))
    elif kept_by == holder.identity:
        keep_agent(position, holder, agent)
    else:
        hand_over(position, player, agent)


def keep_agent(position: Position, holder: Player, agent: str) -> None:
    position.log.append(AgentKept(holder.seat, agent))
    if position.attempt is not None:
        proceed(position)


def hand_over(position: Position, taker: Player, agent: str) -> None:
    agents.take(position, taker, agent)
    if position.attempt is not None:
        position.log.append(AttemptFailed(position.attempt.seat))
        # With no acting card, a one-use card is discarded like any other.
        position.attempt = position.acting_card = None
        for player in position.players:
            player.offered = None


def _succeed(position: Position, attempt: Attempt) -> None:
    seat, city = attempt.seat, attempt.city
    if attempt.victim is not None:
        agents.kill(position, position.players[seat], attempt.victim)
        return
    hidden = attempt.action == "hide-royalty"
    position.change_city(city, royalty="hidden" if hidden else "assassinated", royalty_seat=seat)
    position.log.append(RoyaltyHidden(seat, city) if hidden else RoyaltyAssassinated(seat, city))
    draw_sanity(position, position.players[seat], attempt.assassin)
