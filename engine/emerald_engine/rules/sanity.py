"""Sanity tokens and madness (rule 8)."""

from emerald_engine.model.events import SanityDrawn
from emerald_engine.model.state import Player
from emerald_engine.model.values import FollowUp
from emerald_engine.model.vocabulary import LOYALIST, MAD_LIMIT, RESTORATIONIST
from emerald_engine.rules import agents
from emerald_engine.rules.position import Position


def draw_sanity(position: Position, player: Player, assassin: str | None = None) -> None:
    if not position.sanity_supply:
        position.log.append(SanityDrawn(player.seat, None))
        _go_mad(position, player)
        return
    token, position.sanity_supply = position.sanity_supply[0], position.sanity_supply[1:]
    position.log.append(SanityDrawn(player.seat, token))
    if token == "sane":
        position.sane_drawn += 1
        return
    position.mad_drawn += 1
    at_stake = None if assassin is None or agents.safe_from_madness(position, assassin) else assassin
    if player.revealed and player.identity == LOYALIST and agents.named_agents(position, player):
        position.ask_follow_up(FollowUp("madness", player.seat, agent=at_stake))
    else:
        keep_mad(position, player, at_stake)


def keep_mad(position: Position, player: Player, lost: str | None) -> None:
    player.mad += 1
    if lost is not None:
        agents.lose(position, player, lost, "madness")
    if player.mad >= MAD_LIMIT:
        _go_mad(position, player)


def _go_mad(position: Position, player: Player) -> None:
    agents.reveal(position, player)
    if player.identity == RESTORATIONIST:
        position.ending = "madness"
