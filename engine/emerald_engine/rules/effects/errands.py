"""Small effects on a player's own cubes, cards and agents, or on a rival's hand."""

from emerald_engine.model.components import Card
from emerald_engine.model.moves import PlayCard
from emerald_engine.model.state import Player
from emerald_engine.model.values import Route
from emerald_engine.rules import cards
from emerald_engine.rules.agents import travel
from emerald_engine.rules.chance import shuffled
from emerald_engine.rules.effect import Effect, Play
from emerald_engine.rules.payment import LARGEST_HAND
from emerald_engine.rules.places import take_from_pool
from emerald_engine.rules.position import Position


def _flights(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [
        PlayCard(card.id, agent=agent, city=city, does="fly")
        for agent, start in player.agents.items()
        for city in position.cities
        if city != start
    ]


def _fly(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    travel(position, player, (Route(str(move.agent), str(move.city)),))


FLY = Effect("fly", Play(_flights, _fly, quiet=True))


def _gains(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [PlayCard(card.id, does="gain-cubes")] if player.pool else []


def _gain(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    take_from_pool(position, player, min(card.amount, player.pool))


GAIN_CUBES = Effect("gain-cubes", Play(_gains, _gain, quiet=True))


def _draws(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [PlayCard(card.id, does="draw-cards")] if player.deck or player.discard else []


def _draw(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    cards.draw(position, player, min(card.amount, LARGEST_HAND - len(player.hand)))


DRAW_CARDS = Effect("draw-cards", Play(_draws, _draw, quiet=True, draws=True))


def _rivals_with_cards(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [
        PlayCard(card.id, target_seat=rival.seat, does="force-discard")
        for rival in position.players
        if rival is not player and rival.hand
    ]


def _force_discard(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    assert move.target_seat is not None
    rival = position.players[move.target_seat]
    lost = shuffled(position, rival.hand)[: card.amount]
    cards.discard(position, rival, lost)
    cards.draw(position, rival, len(lost))


FORCE_DISCARD = Effect("force-discard", Play(_rivals_with_cards, _force_discard, quiet=True))
