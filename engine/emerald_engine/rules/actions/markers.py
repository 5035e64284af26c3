"""Moving the War and Revolution markers (rule 3.6)."""

from functools import lru_cache

from emerald_engine.model.errors import Refusal
from emerald_engine.model.moves import MoveMarkers, PlayedArrow
from emerald_engine.model.state import Cards, Player, without
from emerald_engine.model.vocabulary import Track
from emerald_engine.rules import cards
from emerald_engine.rules.action import Action, HandSummary, Labels
from emerald_engine.rules.payment import check_held
from emerald_engine.rules.places import move_marker, stepped
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import Ruleset

Spaces = tuple[int, int]  # of War and of Revolution


def _after(spaces: Spaces, track: Track, steps: int, top: int) -> Spaces:
    war, revolution = spaces
    return (
        (stepped(war, steps, top), revolution) if track == "war" else (war, stepped(revolution, steps, top))
    )


def _steps(ruleset: Ruleset, played: PlayedArrow) -> int:
    card = ruleset.cards[played.card]
    for arrow in card.arrows:
        if arrow.track == played.track:
            return arrow.steps
    raise Refusal("3.6", "no-such-arrow", card=card.id)


def _move_markers(position: Position, player: Player, move: MoveMarkers) -> MoveMarkers:
    ruleset, played = position.ruleset, tuple([arrow.card for arrow in move.arrows])
    if not played:
        raise Refusal("3.6", "no-arrows")
    check_held(ruleset, player.hand, played, "3.6")
    spaces = (position.war, position.revolution)
    for arrow in move.arrows:
        before, spaces = spaces, _after(spaces, arrow.track, _steps(ruleset, arrow), ruleset.top)
        if spaces == before:
            raise Refusal("3.6", "arrow-moves-nothing", card=arrow.card, track=arrow.track)
    cards.play(player, played)
    for arrow in move.arrows:
        move_marker(position, arrow.track, _steps(ruleset, arrow), player.seat, arrow.card)
    return move


def described(position: Position, move: MoveMarkers) -> MoveMarkers:
    """A legal move, with the spaces that the move list would give it."""
    end = (position.war, position.revolution)
    for arrow in move.arrows:
        end = _after(end, arrow.track, _steps(position.ruleset, arrow), position.ruleset.top)
    return MoveMarkers(move.arrows, *end)


def _marker_moves(position: Position, player: Player, summary: HandSummary) -> list[MoveMarkers]:
    if not summary.arrows:
        return []
    return _outcomes(position.ruleset, summary.labels, summary.arrows, (position.war, position.revolution))


@lru_cache(maxsize=4096)
def _outcomes(ruleset: Ruleset, labels: Labels, hand: Cards, start: Spaces) -> list[MoveMarkers]:
    """Each pair of spaces that can be reached, once, with the cards that a default payment would choose."""
    found: dict[Spaces, tuple[PlayedArrow, ...]] = {}
    reached: dict[tuple[Spaces, Cards], tuple[PlayedArrow, ...]] = {(start, hand): ()}
    while reached := _one_more_arrow(ruleset, reached):
        for (spaces, _), arrows in sorted(reached.items(), key=lambda item: _rank(ruleset, item[1])):
            found.setdefault(spaces, arrows)
    return [labels.shared(MoveMarkers(arrows, *spaces), start) for spaces, arrows in found.items()]


def _one_more_arrow(
    ruleset: Ruleset, reached: dict[tuple[Spaces, Cards], tuple[PlayedArrow, ...]]
) -> dict[tuple[Spaces, Cards], tuple[PlayedArrow, ...]]:
    further: dict[tuple[Spaces, Cards], tuple[PlayedArrow, ...]] = {}
    for (spaces, left), arrows in reached.items():
        for card in dict.fromkeys(left):
            for arrow in ruleset.cards[card].arrows:
                if (after := _after(spaces, arrow.track, arrow.steps, ruleset.top)) != spaces:
                    further.setdefault(
                        (after, without(left, card)), (*arrows, PlayedArrow(card, arrow.track))
                    )
    return further


def _rank(ruleset: Ruleset, arrows: tuple[PlayedArrow, ...]) -> tuple[int, list[str]]:
    played = sorted([arrow.card for arrow in arrows])
    return sum([card in ruleset.action_cards for card in played]), played


MOVE_MARKERS = Action(MoveMarkers, _move_markers, _marker_moves)
