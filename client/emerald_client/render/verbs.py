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


def command_for(action: str) -> str:
    """An action with no command of its own goes by `send`."""
    return COMMAND_FOR.get(action, "send")


def commands_for(actions: Iterable[str]) -> list[str]:
    """The commands for these actions, each once."""
    return list(dict.fromkeys(map(command_for, actions)))
