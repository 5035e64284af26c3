"""The cities, what lies in them, and the routes between them."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from emerald_client.render.cards import card_page, meaning, shorthand
from emerald_client.render.scene import Scene
from emerald_client.render.text import cut, flow, pad, paint, paragraphs, safe, width
from emerald_engine.model.view import CityView
from emerald_engine.model.vocabulary import city_target, count, effect_target, split_target, stack_target

# The number that a menu gives to each place, by target.
Tags = Mapping[str, str]

# When the table is too wide, these columns take their next shorter form, in this order.
# Then `gives` is cut or left out, and only then is a name cut.
_GIVING_WAY = ("royalty", "gives", "agents", "agents", "card")
_SHORTEST_NAME = 8
_NARROWEST_GIVES = 6
_TAG_WIDTH = 3


class _Cell(NamedTuple):
    """`forms` go from the fullest to the shortest. `right` is set flush right, and is never cut."""

    forms: tuple[str, ...]
    right: str = ""

    @property
    def margin(self) -> int:
        return width(self.right) + bool(self.right)

    def needs(self, form: int) -> int:
        return width(self.forms[min(form, len(self.forms) - 1)]) + self.margin

    def fitted(self, cells: int) -> str:
        room = cells - self.margin
        text = next((text for text in self.forms if width(text) <= room), self.forms[-1])
        return pad(text, room) + (f" {self.right}" if self.right else "")


def cities_table(scene: Scene, columns: int, tags: Tags) -> list[str]:
    """A row for each city, however narrow the terminal."""
    heading = {
        "city": _Cell(("City",), "Cubes"),
        "points": _Cell(("Pts",)),
        "card": _Cell(("Face-up card", "Card"), "Cubes"),
        "gives": _Cell(("Gives",)),
        "royalty": _Cell(("Royalty",)),
        "agents": _Cell(("Agents",)),
    }
    rows = [heading, *(_row(scene, city, tags) for city in scene.view.cities)]
    widths = _widths({name: [row[name] for row in rows] for name in heading}, columns, bool(tags))
    gap = " " * (2 if sum(widths.values()) + 2 * (len(widths) - 1) <= columns else 1)
    first, *lines = (
        cut(gap.join(row[name].fitted(cells) for name, cells in widths.items()).rstrip(), columns)
        for row in rows
    )
    return [paint(first, "bold"), *lines]


def _widths(table: dict[str, list[_Cell]], columns: int, tagged: bool) -> dict[str, int]:
    """The width of each column that is shown."""
    forms = dict.fromkeys(table, 0)

    def needed(name: str, form: int) -> int:
        return max(cell.needs(form) for cell in table[name])

    def spare() -> int:
        return columns + 1 - sum(cells + 1 for cells in widths.values() if cells)

    widths = {name: needed(name, 0) for name in table}
    for name in _GIVING_WAY:
        if spare() < 0:
            forms[name] += 1
            widths[name] = needed(name, forms[name])
        if spare() < 0 and tagged:
            widths["royalty"] = 0  # It plays no part in choosing a place.
    if spare() < 0:
        widths["gives"] = left if (left := widths["gives"] + spare()) >= _NARROWEST_GIVES else 0
    for name in ("card", "city"):
        least = max(cell.margin for cell in table[name]) + _SHORTEST_NAME + _TAG_WIDTH * tagged
        widths[name] = min(widths[name], max(least, widths[name] + spare()))
    # What the last step left over lets some cells keep a fuller form.
    for name in ("card", "agents", "gives"):
        if widths[name]:
            fuller = (cell.needs(form) for cell in table[name] for form in range(forms[name]))
            widths[name] = max(
                [widths[name], *(cells for cells in fuller if cells <= widths[name] + spare())]
            )
    return {name: cells for name, cells in widths.items() if cells}


def _row(scene: Scene, city: CityView, tags: Tags) -> dict[str, _Cell]:
    printed, here, stack = scene.cities[city.id], city_target(city.id), stack_target(city.id)
    marks = [
        "RUINS" * city.destroyed,
        "" if city.sealed_by is None else scene.coloured(city.sealed_by, "SEAL"),
        cubes_on(scene, here),
    ]
    controller = "" if city.controller is None else f" {scene.letter(city.controller)}"
    if city.royalty_seat is not None:
        royalty = f"{'hid' if city.royalty == 'hidden' else 'dead'} {scene.letter(city.royalty_seat)}"
    else:
        royalty = "-" if city.destroyed else f"{printed.royalty.bombs}b {printed.royalty.points}p"
    card, everyone = city.card.id if city.card else "-", range(len(scene.view.seats))
    card_names = (scene.name(card), scene.surname(card) if card in scene.agents else scene.name(card))
    return {
        "city": _Cell((_tag(tags, here) + scene.name(city.id),), " ".join(filter(None, marks))),
        "points": _Cell(("-" if city.destroyed else f"{printed.points}{controller}",)),
        "card": _Cell(tuple(_tag(tags, stack) + name for name in card_names), cubes_on(scene, stack)),
        "gives": _Cell(
            tuple(shorthand(scene.cards[card], brief) if city.card else "" for brief in (False, True))
        ),
        "royalty": _Cell((f"{pad(royalty, len('Royalty'))} {safe(printed.royalty.name)}", royalty)),
        "agents": _Cell(tuple(_agents(scene, city, named) for named in (everyone, [scene.seat], []))),
    }


def _tag(tags: Tags, target: str) -> str:
    return paint(f"{tags.get(target, '')} ".rjust(_TAG_WIDTH), "bold") if tags else ""


def cubes_on(scene: Scene, target: str) -> str:
    """Such as "A2 C1", after BLOCK if there is a disc."""
    if target not in scene.places:
        return ""
    place = scene.places[target]
    cubes = [scene.letter(seat, cubes) for seat, cubes in enumerate(place.cubes) if cubes]
    return " ".join([paint("BLOCK", "red")] * place.blocked + cubes)


def _agents(scene: Scene, city: CityView, named: Collection[int | None]) -> str:
    """The agents of the `named` seats by name, and the others' by number."""
    groups = []
    for seat in range(len(scene.view.seats)):
        if agents := scene.agents_in(city.id, seat):
            names = "+".join(scene.surname(agent.id) + "(v)" * agent.vampire for agent in agents)
            groups.append(scene.letter(seat, f":{names if seat in named else len(agents)}"))
    if city.zombie_count:
        groups.append(paint(f"Z:{city.zombie_count}", "red"))
    return " ".join(groups)


def effects_on_offer(scene: Scene, tags: Tags) -> list[str]:
    """An item for each face-up permanent effect."""
    targets = [effect_target(card.id) for card in scene.view.effects]
    parts = ((paint(tags.get(t, ""), "bold"), scene.place_name(t), cubes_on(scene, t)) for t in targets)
    items = [" ".join(filter(None, item)) for item in parts]
    return [f"Effects: {items[0]}", *items[1:]] if items else []


def influence(scene: Scene, target: str) -> str:
    """Who has how much towards claiming a place, in a sentence."""
    place, shares = scene.places[target], []
    for seat, cubes in enumerate(place.cubes):
        agents = len(scene.agents_in(place.city, seat))
        if cubes or agents:
            parts = [count(n, noun) for n, noun in ((cubes, "cube"), (agents, "agent")) if n]
            shares.append(f"{'you' if seat == scene.seat else scene.player(seat)} {' + '.join(parts)}")
    return f"Influence: {', '.join(shares)}." if shares else "Nobody has influence there."


def routes(scene: Scene, columns: int) -> list[str]:
    """Each city's neighbours, with the gold for the step."""
    lines = []
    margin = max(width(scene.name(city)) for city in scene.cities) + 2
    for city in scene.cities:
        steps = [
            f"{scene.name(other)} {link.gold}"
            for link in scene.edition.links
            if city in link.cities
            for other in link.cities
            if other != city
        ]
        name = scene.name(city)
        first = name + " " * (margin - width(name)) + "".join(steps[:1])
        lines += flow([first, *steps[1:]], columns, ", ", " " * margin)
    return lines


def cards_on_offer(scene: Scene, columns: int) -> list[str]:
    offered = (target for target in scene.places if split_target(target)[0] != "city")
    return paragraphs(
        (
            f"{paint(scene.place_name(target), 'bold')}: {meaning(scene, scene.places[target].card)}"
            for target in offered
        ),
        columns,
    )


def city_page(scene: Scene, id: str, columns: int) -> list[str]:
    """One city in full, with the cheapest fare to each of the others."""
    city, texts = next(city for city in scene.view.cities if city.id == id), []
    if city.destroyed:
        texts.append("It has been destroyed. Agents may still pass through it and stand in it.")
    else:
        holder = "Nobody" if city.controller is None else scene.player(city.controller)
        texts.append(f"{holder} controls it. {influence(scene, city_target(id))}")
    if city.sealed_by is not None:
        texts.append(f"{scene.player(city.sealed_by)} has sealed it against all rivals.")
    if city.royalty_seat is not None:
        texts.append(f"Its royalty was {city.royalty} by {scene.player(city.royalty_seat)}.")
    if city.card:
        card = f"{paint(scene.name(city.card.id), 'bold')} is face up, on a stack of {city.stack_size}."
        texts.append(f"{card} {meaning(scene, city.card.id)} {influence(scene, stack_target(id))}")
    for agent in scene.view.agents:
        if agent.city == id:
            kind = "main agent" if agent.main else "agent"
            notes = count(scene.agents[agent.id].bombs, "bomb") + ", a vampire" * agent.vampire
            texts.append(f"{scene.name(agent.id)} is here: {scene.player(agent.seat)}'s {kind}, {notes}.")
    if city.zombie_count:
        texts.append(f"It holds {count(city.zombie_count, 'zombie')}.")
    fares = sorted(scene.edition.fares()[id].items(), key=lambda fare: fare[1])
    texts.append("Gold to reach: " + ", ".join(f"{scene.name(to)} {gold}" for to, gold in fares) + ".")
    return card_page(scene, id, columns) + paragraphs(texts, columns)
