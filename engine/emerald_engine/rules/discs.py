"""Control discs, which mark what a player holds (rules 1.8 and 10.4)."""

from typing import Final

from emerald_engine.model.errors import Refusal
from emerald_engine.model.state import Player
from emerald_engine.rules.agents import main_agent
from emerald_engine.rules.position import Position

SET_ASIDE: Final = 2  # one on the score track, and one for the Known box


def holding_discs(position: Position, player: Player) -> int:
    """Those on cities, royalty and named agents."""
    seat, on_hidden = player.seat, position.ruleset.rulings.disc_on_hidden_royalty
    discs = len(player.agents) - (main_agent(position, player) in player.agents)
    for city in position.cities.values():
        if city.controller == seat:
            discs += 1
        if city.royalty_seat == seat and (on_hidden or city.royalty != "hidden"):
            discs += 1
    return discs


def has_disc(position: Position, player: Player) -> bool:
    """Whether one is left to put down. A rival who killed an agent keeps the disc that was on it."""
    if (supply := position.ruleset.rulings.control_discs) is None:
        return True
    lost = 0
    for rival in position.players:
        for kill in rival.kills:
            lost += kill.seat == player.seat
    return SET_ASIDE + lost + holding_discs(position, player) < supply


def check_disc(position: Position, player: Player) -> None:
    if not has_disc(position, player):
        raise Refusal("1.8", "no-control-disc")
