"""Moving the War and Revolution markers (rule 3.6)."""

from functools import lru_cache
from typing import Annotated

from msgspec import Struct

from emerald_engine.actions.base import NOT_EMPTY, Action, BaseMove
from emerald_engine.errors import IllegalMove
from emerald_engine.rules import cards
from emerald_engine.rules.book import Book
from emerald_engine.rules.means import Means
from emerald_engine.rules.payment import Cards, check_held
from emerald_engine.rules.places import move_marker, stepped
from emerald_engine.rules.state import Player, Table, without
from emerald_engine.vocabulary import CardId, Track, about

Spaces = tuple[int, int]  # of War and of Revolution


class PlayedArrow(Struct, frozen=True, gc=False):
    """A card, and which of its arrows it gives."""

    card: CardId
    track: Track


class MoveMarkers(BaseMove, frozen=True):
    """Play cards for their arrows, one arrow a card, to move War, Revolution or both."""

    arrows: Annotated[tuple[PlayedArrow, ...], NOT_EMPTY, about("Applied in this order.")]


def _after(spaces: Spaces, track: Track, steps: int, top: int) -> Spaces:
    war, revolution = spaces
    return (
        (stepped(war, steps, top), revolution) if track == "war" else (war, stepped(revolution, steps, top))
    )


def _steps(book: Book, played: PlayedArrow) -> int:
    card = book.cards[played.card]
    for arrow in card.arrows:
        if arrow.track == played.track:
            return arrow.steps
    raise IllegalMove("3.6", f"{card.name} has no arrow for that track. Play a card that has one.")


def _move_markers(table: Table, player: Player, move: MoveMarkers) -> MoveMarkers:
    book, played = table.book, tuple([arrow.card for arrow in move.arrows])
    if not played:
        raise IllegalMove("3.6", "Play at least one arrow.")
    check_held(book, player.hand, played, "3.6")
    spaces = (table.war, table.revolution)
    for arrow in move.arrows:
        before, spaces = spaces, _after(spaces, arrow.track, _steps(book, arrow), book.top)
        if spaces == before:
            name = book.names[arrow.card]
            raise IllegalMove(
                "3.6", f"The arrow of {name} would not move {arrow.track.title()}. Leave it out."
            )
    cards.play(player, played)
    for arrow in move.arrows:
        move_marker(table, arrow.track, _steps(book, arrow), player.seat, arrow.card)
    return move


def _marker_moves(table: Table, player: Player, means: Means) -> list[MoveMarkers]:
    return _outcomes(table.book, means.arrows, (table.war, table.revolution)) if means.arrows else []


@lru_cache(maxsize=4096)
def _outcomes(book: Book, hand: Cards, start: Spaces) -> list[MoveMarkers]:
    """Each pair of spaces that can be reached, once, with the cards that a default payment would choose."""
    found: dict[Spaces, tuple[PlayedArrow, ...]] = {}
    reached: dict[tuple[Spaces, Cards], tuple[PlayedArrow, ...]] = {(start, hand): ()}
    while reached := _one_more_arrow(book, reached):
        for (spaces, _), arrows in sorted(reached.items(), key=lambda item: _rank(book, item[1])):
            found.setdefault(spaces, arrows)
    return [MoveMarkers(arrows, label=_label(start, spaces)) for spaces, arrows in found.items()]


def _one_more_arrow(
    book: Book, reached: dict[tuple[Spaces, Cards], tuple[PlayedArrow, ...]]
) -> dict[tuple[Spaces, Cards], tuple[PlayedArrow, ...]]:
    further: dict[tuple[Spaces, Cards], tuple[PlayedArrow, ...]] = {}
    for (spaces, left), arrows in reached.items():
        for card in dict.fromkeys(left):
            for arrow in book.cards[card].arrows:
                if (after := _after(spaces, arrow.track, arrow.steps, book.top)) != spaces:
                    further.setdefault(
                        (after, without(left, card)), (*arrows, PlayedArrow(card, arrow.track))
                    )
    return further


def _rank(book: Book, arrows: tuple[PlayedArrow, ...]) -> tuple[int, list[str]]:
    played = sorted([arrow.card for arrow in arrows])
    return sum([card in book.action_cards for card in played]), played


def _label(start: Spaces, end: Spaces) -> str:
    moved = [f"{name} to {b}" for name, a, b in zip(("War", "Revolution"), start, end, strict=True) if a != b]
    return f"Move {' and '.join(moved) or 'a marker there and back'}"


MOVE_MARKERS = Action(MoveMarkers((PlayedArrow("agitators", "revolution"),)), _move_markers, _marker_moves)
