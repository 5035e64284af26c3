"""The lines that say what the viewer can do: one for each option of the tree's first step."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from emerald_engine.model import moves as mv
from emerald_engine.model.view import Prompt
from emerald_engine.model.vocabulary import city_target, split_target
from emerald_engine.rules.position import Position
from emerald_engine.words.language import _
from emerald_engine.words.lists import labels_of


def actions(
    prompt: Prompt, position: Position, seat: int, options: Mapping[str, Sequence[mv.Move]]
) -> list[str]:
    lines = [_("Prompt {id}. {question} You can:").format(id=prompt.id, question=prompt.text)]
    for pick, moves in options.items():
        if prompt.kind == "turn":
            scope = _scope(position, moves)
        else:
            scope = labels_of(position.ruleset.edition).each(moves, position, position.players[seat])[0].label
        lines.append(f"- {pick}: {scope}" if scope else f"- {pick}")
    return lines


def _scope(position: Position, moves: Sequence[Any]) -> str:
    """All the listed moves of one action, in few words. Things are spelt as their picks."""
    match moves[0]:
        case mv.Claim():
            return _ids(move.target for move in moves)
        case mv.PlaceInfluence():
            places = _places(position, [move.target for move in moves])
            return _("up to {pick} on {places}").format(pick=f"cubes:{moves[-1].cubes}", places=places)
        case mv.RetrieveInfluence():
            most = {move.sources[0].source: move.sources[0].cubes for move in moves}
            text = _("up to {pick} from {place}")
            return ", ".join(text.format(pick=f"cubes:{cubes}", place=at) for at, cubes in most.items())
        case mv.BuyInfluence():
            return _("up to {pick}").format(pick=f"cubes:{moves[-1].cubes}")
        case mv.MoveAgents():
            ends = _by([(f"agent:{move.routes[0].agent}", move.routes[0].city) for move in moves])
            text = _("{agent} to {city}")
            return "; ".join(text.format(agent=id, city=_cities(position, to)) for id, to in ends.items())
        case mv.MoveMarkers():
            spaces = _ids(f"{move.war}/{move.revolution}" for move in moves)
            return _("to War/Revolution {spaces}").format(spaces=spaces)
        case mv.AssassinateRoyalty() | mv.HideRoyalty() | mv.AssassinateAgent():
            aims = _by([(_aim(move), f"card:{move.card}") for move in moves])
            return "; ".join(
                _("{victim} with {cards}").format(victim=at, cards=_ids(by)) for at, by in aims.items()
            )
        case mv.PlayCard():
            uses = _by([(_use(move), move) for move in moves])
            return "; ".join(f"{use} {_objects(position, plays)}".strip() for use, plays in uses.items())
        case mv.RevealDoubleAgent():
            return _ids(f"agent:{move.agent}" for move in moves)
        case mv.RevealIdentity():
            return _("this ends the game")
    return ""


def _aim(attempt: Any) -> str:
    return (
        f"agent:{attempt.victim}" if isinstance(attempt, mv.AssassinateAgent) else city_target(attempt.city)
    )


def _use(play: mv.PlayCard) -> str:
    picks = f"card:{play.card} mode:{play.mode}" if play.mode else f"card:{play.card}"
    return _("{card} to {does}").format(card=picks, does=play.does)


def _objects(position: Position, plays: Sequence[mv.PlayCard]) -> str:
    parts = [
        _ids(f"agent:{play.agent}" for play in plays if play.agent),
        _cities(position, [play.city for play in plays if play.city]),
        _places(position, [play.target for play in plays if play.target]),
        _ids(f"seat:{play.target_seat}" for play in plays if play.target_seat is not None),
    ]
    return _(" to ").join(filter(None, parts))


def _cities(position: Position, some: Sequence[str]) -> str:
    return _among([*map(city_target, position.cities)], [*map(city_target, some)], _("any city"))


def _places(position: Position, some: Sequence[str]) -> str:
    kinds = {
        _("any unblocked place"): position.unblocked,
        _("any blocked place"): position.blocked,
        _("any unblocked stack"): [
            place for place in position.unblocked if split_target(place)[0] == "stack"
        ],
    }
    return min((_among(every, some, noun) for noun, every in kinds.items()), key=len)


def _among(every: Collection[str], some: Sequence[str], noun: str) -> str:
    """Those that are on offer, or those that are not if they are fewer."""
    others = [id for id in every if id not in some]
    if len(others) >= len(set(some)) or not set(some) <= set(every):
        return _ids(some)
    return _("{any} but {others}").format(any=noun, others=_ids(others)) if others else noun


def _by(pairs: Iterable[tuple[str, Any]]) -> dict[str, list[Any]]:
    groups: dict[str, list[Any]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def _ids(ids: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(ids))
