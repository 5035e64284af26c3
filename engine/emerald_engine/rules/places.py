"""The places that take cubes (cities, face-up cards, permanent effects) and the tracks that they feed."""

from emerald_engine.errors import IllegalMove
from emerald_engine.events import CardTurnedUp, MarkerMoved, StackRanOut
from emerald_engine.rules.state import Player, Table
from emerald_engine.vocabulary import Track, quoted


def survey(table: Table) -> None:
    """Bring the table's lists of places up to date."""
    cities, stacks, effects = map(table.book.target_of.__getitem__, ("city", "stack", "effect"))
    table.places = (
        {cities[id]: id for id, city in table.cities.items() if not city.destroyed}
        | {stacks[id]: city.stack[0] for id, city in table.cities.items() if city.stack}
        | {effects[id]: id for id in table.effects}
    )
    survey_blocks(table)


def survey_blocks(table: Table) -> None:
    """Enough when only a blocking disc has moved."""
    table.unblocked = unblocked = dict(table.places)
    for target in table.blocked:
        del unblocked[target]
    by_seat = [unblocked] * len(table.players)
    for id, city in table.cities.items():
        if city.sealed_by is not None:
            for rival in table.clockwise_from(city.sealed_by):
                by_seat[rival.seat] = dict(by_seat[rival.seat])
                by_seat[rival.seat].pop(f"city:{id}", None)
    table.open_places = tuple(by_seat)


def sealed_against(table: Table, player: Player, city: str) -> bool:
    return table.cities[city].sealed_by not in (None, player.seat)


def check_open(table: Table, player: Player, target: str, rule: str) -> None:
    """Refuse a place that this player can neither add cubes to nor claim."""
    if target in table.open_places[player.seat]:
        return
    book = table.book
    if target not in book.targets:
        raise IllegalMove(
            rule, f"There is no place {quoted(target)}. Use city:<city>, stack:<city> or effect:<card>."
        )
    kind, id = book.targets[target]
    if target not in table.places:
        why = {"city": "is destroyed", "stack": "has no cards left", "effect": "is not up for claiming"}[kind]
        raise IllegalMove(rule, f"{book.names[id]} {why}. Choose another place.")
    if target in table.blocked:
        name = book.names[table.places[target]]
        raise IllegalMove("4.8", f"{name} is under a blocking disc. Take it off with a block action first.")
    raise IllegalMove(rule, f"{book.names[id]} is sealed against you. Its face-up card is not.")


def send_to_limbo(table: Table, target: str) -> None:
    for player in table.players:
        player.limbo += player.placed.pop(target, 0)


def turn_up_next(table: Table, city: str) -> None:
    """The face-up card has gone: show the next one, or let the stack run out (rule 4.4)."""
    stack = table.cities[city].stack[1:]
    table.change_city(city, stack=stack)
    if stack:
        table.log.append(CardTurnedUp(f"stack:{city}", stack[0]))
        return
    table.log.append(StackRanOut(city))
    move_marker(table, "war", table.book.numbers.empty_stack_war)
    turn_up_effect(table)


def turn_up_effect(table: Table) -> None:
    if table.effect_supply:
        card, table.effect_supply = table.effect_supply[0], table.effect_supply[1:]
        table.effects += (card,)
        table.log.append(CardTurnedUp(f"effect:{card}", card))


def stepped(space: int, steps: int, top: int) -> int:
    """Where a marker stops."""
    return max(0, min(top, space + steps))


def move_marker(
    table: Table, track: Track, steps: int, seat: int | None = None, card: str | None = None
) -> None:
    before = getattr(table, track)
    space = stepped(before, steps, table.book.top)
    if space != before:
        setattr(table, track, space)
        table.log.append(MarkerMoved(seat, card, track, space - before, space))


def zombies_left(table: Table) -> int:
    return table.book.numbers.zombies - sum([city.zombies for city in table.cities.values()])
