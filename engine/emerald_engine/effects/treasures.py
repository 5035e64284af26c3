"""Cards that score just by being owned (rule 9)."""

from emerald_engine.components import Card
from emerald_engine.rules.effect import Effect, Scoring, register
from emerald_engine.rules.state import Player, Table
from emerald_engine.vocabulary import RESTORATIONIST


def _each_copy(table: Table, player: Player, card: Card, copies: int) -> int:
    return card.points * copies


def _each_assassination(table: Table, player: Player, card: Card, copies: int) -> int:
    fates = [city.royalty for city in table.cities.values() if city.royalty_seat == player.seat]
    return card.points * fates.count("assassinated")


register(Effect("points", "Worth {points} to either side.", scoring=Scoring("necronomicon", _each_copy)))
register(
    Effect(
        "assassination-bonus",
        "A Restorationist scores {points} more for each royalty that they assassinated.",
        scoring=Scoring("black_hand", _each_assassination, RESTORATIONIST),
    )
)
