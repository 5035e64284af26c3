"""The lines that say what the viewer can do: one for each option of the tree's first step."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from emerald_engine.choices.walk import Walk, asked
from emerald_engine.model import moves as mv
from emerald_engine.model.components import Edition
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import city_target, split_target
from emerald_engine.rules.position import Position


def actions(view: View, edition: Edition) -> list[str]:
    assert view.prompt is not None
    position, seat = asked(view, edition)
    lines = [f"Prompt {view.prompt.id}. {view.prompt.text} You can:"]
    for pick, moves in Walk(position, seat).step.options.items():
        scope = _scope(position, moves) if view.prompt.kind == "turn" else moves[0].label
        lines.append(f"- {pick}: {scope}" if scope else f"- {pick}")
    return lines


def _scope(position: Position, moves: Sequence[Any]) -> str:
    """All the listed moves of one action, in few words. Things are spelt as their picks."""
    match moves[0]:
        case mv.Claim():
            return _ids(move.target for move in moves)
        case mv.PlaceInfluence():
            return f"up to cubes:{moves[-1].cubes} on {_places(position, [move.target for move in moves])}"
        case mv.RetrieveInfluence():
            most = {move.sources[0].source: move.sources[0].cubes for move in moves}
            return ", ".join(f"up to cubes:{cubes} from {source}" for source, cubes in most.items())
        case mv.BuyInfluence():
            return f"up to cubes:{moves[-1].cubes}"
        case mv.MoveAgents():
            ends = _by([(f"agent:{move.routes[0].agent}", move.routes[0].city) for move in moves])
            return "; ".join(f"{id} to {_cities(position, to)}" for id, to in ends.items())
        case mv.MoveMarkers():
            return "to War/Revolution " + _ids(f"{move.war}/{move.revolution}" for move in moves)
        case mv.AssassinateRoyalty() | mv.HideRoyalty() | mv.AssassinateAgent():
            aims = _by([(_aim(move), f"card:{move.card}") for move in moves])
            return "; ".join(f"{aim} with {_ids(cards)}" for aim, cards in aims.items())
        case mv.PlayCard():
            uses = _by(
                [
                    (f"card:{move.card} {f'mode:{move.mode} ' if move.mode else ''}to {move.does}", move)
                    for move in moves
                ]
            )
            return "; ".join(f"{use} {_objects(position, plays)}".strip() for use, plays in uses.items())
        case mv.RevealDoubleAgent():
            return _ids(f"agent:{move.agent}" for move in moves)
        case mv.RevealIdentity():
            return "this ends the game"
    return ""


def _aim(attempt: Any) -> str:
    return (
        f"agent:{attempt.victim}" if isinstance(attempt, mv.AssassinateAgent) else city_target(attempt.city)
    )


def _objects(position: Position, plays: Sequence[mv.PlayCard]) -> str:
    parts = [
        _ids(f"agent:{play.agent}" for play in plays if play.agent),
        _cities(position, [play.city for play in plays if play.city]),
        _places(position, [play.target for play in plays if play.target]),
        _ids(f"seat:{play.target_seat}" for play in plays if play.target_seat is not None),
    ]
    return " to ".join(filter(None, parts))


def _cities(position: Position, some: Sequence[str]) -> str:
    return _among([*map(city_target, position.cities)], [*map(city_target, some)], "city")


def _places(position: Position, some: Sequence[str]) -> str:
    kinds = {
        "unblocked place": position.unblocked,
        "blocked place": position.blocked,
        "unblocked stack": [place for place in position.unblocked if split_target(place)[0] == "stack"],
    }
    return min((_among(every, some, noun) for noun, every in kinds.items()), key=len)


def _among(every: Collection[str], some: Sequence[str], noun: str) -> str:
    """Those that are on offer, or those that are not if they are fewer."""
    others = [id for id in every if id not in some]
    if len(others) >= len(set(some)) or not set(some) <= set(every):
        return _ids(some)
    return f"any {noun} but {_ids(others)}" if others else f"any {noun}"


def _by(pairs: Iterable[tuple[str, Any]]) -> dict[str, list[Any]]:
    groups: dict[str, list[Any]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def _ids(ids: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(ids))
