"""How much of the game its players used: the counts by which to judge an edition."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from emerald_engine.model.events import AttemptMade, BlockChanged, Claimed, Event, MarkerMoved
from emerald_engine.model.vocabulary import split_target


class Counts(Struct):
    """What a whole table did in one game, or in the mean game. The first three were claimed."""

    game_cards: float = 0
    cities: float = 0
    permanent_effects: float = 0
    blocking_actions: float = 0
    marker_moves: float = 0
    attempts_on_agents: float = 0


def counts_in(log: Iterable[Event]) -> Counts:
    """An agent claimed from a stack is a game card, and lifting a blocking disc is a blocking action."""
    counts = Counts()
    for event in log:
        match event:
            case Claimed():
                kind, _ = split_target(event.target)
                counts.game_cards += kind == "stack"
                counts.cities += kind == "city"
                counts.permanent_effects += kind == "effect"
            case BlockChanged():
                counts.blocking_actions += 1
            case MarkerMoved(seat=int()):
                counts.marker_moves += 1
            case AttemptMade(victim=str()):
                counts.attempts_on_agents += 1
    return counts


def mean_counts(games: Sequence[Counts]) -> Counts:
    return Counts(*(round(sum(column) / len(games), 3) for column in zip(*map(astuple, games), strict=True)))
