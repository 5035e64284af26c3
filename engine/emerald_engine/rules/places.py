"""The places that take cubes (cities, face-up cards, permanent effects) and the tracks that they feed."""

from typing import Final

from emerald_engine.model.errors import Refusal
from emerald_engine.model.events import CardTurnedUp, InfluenceBought, MarkerMoved, StackRanOut
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import Track, city_target, effect_target, stack_target
from emerald_engine.rules.position import Position

# An agent counts as a cube, and a little more because agents break a tie. Its sums are exact.
_AGENT: Final = 1 + 1 / 1024
_GONE: Final = {"city": "city-destroyed", "stack": "stack-empty", "effect": "effect-not-up"}


def survey(position: Position) -> None:
    """Bring the position's lists of places up to date."""
    ruleset = position.ruleset
    cities, stacks, effects = ruleset.city_targets, ruleset.stack_targets, ruleset.effect_targets
    position.places = (
        {cities[id]: id for id, city in position.cities.items() if not city.destroyed}
        | {stacks[id]: city.stack[0] for id, city in position.cities.items() if city.stack}
        | {effects[id]: id for id in position.effects}
    )
    survey_blocks(position)


def survey_blocks(position: Position) -> None:
    """Enough when only a blocking disc has moved."""
    position.unblocked = unblocked = dict(position.places)
    for target in position.blocked:
        del unblocked[target]
    by_seat = [unblocked] * len(position.players)
    for id, city in position.cities.items():
        if city.sealed_by is not None:
            for rival in position.clockwise_from(city.sealed_by):
                by_seat[rival.seat] = dict(by_seat[rival.seat])
                by_seat[rival.seat].pop(city_target(id), None)
    position.open_places = tuple(by_seat)


def sealed_against(position: Position, player: Player, city: str) -> bool:
    return position.cities[city].sealed_by not in (None, player.seat)


def check_open(position: Position, player: Player, target: str, rule: str) -> None:
    """Refuse a place that this player can neither add cubes to nor claim."""
    if target in position.open_places[player.seat]:
        return
    ruleset = position.ruleset
    if target not in ruleset.targets:
        raise Refusal(rule, "no-such-place", given=target)
    kind, id = ruleset.targets[target]
    if target not in position.places:
        raise Refusal(rule, _GONE[kind], name=id)
    if target in position.blocked:
        raise Refusal("4.8", "place-blocked", card=position.places[target])
    raise Refusal(rule, "place-sealed", city=id)


def influences(position: Position) -> list[dict[str, float]]:
    """By seat and target: a player's cubes there, plus their agents in that city."""
    targets_in, by_seat = position.ruleset.targets_in, []
    for player in position.players:
        influence: dict[str, float] = {**player.placed}
        for city in player.agents.values():
            for target in targets_in[city]:
                influence[target] = influence[target] + _AGENT if target in influence else _AGENT
        by_seat.append(influence)
    return by_seat


def leads(player: Player, influences: list[dict[str, float]]) -> list[str]:
    """The places where the player has a cube, and more influence than any rival (rule 4.2)."""
    own, led = influences[player.seat], []
    for target in player.placed:
        for theirs in influences:
            if target in theirs and theirs is not own and theirs[target] >= own[target]:
                break
        else:
            led.append(target)
    return led


def send_to_limbo(position: Position, target: str) -> None:
    for player in position.players:
        player.limbo += player.placed.pop(target, 0)


def turn_up_next(position: Position, city: str) -> None:
    """The face-up card has gone: show the next one, or let the stack run out (rule 4.4)."""
    stack = position.cities[city].stack[1:]
    position.change_city(city, stack=stack)
    if stack:
        position.log.append(CardTurnedUp(stack_target(city), stack[0]))
        return
    position.log.append(StackRanOut(city))
    move_marker(position, "war", position.ruleset.numbers.empty_stack_war)
    turn_up_effect(position)


def turn_up_effect(position: Position) -> None:
    if position.effect_supply:
        card, position.effect_supply = position.effect_supply[0], position.effect_supply[1:]
        position.effects += (card,)
        position.log.append(CardTurnedUp(effect_target(card), card))


def stepped(space: int, steps: int, top: int) -> int:
    """Where a marker stops."""
    return max(0, min(top, space + steps))


def move_marker(
    position: Position, track: Track, steps: int, seat: int | None = None, card: str | None = None
) -> None:
    before = getattr(position, track)
    space = stepped(before, steps, position.ruleset.top)
    if space != before:
        setattr(position, track, space)
        position.log.append(MarkerMoved(seat, card, track, space - before, space))


def zombies_left(position: Position) -> int:
    return position.ruleset.numbers.zombies - sum([city.zombies for city in position.cities.values()])


def take_from_pool(position: Position, player: Player, cubes: int, pay: tuple[str, ...] = ()) -> None:
    player.pool -= cubes
    player.stock += cubes
    position.log.append(InfluenceBought(player.seat, cubes, pay))
