"""Small effects on a player's own cubes, cards and agents, or on a rival's hand."""

from emerald_engine.model.components import Card
from emerald_engine.model.moves import PlayCard
from emerald_engine.model.state import Player
from emerald_engine.model.values import Route
from emerald_engine.model.vocabulary import count
from emerald_engine.rules import cards
from emerald_engine.rules.agents import travel
from emerald_engine.rules.chance import shuffled
from emerald_engine.rules.effect import Effect, Play, offer
from emerald_engine.rules.naming import forcing_discard
from emerald_engine.rules.payment import LARGEST_HAND
from emerald_engine.rules.places import take_from_pool
from emerald_engine.rules.position import Position


def _flights(position: Position, player: Player, card: Card) -> list[PlayCard]:
    names = position.ruleset.names
    return [
        offer(card, "fly", f"move {names[agent]} to {names[city]}", agent=agent, city=city)
        for agent, start in player.agents.items()
        for city in position.cities
        if city != start
    ]


def _fly(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    travel(position, player, (Route(str(move.agent), str(move.city)),))


FLY = Effect(
    "fly",
    "Move one of your agents to any city, at no cost in gold.",
    Play(_flights, _fly, "an `agent` of yours and another `city`", quiet=True),
)


def _gains(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return (
        [offer(card, "gain-cubes", f"gain {count(min(card.amount, player.pool), 'cube')}")]
        if player.pool
        else []
    )


def _gain(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    take_from_pool(position, player, min(card.amount, player.pool))


GAIN_CUBES = Effect(
    "gain-cubes",
    "Move {amount} of your cubes from pool to stock.",
    Play(_gains, _gain, "a cube in your pool, and no other fields", quiet=True),
)


def _draws(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return (
        [offer(card, "draw-cards", f"draw {count(card.amount, 'card')}")]
        if player.deck or player.discard
        else []
    )


def _draw(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    cards.draw(position, player, min(card.amount, LARGEST_HAND - len(player.hand)))


DRAW_CARDS = Effect(
    "draw-cards",
    "Draw {amount} from your deck.",
    Play(_draws, _draw, "a card in your deck or discard pile, and no other fields", quiet=True, draws=True),
)


def _rivals_with_cards(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [
        offer(card, "force-discard", forcing_discard(f"seat {rival.seat}"), target_seat=rival.seat)
        for rival in position.players
        if rival is not player and rival.hand
    ]


def _force_discard(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    assert move.target_seat is not None
    rival = position.players[move.target_seat]
    lost = shuffled(position, rival.hand)[: card.amount]
    cards.discard(position, rival, lost)
    cards.draw(position, rival, len(lost))


FORCE_DISCARD = Effect(
    "force-discard",
    "Another player of your choice discards {amount} of their cards at random, then draws as many.",
    Play(_rivals_with_cards, _force_discard, "the `target_seat` of a rival with cards in hand", quiet=True),
)
