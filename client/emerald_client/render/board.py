"""The cities, what lies in them, and the routes between them."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from emerald_client.render.cards import shorthand
from emerald_client.render.scene import Scene
from emerald_client.render.text import cut, flow, pad, paint, paragraphs, safe, width
from emerald_engine.model.view import CityView
from emerald_engine.model.vocabulary import city_target, effect_target, split_target, stack_target
from emerald_engine.words.language import (
    _,
)

# The number that a menu gives to each place, by target.
Tags = Mapping[str, str]

# When the table is too wide, these columns take their next shorter form, in this order.
# Then `gives` is cut or left out, and only then is a name cut.
_GIVING_WAY = ("royalty", "gives", "agents", "agents", "card")
_SHORTEST_NAME = 8
_NARROWEST_GIVES = 6
_TAG_WIDTH = 3
_ROYALTY_WIDTH = 7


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
        "city": _Cell((_("City"),), _("Cubes")),
        "points": _Cell((_("Pts"),)),
        "card": _Cell((_("Face-up card"), _("Card")), _("Cubes")),
        "gives": _Cell((_("Gives"),)),
        "royalty": _Cell((_("Royalty"),)),
        "agents": _Cell((_("Agents"),)),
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
        _("RUINS") * city.destroyed,
        "" if city.sealed_by is None else scene.coloured(city.sealed_by, _("SEAL")),
        cubes_on(scene, here),
    ]
    controller = "" if city.controller is None else f" {scene.letter(city.controller)}"
    if city.royalty_seat is not None:
        fate = _("hid {letter}") if city.royalty == "hidden" else _("dead {letter}")
        royalty = fate.format(letter=scene.letter(city.royalty_seat))
    else:
        bombs, points = printed.royalty.bombs, printed.royalty.points
        royalty = "-" if city.destroyed else _("{bombs}b {points}p").format(bombs=bombs, points=points)
    card, everyone = city.card.id if city.card else "-", range(len(scene.view.seats))
    card_names = (scene.name(card), scene.surname(card) if card in scene.agents else scene.name(card))
    return {
        "city": _Cell((_tag(tags, here) + scene.name(city.id),), " ".join(filter(None, marks))),
        "points": _Cell(("-" if city.destroyed else f"{printed.points}{controller}",)),
        "card": _Cell(tuple(_tag(tags, stack) + name for name in card_names), cubes_on(scene, stack)),
        "gives": _Cell(
            tuple(shorthand(scene.cards[card], brief) if city.card else "" for brief in (False, True))
        ),
        "royalty": _Cell((f"{pad(royalty, _ROYALTY_WIDTH)} {scene.royal(city.id)}", royalty)),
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
    return " ".join([paint(_("BLOCK"), "red")] * place.blocked + cubes)


def _agents(scene: Scene, city: CityView, named: Collection[int | None]) -> str:
    """The agents of the `named` seats by name, and the others' by number."""
    groups = []
    for seat in range(len(scene.view.seats)):
        if agents := scene.agents_in(city.id, seat):
            names = "+".join(scene.surname(agent.id) + _("(v)") * agent.vampire for agent in agents)
            groups.append(scene.letter(seat, f":{names if seat in named else len(agents)}"))
    if city.zombie_count:
        groups.append(paint(_("Z:{count}").format(count=city.zombie_count), "red"))
    return " ".join(groups)


def effects_on_offer(scene: Scene, tags: Tags) -> list[str]:
    """An item for each face-up permanent effect."""
    targets = [effect_target(card.id) for card in scene.view.effects]
    parts = ((paint(tags.get(t, ""), "bold"), scene.place_name(t), cubes_on(scene, t)) for t in targets)
    items = [" ".join(filter(None, item)) for item in parts]
    return [_("Effects: {cards}").format(cards=items[0]), *items[1:]] if items else []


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
    return paragraphs(
        (
            f"{paint(scene.place_name(target), 'bold')}: {safe(scene.notes.meaning(place.card))}"
            for target, place in scene.places.items()
            if split_target(target)[0] != "city"
        ),
        columns,
    )
