"""Cards that score just by being owned (rule 9)."""

from emerald_engine.model.components import Card
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import RESTORATIONIST
from emerald_engine.rules.effect import Effect, Scoring
from emerald_engine.rules.position import Position


def _each_copy(position: Position, player: Player, card: Card, copies: int) -> int:
    return card.points * copies


def _each_assassination(position: Position, player: Player, card: Card, copies: int) -> int:
    fates = [city.royalty for city in position.cities.values() if city.royalty_seat == player.seat]
    return card.points * fates.count("assassinated")


POINTS = Effect("points", scoring=Scoring("necronomicon", _each_copy))
ASSASSINATION_BONUS = Effect(
    "assassination-bonus", scoring=Scoring("black_hand", _each_assassination, RESTORATIONIST)
)
