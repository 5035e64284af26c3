"""The list of legal moves."""

from emerald_client.render.scene import Scene
from emerald_client.render.text import hanging, safe
from emerald_client.render.verbs import COMMAND_FOR
from emerald_engine.moves import Move


def label(scene: Scene, move: Move) -> str:
    """The move's own label, but with a face-up card called by its name."""
    text, targets = safe(move.label), [getattr(move, "target", None)]
    targets += [source.source for source in getattr(move, "sources", ())]
    for target in targets:
        if target in scene.places and (city := scene.places[target].city):
            text = text.replace(f"the card in {scene.name(city)}", scene.place_name(target))
    return text


def move_list(scene: Scene, columns: int, command: str | None = None) -> list[str]:
    """The prompt's moves, or those of one command, under their numbers in the whole list."""
    prompt = scene.view.prompt
    assert prompt is not None
    lines = [
        line
        for number, move in enumerate(prompt.moves, 1)
        if command in (None, COMMAND_FOR[move.action])
        for line in hanging(f"{number:>3}  ", label(scene, move), columns)
    ]
    if prompt.truncated and command in (None, "place"):
        lines.append("Larger placements are legal too.")
    return lines or [f"There is no '{command}' move now."]
