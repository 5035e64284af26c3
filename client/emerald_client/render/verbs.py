"""What each of the API's actions is called at the keyboard."""

from collections.abc import Iterable

COMMAND_FOR = {
    "place-main-agent": "deploy",
    "claim": "claim",
    "place-influence": "place",
    "retrieve-influence": "retrieve",
    "buy-influence": "buy",
    "move-agents": "move",
    "move-markers": "markers",
    "assassinate-royalty": "assassinate",
    "assassinate-agent": "assassinate",
    "hide-royalty": "hide",
    "play-card": "use",
    "reveal-double-agent": "double-agent",
    "discard": "discard",
    "reveal-identity": "reveal",
    "choose": "choose",
    "decline": "decline",
    "pass": "pass",
    "end-turn": "end-turn",
}


def commands_for(actions: Iterable[str]) -> list[str]:
    """The commands for these actions, each once. One that this release does not know goes by `send`."""
    return list(dict.fromkeys(COMMAND_FOR.get(action, "send") for action in actions))
