"""The list of legal moves, and what would work in place of an illegal one."""

from collections.abc import Iterator
from contextlib import contextmanager

from emerald_client.errors import Problem
from emerald_client.failures import as_failure
from emerald_client.render.scene import Draft, Scene
from emerald_client.render.text import hanging, safe
from emerald_client.render.verbs import command_for, commands_for
from emerald_engine import text
from emerald_engine.model.choices import Preview
from emerald_engine.model.errors import IllegalMove
from emerald_engine.model.moves import Move
from emerald_engine.words.language import (
    ENGLISH,
    _,
    commas,
    current_language,
    sentences,
)
from emerald_engine.words.tips import tips


def label(scene: Scene, move: Move) -> str:
    return safe(text.label(move, scene.view, scene.edition))


def ending_warning(scene: Scene, preview: Preview | None) -> str | None:
    """What to tell a person before a move that will or may end the game, if they could make another."""
    if not preview or preview.ends_game == "no" or len(scene.listed()) == 1:
        return None
    return safe(sentences([*preview.risks, _("The side of whoever is last then loses.")]))


@contextmanager
def advice_if_refused(scene: Scene, move: Draft) -> Iterator[None]:
    """Add to a refusal of this move what would work instead, and the rule to read."""
    try:
        yield
    except (Problem, IllegalMove) as error:
        failure = as_failure(error)
        if failure.code == "illegal-move":
            rule = _("See 'rules {number}'.").format(number=safe(failure.body.get("rule")))
            failure.lines = [_what_would_work(scene, move), rule]
        raise failure from None


def you_can(commands: list[str]) -> str:
    """Commands are English words, so in another language each comes with the name of its action."""
    titles = {} if current_language() == ENGLISH else {command_for(tip.name): tip.title for tip in tips()}
    if titles:
        titles["decline"] = _("no")
    named = (f"{titles[one]} {one}" if one in titles else one for one in commands)
    return _("You can: {commands}.").format(commands=commas(named))


def _what_would_work(scene: Scene, refused: Draft) -> str:
    """The legal move that is most like a refused one; or, if its action has none, the legal actions."""
    moves = scene.view.prompt.moves if scene.view.prompt else []
    pairs = [pair for pair in zip(moves, scene.listed(), strict=True) if pair[0].action == refused["action"]]
    if not pairs:
        return you_can(commands_for(move.action for move in moves))

    def likeness(draft: Draft) -> tuple[int, int]:
        same = sum(draft.get(field) == value for field, value in refused.items() if field != "cubes")
        return same, -abs(draft.get("cubes", 0) - refused.get("cubes", 0))

    nearest = max(pairs, key=lambda pair: likeness(pair[1]))[0]
    return _("This would work: {move}.").format(move=label(scene, nearest))


def move_list(scene: Scene, columns: int, command: str | None = None) -> list[str]:
    """The prompt's moves, or those of one command, under their numbers in the whole list."""
    prompt = scene.view.prompt
    assert prompt is not None
    lines = [
        line
        for number, move in enumerate(prompt.moves, 1)
        if command in (None, command_for(move.action))
        for line in hanging(f"{number:>3}  ", label(scene, move), columns)
    ]
    if prompt.truncated and command in (None, "place"):
        lines.append(_("Larger placements are legal too."))
    return lines or [_("There is no '{command}' move now.").format(command=command)]
