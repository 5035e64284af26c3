"""Effects on places: blocking discs (rule 4.8), and removing or purging a face-up card."""

from functools import lru_cache

from emerald_engine.actions.play_card import PlayCard, offer
from emerald_engine.components import Card
from emerald_engine.events import BlockChanged, CardRemoved, CubesPurged
from emerald_engine.rules import places
from emerald_engine.rules.book import Book
from emerald_engine.rules.effect import Effect, Play, register
from emerald_engine.rules.state import Player, Table, merged, without


def _blocks(table: Table, player: Player, card: Card, mode: str | None = None) -> list[PlayCard]:
    blocks, unblocks = _toggles(table.book, card.id, mode)
    discs_left = len(table.blocked) < table.book.numbers.blocking_discs
    return [
        *map(blocks.__getitem__, table.unblocked if discs_left else ()),
        *map(unblocks.__getitem__, table.blocked),
    ]


@lru_cache(maxsize=256)
def _toggles(book: Book, card: str, mode: str | None) -> list[dict[str, PlayCard]]:
    """By target, the moves that block; then those that unblock."""
    return [
        {
            at: offer(book.cards[card], f"{verb} {book.place_name(at)}", target=at, mode=mode)
            for at in book.targets
        }
        for verb in ("block", "unblock")
    ]


def _block(table: Table, player: Player, card: Card, move: PlayCard) -> None:
    target = str(move.target)
    blocking = target not in table.blocked
    table.blocked = merged(table.blocked, (target,)) if blocking else without(table.blocked, target)
    places.survey_blocks(table)
    table.log.append(BlockChanged(player.seat, target, table.places[target], blocking))


def _crackdowns(table: Table, player: Player, card: Card) -> list[PlayCard]:
    moves = []
    for city, state in table.cities.items():
        if state.stack and (target := f"stack:{city}") not in table.blocked:
            name = table.book.card_in_place(target, state.stack[0])
            moves.append(offer(card, f"remove {name} from the game", target=target, mode="remove"))
            if any(target in one.placed for one in table.players):
                moves.append(offer(card, f"send the cubes on {name} to Limbo", target=target, mode="purge"))
    return moves + _blocks(table, player, card, "block")


def _crack_down(table: Table, player: Player, card: Card, move: PlayCard) -> None:
    if move.mode == "block":
        _block(table, player, card, move)
        return
    target = str(move.target)
    face_up = table.places[target]
    places.send_to_limbo(table, target)
    if move.mode == "purge":
        table.log.append(CubesPurged(player.seat, face_up))
        return
    table.removed += (face_up,)
    table.log.append(CardRemoved(player.seat, face_up))
    places.turn_up_next(table, table.book.targets[target][1])


register(
    Effect(
        "block",
        "Put a blocking disc on a place that has none, or take one off.",
        Play(_blocks, _block, "a `target` with a disc, or without one while the supply lasts", quiet=True),
    )
)
register(
    Effect(
        "crackdown",
        "Choose one. Remove: an unblocked face-up game card leaves the game, its cubes go to Limbo and the "
        "next card is turned up. Purge: all cubes on an unblocked face-up game card go to Limbo. Block: "
        "put a blocking disc on a place that has none, or take one off.",
        Play(
            _crackdowns,
            _crack_down,
            "a `mode` and a `target`: remove an unblocked face-up game card, purge one that has cubes, "
            "or block a place",
        ),
    )
)
