"""Agents: who controls them, who may be targeted, and how they die or change hands (rules 5 to 7)."""

from emerald_engine.model.events import AgentKilled, AgentLost, AgentsMoved, AgentTaken, IdentityRevealed
from emerald_engine.model.state import Player, without
from emerald_engine.model.values import Kill, Route
from emerald_engine.model.vocabulary import LOYALIST
from emerald_engine.rules import cards
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import perks


def controller(position: Position, agent: str) -> Player | None:
    for player in position.players:
        if agent in player.agents:
            return player
    return None


def owner(position: Position, agent: str) -> Player:
    """The controller of an agent that is known to be on the board."""
    return next(player for player in position.players if agent in player.agents)


def main_agent(position: Position, player: Player) -> str:
    return position.ruleset.main_agents[player.seat]


def named_agents(position: Position, player: Player) -> list[str]:
    return sorted(player.agents.keys() - {main_agent(position, player)})


def agents_in(player: Player, city: str) -> list[str]:
    return sorted([agent for agent, where in player.agents.items() if where == city])


def safe_from_madness(position: Position, agent: str) -> bool:
    counter = position.ruleset.agents[agent]
    return counter.main or counter.safe_from_madness or agent in position.vampires


def protection(position: Position, rival: Player, agent: str) -> tuple[str, str] | None:
    """If a rival's agent cannot be targeted: the rule, and the kind of refusal."""
    if not rival.known:
        return "5.1", "victim-unknown"
    if agent in position.vampires:
        return "6.4", "victim-vampire"
    if agent != main_agent(position, rival):
        return None
    if len(rival.agents) > 1:
        return "6.4", "victim-screened"
    if rival.revealed and rival.identity == LOYALIST:
        return "6.8", "victim-loyalist"
    if perks(position.ruleset, rival.effects).main_agent_safe:
        return "6.4", "victim-protected"
    return None


def victims(position: Position, player: Player, city: str) -> list[str]:
    """The agents in a city that this player may target."""
    return sorted(
        [
            agent
            for rival in position.players
            if rival is not player and rival.known
            for agent, where in rival.agents.items()
            if where == city and protection(position, rival, agent) is None
        ]
    )


def reveal(position: Position, player: Player) -> None:
    if not player.revealed:
        player.revealed = True
        position.log.append(IdentityRevealed(player.seat, player.identity))


def kill(position: Position, killer: Player, agent: str) -> None:
    """Rules 6.7 and 6.8."""
    rival = owner(position, agent)
    is_main = agent == main_agent(position, rival)
    if is_main:
        reveal(position, rival)
        if rival.identity == LOYALIST:
            return
        position.ending = "main-agent-killed"
    killer.kills += (Kill(agent, rival.seat),)
    position.log.append(AgentKilled(killer.seat, agent, rival.seat))
    del rival.agents[agent]
    if not is_main:
        cards.remove_from_game(position, rival, agent)


def lose(position: Position, player: Player, agent: str, cause: str) -> None:
    """A named agent dies without a killer, and its card leaves the game."""
    del player.agents[agent]
    if agent in position.vampires:
        position.vampires = without(position.vampires, agent)
    position.log.append(AgentLost(player.seat, agent, cause))
    cards.remove_from_game(position, player, agent)


def take(position: Position, taker: Player, agent: str) -> None:
    """A named agent changes hands, with its card."""
    rival = owner(position, agent)
    taker.agents[agent] = rival.agents.pop(agent)
    position.log.append(AgentTaken(taker.seat, agent, rival.seat))
    cards.surrender(position, rival, agent)
    cards.gain(taker, agent)


def travel(position: Position, player: Player, routes: tuple[Route, ...], pay: tuple[str, ...] = ()) -> None:
    for route in routes:
        player.agents[route.agent] = route.city
    position.log.append(AgentsMoved(player.seat, routes, pay))
