"""What a revealed Loyalist may do on drawing Mad (rule 8.4)."""

from emerald_engine.model.moves import Choose, Decline, Move
from emerald_engine.model.state import Player
from emerald_engine.rules import agents
from emerald_engine.rules.action import Question
from emerald_engine.rules.position import Position
from emerald_engine.rules.sanity import keep_mad


def _ask_madness(position: Position, player: Player) -> str:
    return "You drew a Mad token. As a revealed Loyalist you may let one of your agents die with it."


def _scapegoats(position: Position, player: Player) -> list[Move]:
    assert position.follow_up is not None
    names, assassin = position.ruleset.names, position.follow_up.agent
    loss = "" if assassin is None else f" and lose {names[assassin]}"
    return [
        *[Choose(agent, label=f"Let {names[agent]} die") for agent in agents.named_agents(position, player)],
        Decline(label=f"Keep the token{loss}"),
    ]


def _answer_madness(position: Position, player: Player, move: Choose | Decline) -> None:
    follow_up = position.close_follow_up(move)
    if isinstance(move, Choose):
        agents.lose(position, player, move.option, "madness")
    else:
        keep_mad(position, player, follow_up.agent)


MADNESS = Question("madness", "8.4", _ask_madness, _scapegoats, _answer_madness)
