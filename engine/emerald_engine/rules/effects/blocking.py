"""Effects on places: blocking discs (rule 4.8), and removing or purging a face-up card."""

from functools import lru_cache

from emerald_engine.model.components import Card
from emerald_engine.model.events import BlockChanged, CardRemoved, CubesPurged
from emerald_engine.model.moves import PlayCard
from emerald_engine.model.state import Player, merged, without
from emerald_engine.model.vocabulary import stack_target
from emerald_engine.rules import places
from emerald_engine.rules.effect import Effect, Play
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import Ruleset


def _blocks(position: Position, player: Player, card: Card, mode: str | None = None) -> list[PlayCard]:
    blocks, unblocks = _toggles(position.ruleset, card.id, mode)
    discs_left = len(position.blocked) < position.ruleset.numbers.blocking_discs
    return [
        *map(blocks.__getitem__, position.unblocked if discs_left else ()),
        *map(unblocks.__getitem__, position.blocked),
    ]


@lru_cache(maxsize=256)
def _toggles(ruleset: Ruleset, card: str, mode: str | None) -> list[dict[str, PlayCard]]:
    """By target, the moves that block; then those that unblock."""
    return [
        {at: PlayCard(card, target=at, mode=mode, does=verb) for at in ruleset.targets}
        for verb in ("block", "unblock")
    ]


def _block(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    target = str(move.target)
    blocking = target not in position.blocked
    position.blocked = merged(position.blocked, (target,)) if blocking else without(position.blocked, target)
    places.survey_blocks(position)
    position.log.append(BlockChanged(player.seat, target, position.places[target], blocking))


def _crackdowns(position: Position, player: Player, card: Card) -> list[PlayCard]:
    moves = []
    for city, state in position.cities.items():
        if state.stack and (target := stack_target(city)) not in position.blocked:
            moves.append(PlayCard(card.id, target=target, mode="remove", does="remove"))
            if any(target in one.placed for one in position.players):
                moves.append(PlayCard(card.id, target=target, mode="purge", does="purge"))
    return moves + _blocks(position, player, card, "block")


def _crack_down(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    if move.mode == "block":
        _block(position, player, card, move)
        return
    target = str(move.target)
    face_up = position.places[target]
    places.send_to_limbo(position, target)
    if move.mode == "purge":
        position.log.append(CubesPurged(player.seat, face_up))
        return
    position.removed += (face_up,)
    position.log.append(CardRemoved(player.seat, face_up))
    places.turn_up_next(position, position.ruleset.targets[target][1])


BLOCK = Effect("block", Play(_blocks, _block, quiet=True))
CRACKDOWN = Effect("crackdown", Play(_crackdowns, _crack_down))
