"""One file for each action: its check, its effect and its entries in the move list."""

from typing import Final

from emerald_engine.rules.actions import (
    attempts,
    claim,
    double_agents,
    identity,
    idle,
    influence,
    madness,
    markers,
    play_card,
    travel,
)

# In the order of the move list.
TURN_ACTIONS: Final = {
    action.move: action
    for action in (
        claim.CLAIM,
        influence.PLACE,
        influence.RETRIEVE,
        influence.BUY,
        travel.MOVE_AGENTS,
        markers.MOVE_MARKERS,
        attempts.ASSASSINATE_ROYALTY,
        attempts.HIDE_ROYALTY,
        attempts.ASSASSINATE_AGENT,
        play_card.PLAY_CARD,
        double_agents.REVEAL_DOUBLE_AGENT,
        identity.REVEAL_IDENTITY,
        idle.DISCARD,
        idle.PASS,
        idle.END_TURN,
    )
}
QUESTIONS: Final = (travel.START_CITY, double_agents.INTERRUPT, identity.KEEP_AGENT, madness.MADNESS)
