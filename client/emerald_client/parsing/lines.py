"""A line typed in the interactive game as a move. It takes what the shell's command of that name takes."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from emerald_client.failures import usage
from emerald_client.parsing import actions
from emerald_client.render.scene import Draft, Scene
from emerald_engine.words.language import (
    _,
)


def action_of(command: str) -> Callable[..., Draft]:
    name = command.replace("-", "_")
    action: Callable[..., Draft] = getattr(actions, name, None) or getattr(actions, name + "_")
    return action


def parameters_of(action: Callable[..., Draft]) -> list[inspect.Parameter]:
    """What is typed for an action: all of its parameters but the scene."""
    return list(inspect.signature(action).parameters.values())[1:]


def typed_move(scene: Scene, command: str, rest: str) -> Draft:
    action = action_of(command)
    parameters = parameters_of(action)
    words, typed = _split(rest, {f"--{one.name}" for one in parameters if one.kind is one.KEYWORD_ONLY})
    for one in parameters:
        if one.kind is one.KEYWORD_ONLY:
            continue
        if one.annotation is int:
            typed[one.name] = _amount(command, words.pop(0) if words else "")
        elif words or one.default is None:
            typed[one.name], words = words, []
        else:
            raise usage(
                _("'{command}' needs a name too. '? {command}' shows an example.").format(command=command)
            )
    if words:
        text = _("'{command}' does not need '{words}'. Leave that out.")
        raise usage(text.format(command=command, words=words[0][:80]))
    return action(scene, **typed)


def _split(line: str, options: set[str]) -> tuple[list[str], dict[str, Any]]:
    """The line's plain words, and the values of its options."""
    pieces = map("".join, re.findall(r""""([^"]*)"|'([^']*)'|(\S+)""", re.sub(r"(--\w+)=", r"\1 ", line)))
    words: list[str] = []
    values: dict[str, Any] = {}
    for word in pieces:
        if not word.startswith("--"):
            words.append(word)
        elif word not in options:
            raise usage(_("There is no option {option} here.").format(option=word[:80]))
        elif word == "--all":
            values["all"] = True
        elif (value := next(pieces, None)) is None:
            raise usage(_("Put a name after {option}.").format(option=word))
        else:
            values[word[2:]] = [*values.get("pay", ()), value] if word == "--pay" else value
    return words, values


def _amount(command: str, word: str) -> int:
    if not (word.isdecimal() and len(word) < 6 and int(word)):
        raise usage(_("Say how many cubes first, as in: {line}").format(line=f"{command} 2"))
    return int(word)
