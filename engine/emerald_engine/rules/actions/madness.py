"""What a revealed Loyalist may do on drawing Mad (rule 8.4)."""

from emerald_engine.model.moves import Choose, Decline, Move
from emerald_engine.model.state import Player
from emerald_engine.rules import agents
from emerald_engine.rules.action import Question
from emerald_engine.rules.position import Position
from emerald_engine.rules.sanity import keep_mad


def _scapegoats(position: Position, player: Player) -> list[Move]:
    return [*map(Choose, agents.named_agents(position, player)), Decline()]


def _answer_madness(position: Position, player: Player, move: Choose | Decline) -> None:
    follow_up = position.close_follow_up(move)
    if isinstance(move, Choose):
        agents.lose(position, player, move.option, "madness")
    else:
        keep_mad(position, player, follow_up.agent)


MADNESS = Question("madness", "8.4", _scapegoats, _answer_madness)
