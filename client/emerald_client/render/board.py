"""The cities, what lies in them, and the routes between them."""

from collections.abc import Mapping

from emerald_client.render.cards import card_page, meaning, shorthand
from emerald_client.render.scene import Scene
from emerald_client.render.text import aligned, column_widths, cut, flow, paint, paragraphs, safe, width
from emerald_engine.view import CityView
from emerald_engine.vocabulary import count

# The number that a menu gives to each place, by target.
Tags = Mapping[str, str]

_HEADING = ("City", "Pts", "Cubes", "Face-up card", "Gives", "Cubes", "Royalty", "Agents")
_CITY, _CARD, _GIVES, _AGENTS = 0, 3, 4, 7
# The columns that give way when the table is too wide, in order, each down to a width.
_GIVING_WAY = ((_CARD, 17), (_CITY, 11), (_AGENTS, 20), (_CARD, 12), (_CITY, 8), (_AGENTS, 6), (_CARD, 6))


def cities_table(scene: Scene, columns: int, tags: Tags) -> list[str]:
    """A row for each city. A wide terminal also gets what each card gives, and the royalty's names."""
    for royal_names, gives, gap in (
        (True, True, 2),
        (False, True, 2),
        (False, True, 1),
        (False, False, 2),
        (False, False, 1),
    ):
        rows = [list(_HEADING), *(_row(scene, city, royal_names) for city in scene.view.cities)]
        widths = column_widths(rows)
        shown = [at for at in range(len(_HEADING)) if gives or at != _GIVES]
        excess = sum(widths[at] + gap for at in shown) - gap - columns
        if excess <= 0:
            break
    for at, least in _GIVING_WAY:
        given = max(0, min(excess, widths[at] - least))
        widths[at], excess = widths[at] - given, excess - given
    for row, city in zip(rows[1:], scene.view.cities, strict=True):
        if width(row[_AGENTS]) > widths[_AGENTS]:
            row[_AGENTS] = _agents(scene, city, by_name=False)
        # Tags come last and eat into the names, so that no column shifts when a menu opens.
        row[_CITY] = _tag(tags, f"city:{city.id}") + row[_CITY]
        row[_CARD] = _tag(tags, f"stack:{city.id}") + row[_CARD]
    lines = aligned([[row[at] for at in shown] for row in rows], [widths[at] for at in shown], gap)
    return [cut(line, columns) for line in lines]


def _row(scene: Scene, city: CityView, royal_names: bool) -> list[str]:
    printed, card = scene.cities[city.id], city.card
    controller = "" if city.controller is None else f" {scene.letter(city.controller)}"
    marks = ["RUINS"] * city.destroyed
    if city.sealed_by is not None:
        marks.append(scene.coloured(city.sealed_by, "SEAL"))
    if city.royalty_seat is not None:
        royalty = f"{'hid' if city.royalty == 'hidden' else 'dead'} {scene.letter(city.royalty_seat)}"
    else:
        royalty = "-" if city.destroyed else f"{printed.royalty.bombs}b {printed.royalty.points}p"
    return [
        scene.name(city.id),
        "-" if city.destroyed else f"{printed.points}{controller}",
        " ".join([*marks, cubes_on(scene, f"city:{city.id}")]).strip(),
        scene.name(card.id) if card else "-",
        shorthand(scene.cards[card.id]) if card else "",
        cubes_on(scene, f"stack:{city.id}"),
        f"{royalty} {safe(printed.royalty.name)}" if royal_names else royalty,
        _agents(scene, city, by_name=True),
    ]


def _tag(tags: Tags, target: str) -> str:
    return f"{paint(tags[target].rjust(2), 'bold')} " if target in tags else "   " * bool(tags)


def cubes_on(scene: Scene, target: str) -> str:
    """Such as "A2 C1", after BLOCK if there is a disc."""
    if target not in scene.places:
        return ""
    place = scene.places[target]
    cubes = [scene.letter(seat, cubes) for seat, cubes in enumerate(place.cubes) if cubes]
    return " ".join([paint("BLOCK", "red")] * place.blocked + cubes)


def _agents(scene: Scene, city: CityView, by_name: bool) -> str:
    groups = []
    for seat in range(len(scene.view.seats)):
        if agents := scene.agents_in(city.id, seat):
            names = "+".join(scene.surname(agent.id) + "(v)" * agent.vampire for agent in agents)
            groups.append(scene.letter(seat, f":{names if by_name else len(agents)}"))
    if city.zombie_count:
        groups.append(
            paint(count(city.zombie_count, "zombie") if by_name else f"Z:{city.zombie_count}", "red")
        )
    return " ".join(groups)


def effects_on_offer(scene: Scene, tags: Tags) -> list[str]:
    """An item for each face-up permanent effect."""
    targets = [f"effect:{card.id}" for card in scene.view.effects]
    items = [f"{_tag(tags, t).lstrip()}{scene.place_name(t)} {cubes_on(scene, t)}".strip() for t in targets]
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
    offered = (target for target in scene.places if not target.startswith("city:"))
    return paragraphs(
        (
            f"{paint(scene.place_name(target), 'bold')}: {meaning(scene, scene.places[target].card)}"
            for target in offered
        ),
        columns,
    )


def city_page(scene: Scene, id: str, columns: int) -> list[str]:
    """One city in full, with the cheapest fare to each of the others."""
    from emerald_engine.rules.book import book_of

    city, texts = next(city for city in scene.view.cities if city.id == id), []
    if city.destroyed:
        texts.append("It has been destroyed. Agents may still pass through it and stand in it.")
    else:
        holder = "Nobody" if city.controller is None else scene.player(city.controller)
        texts.append(f"{holder} controls it. {influence(scene, f'city:{id}')}")
    if city.sealed_by is not None:
        texts.append(f"{scene.player(city.sealed_by)} has sealed it against all rivals.")
    if city.royalty_seat is not None:
        texts.append(f"Its royalty was {city.royalty} by {scene.player(city.royalty_seat)}.")
    if city.card:
        card = f"{paint(scene.name(city.card.id), 'bold')} is face up, on a stack of {city.stack_size}."
        texts.append(f"{card} {meaning(scene, city.card.id)} {influence(scene, f'stack:{id}')}")
    for agent in scene.view.agents:
        if agent.city == id:
            kind = "main agent" if agent.main else "agent"
            notes = count(scene.agents[agent.id].bombs, "bomb") + ", a vampire" * agent.vampire
            texts.append(f"{scene.name(agent.id)} is here: {scene.player(agent.seat)}'s {kind}, {notes}.")
    if city.zombie_count:
        texts.append(f"It holds {count(city.zombie_count, 'zombie')}.")
    fares = sorted(book_of(scene.edition).fares[id].items(), key=lambda fare: fare[1])
    texts.append("Gold to reach: " + ", ".join(f"{scene.name(to)} {gold}" for to, gold in fares) + ".")
    return card_page(scene, id, columns) + paragraphs(texts, columns)
