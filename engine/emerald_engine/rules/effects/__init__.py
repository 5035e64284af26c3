"""The card effects that an edition can name, and the questions that they ask."""

from typing import Final

from emerald_engine.rules.effects import (
    blocking,
    errands,
    horrors,
    permanent,
    sides,
    tokens,
    treasures,
    zombies,
)

EFFECTS: Final = {
    effect.name: effect
    for effect in (
        blocking.BLOCK,
        blocking.CRACKDOWN,
        errands.FLY,
        errands.GAIN_CUBES,
        errands.DRAW_CARDS,
        errands.FORCE_DISCARD,
        horrors.VAMPIRES,
        horrors.KILL_AGENT,
        horrors.SACRIFICE,
        horrors.DESTROY_CITY,
        permanent.SEAL_CITY,
        permanent.PROTECT_MAIN_AGENT,
        permanent.HAND_SIZE,
        permanent.EXTRA_BOMBS,
        permanent.TRAVEL_DISCOUNT,
        permanent.CUBE_PRICE,
        permanent.SPARE_CUBES,
        permanent.EXTRA_RETRIEVAL,
        tokens.DRAW_TOKENS,
        tokens.PICK_TOKENS,
        treasures.POINTS,
        treasures.ASSASSINATION_BONUS,
        zombies.ZOMBIES,
    )
}
CLAIM_EFFECTS: Final = {effect.name: effect for effect in (horrors.AWAKEN, sides.CHANGE_SIDES)}
QUESTIONS: Final = (sides.CHANGE_SIDE, tokens.KEEP_TOKEN, zombies.ZOMBIE_KILL, zombies.ZOMBIE_PLACE)
