"""What each answer to a prompt other than a turn is worth."""

from collections.abc import Callable
from typing import Final

from emerald_engine.bots.heuristic.plots import kill_worth
from emerald_engine.bots.heuristic.situation import LASTING_POINT, Option, Situation
from emerald_engine.model.moves import Choose, Decline, Move, PlaceMainAgent, RevealDoubleAgent
from emerald_engine.rules import agents

FAR_FROM_THINGS: Final = 0.29  # for each gold of the mean fare from a starting city


def answer_options(situation: Situation, moves: list[Move]) -> list[Option]:
    """Declining is worth nothing, and the other answers are measured against it."""
    judge = JUDGES.get(situation.position.prompt_kind)
    return [
        (judge(situation, _pick(move)) if judge and not isinstance(move, Decline) else 0.0, move)
        for move in moves
    ]


def _pick(move: Move) -> str:
    """The city or agent that an answer names, if any."""
    if isinstance(move, PlaceMainAgent):
        return move.city
    if isinstance(move, RevealDoubleAgent):
        return move.agent
    return move.option if isinstance(move, Choose) else ""


def _start_city(situation: Situation, city: str) -> float:
    ruleset, stack = situation.ruleset, situation.position.cities[city].stack
    royalty, fares = ruleset.cities[city].royalty, ruleset.fares[city].values()
    worth = (
        situation.worth[city] + (situation.worth[stack[0]] if stack else 0) + royalty.points - royalty.bombs
    )
    company = sum([city in rival.agents.values() for rival in situation.rivals])
    return worth / (1 + company) - FAR_FROM_THINGS * sum(fares) / len(ruleset.cities)


def _interrupt(situation: Situation, agent: str) -> float:
    attempt = situation.position.attempt
    assert attempt is not None
    if attempt.victim is None:
        points = situation.ruleset.cities[attempt.city].royalty.points
        foiled = LASTING_POINT * points * situation.spite[attempt.seat]
    else:
        foiled = attempt.victim in situation.me.agents
    return foiled + theft_worth(situation, agent)


def theft_worth(situation: Situation, agent: str) -> float:
    """What it is worth to take a rival's agent with a token."""
    holder, kept_by = agents.owner(situation.position, agent), situation.ruleset.agents[agent].kept_by
    enmity = situation.enmity[holder.seat]
    taken = 1.0 if kept_by is None else enmity if kept_by == situation.side else 1 - enmity
    return taken * (situation.agent_worth(agent) + situation.blow(holder, agent))


def _keep_agent(situation: Situation, _: str) -> float:
    ends_game = situation.me.side_score >= situation.position.threshold
    return situation.ending() if ends_game else 1.0


def _keep_token(situation: Situation, agent: str) -> float:
    position = situation.position
    if agent in position.removed:
        return 0.0
    if (holder := agents.controller(position, agent)) is not None:
        return situation.agent_worth(agent) / 3 if holder is situation.me else theft_worth(situation, agent)
    face_up = any(city.stack[:1] == (agent,) for city in position.cities.values())
    return situation.agent_worth(agent) / (2 if face_up else 6)


def _scapegoat(situation: Situation, agent: str) -> float:
    """Mad tokens no longer harm a revealed Loyalist, so all that counts is who dies."""
    assert situation.position.follow_up is not None
    assassin = situation.position.follow_up.agent
    return (situation.agent_worth(assassin) if assassin else 0.0) - situation.agent_worth(agent)


def _change_side(situation: Situation, _: str) -> float:
    return situation.changing_sides()


def _zombie_place(situation: Situation, city: str) -> float:
    prey = sum([list(rival.agents.values()).count(city) for rival in situation.rivals])
    return 0.1 if situation.position.cities[city].zombies else 1.0 + prey


JUDGES: Final[dict[str, Callable[[Situation, str], float]]] = {
    "start-city": _start_city,
    "change-side": _change_side,
    "interrupt": _interrupt,
    "keep-agent": _keep_agent,
    "keep-token": _keep_token,
    "madness": _scapegoat,
    "zombie-kill": kill_worth,
    "zombie-place": _zombie_place,
}
