"""Changing sides in secret (rule 12.14). Both answers look the same to everyone else."""

from typing import cast

from emerald_engine.model.components import Card
from emerald_engine.model.events import IdentityDealt
from emerald_engine.model.moves import Choose, Decline, Move
from emerald_engine.model.state import Player
from emerald_engine.model.values import FollowUp
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST, Side
from emerald_engine.rules.action import Question
from emerald_engine.rules.effect import Effect
from emerald_engine.rules.position import Position


def _offer_change(position: Position, player: Player, card: Card, target: str) -> None:
    if not player.revealed:
        position.ask_follow_up(FollowUp("change-side", player.seat))


def _answers(position: Position, player: Player) -> list[Move]:
    return [Choose(RESTORATIONIST if player.identity == LOYALIST else LOYALIST), Decline()]


def _answer(position: Position, player: Player, move: Choose | Decline) -> None:
    position.follow_up = None  # `close_follow_up` would log a refusal for all to see.
    if isinstance(move, Choose):
        player.identity = cast(Side, move.option)
    position.log.append(IdentityDealt(player.seat, player.identity, chosen=True))


CHANGE_SIDES = Effect("change-sides", on_claim=_offer_change)
CHANGE_SIDE = Question("change-side", "12.14", _answers, _answer)
