"""The picks: the fixed words in which a move is chosen, one step at a time."""

from typing import Final

from emerald_engine.model.choices import ALL, DONE, PAY
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import ACTIONS, MODES
from emerald_engine.model.vocabulary import LIMBO, MAX_PLAYERS, SIDES
from emerald_engine.rules.referee import ruleset_of

# These two are chosen by naming their city or agent.
_UNNAMED_ACTIONS: Final = ("place-main-agent", "choose")


def vocabulary(edition: Edition) -> tuple[str, ...]:
    """Every pick that a game of this edition can offer, in a fixed order."""
    ruleset = ruleset_of(edition)
    return (
        *[action for action in ACTIONS if action not in _UNNAMED_ACTIONS],
        DONE,
        ALL,
        PAY,
        LIMBO,
        *ruleset.targets,
        *[f"cubes:{cubes}" for cubes in range(1, edition.numbers.cubes + 1)],
        *[f"card:{card.id}" for card in edition.cards if card.kind != "permanent"],
        *[f"agent:{agent.id}" for agent in edition.agents],
        *[f"seat:{seat}" for seat in range(MAX_PLAYERS)],
        "track:war",
        "track:revolution",
        *[f"mode:{mode}" for mode in MODES],
        *[f"side:{side}" for side in SIDES],
    )
