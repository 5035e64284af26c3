"""Writes docs/cards.md from the built-in editions (`make cards`)."""

from typing import NamedTuple

from emerald_engine.edition import built_in_editions
from tests.support.environment import ROOT

PAGE = ROOT / "docs" / "cards.md"

_INTRODUCTION = """\
<!-- Made from the built-in editions by `make cards`. Do not edit. -->
# Cards and board

The printed board and cards are not public in full, so **neither built-in edition is an exact copy of the
box**. You can [enter your own box](editions.md#make-one). An id is the name in lower case, with hyphens for
spaces, unless it is shown.

| Looks like | Comes from |
|---|---|
| **bold** | Published first-edition material |
| ~tilde | Fitted to published scores, or taken from a pre-release list |
| plain | This project, [tuned by self-play](balance.md) |

The wording of every card is our own. The column "Published" lists which of the
[fields](editions.md#cards) behind a card's text are published. For an `effect`, that is its main idea. The
details are ours, such as the purge and the block of Third Section, and the [card rulings](rules.md#12-cards).

Three things in `standard-v2` come from less certain public reports of play: that Cthulhu strikes when it is
claimed, that many cards have free actions, and, least certainly, that a permanent effect lets its holder
change sides. Where Cthulhu strikes, which actions are free, and Turncoat's name and timing are our own.
"""
_NUMBERS = {
    "track_points": "Points for each space of War and Revolution, from 0 to the top",
    "cubes": "Cubes for each player",
    "starting_stock": "Of those, in stock at the start",
    "cube_price": "Gold for one cube",
    "hand_size": "Hand size",
    "face_up_effects": "Permanent effects face up at the start",
    "empty_stack_war": "Rise in War when a stack runs out",
    "blocking_discs": "Blocking discs",
    "zombies": "Zombies",
    "mad_tokens": "Mad tokens",
    "sane_tokens": "Sane tokens",
    "vampire_points": "A Loyalist's points for a vampire",
    "sacrifice_points": "A Loyalist's points for a sacrifice",
    "kill_points": "A Loyalist's points for killing a Restorationist's agent",
}


class Table(NamedTuple):
    title: str
    heading: list[str]
    rows: list[list[str]]

    def __str__(self):
        lines = [self.heading, ["---"] * len(self.heading), *self.rows]
        text = "".join(f"| {' | '.join(line)} |\n" for line in lines)
        return f"{self.title}\n\n{text}".lstrip()


def reference():
    other, default = built_in_editions()
    sections = [_INTRODUCTION, f"## {default.id}\n", *map(str, _tables(default))]
    sections.append(f"## {other.id}\n\nOnly what differs is listed. `=` means as in `{default.id}`.\n")
    for table, usual in zip(_tables(other), _tables(default), strict=True):
        sections += _differences(table, usual)
    return "\n".join(sections).replace("~", "\\~")


def _tables(edition):
    return [*_board(edition), *_cards(edition), *_numbers(edition)]


def _differences(table, usual):
    """The table without the rows and columns that are the same in `usual`."""
    usual_rows = {row[0]: row for row in usual.rows}
    rows = []
    for name, *cells in table.rows:
        before = usual_rows.pop(name, [name, *[None] * len(cells)])[1:]
        if cells != before:
            rows.append([name, *map(_difference, cells, before)])
    columns = [column for column in zip(table.heading, *rows, strict=True) if set(column[1:]) - {"="}]
    if columns:
        heading, *rows = zip(*columns, strict=True)
        yield str(Table(table.title.partition("\n")[0], heading, rows))
    if usual_rows:
        yield f"{table.title.splitlines()[0].lstrip('# ')} that it lacks: {', '.join(usual_rows)}.\n"


def _difference(cell, usual):
    if cell == usual:
        return "="
    if usual and cell.endswith(".") and usual.endswith(f". {cell}"):
        return f'= without "{usual.removesuffix(cell).strip()}"'
    return cell


def _board(edition):
    cards, names = {card.id: card for card in edition.cards}, {city.id: city.name for city in edition.cities}
    yield _table(
        "### Cities",
        "City | Points | Bombs for an agent | Royalty | Its bombs | Its points | City card",
        [
            [
                _named(city),
                *_values(city, "points", "agent_bombs"),
                *_values(city.royalty, "name", "bombs", "points"),
                _symbols(cards[city.id]),
            ]
            for city in edition.cities
        ],
    )
    routes = {city: [] for city in names}
    for link in edition.links:
        for start, end in (link.cities, link.cities[::-1]):
            routes[start].append(f"{names[end]} {link.gold}")
    yield _table(
        "### Routes", "From | To, and the gold", [[names[at], ", ".join(routes[at])] for at in names]
    )


def _cards(edition):
    def of_kind(kind):
        return [card for card in edition.cards if card.kind == kind]

    for title, kind in (("### The starting deck", "starting"), ("### Game cards", "game")):
        rows = [
            [_named(card), *_values(card, "copies"), _symbols(card), *_does(card)] for card in of_kind(kind)
        ]
        yield _table(title, "Card | Copies | Symbols | Text | Published", rows)

    agents = {agent.id: agent for agent in edition.agents}
    yield _table(
        "### Named agents\n\nOne of each, among the game cards. Bombs and points are on the counter.",
        "Agent | Bombs | Points | Card symbols | Text | Published",
        [
            [
                _named(card),
                *_values(agents[card.id], "bombs", "points"),
                _symbols(card),
                *_does(card, agents[card.id]),
            ]
            for card in of_kind("agent")
        ],
    )
    main = [agent for agent in edition.agents if agent.main]
    rows = [[str(seat), _named(agent), *_values(agent, "bombs")] for seat, agent in enumerate(main)]
    yield _table("### Main agents", "Seat | Agent | Bombs", rows)
    yield _table(
        "### Permanent effects\n\nOne of each. No source lists this deck, so its make-up is our choice.",
        "Card | Text | Published",
        [[_named(card), *_does(card)] for card in of_kind("permanent")],
    )


def _numbers(edition):
    yield _table(
        "### Numbers",
        "Players | Threshold | Cards in each stack | Double-agent tokens each",
        [
            _values(row, "players", "threshold", "stack_size", "double_agents")
            for row in edition.player_counts
        ],
    )
    rows = [[words, f"`{field}`", *_values(edition.numbers, field)] for field, words in _NUMBERS.items()]
    yield _table("", "Number | Field | Value", rows)


def _table(title, heading, rows):
    return Table(title, heading.split(" | "), rows)


def _marked(part, field, text):
    return f"**{text}**" if field in part.published else f"~{text}" if field in part.fitted else str(text)


def _values(part, *fields):
    values = {field: getattr(part, field) for field in fields}
    return [
        _marked(part, field, " ".join(map(str, value)) if isinstance(value, tuple) else value)
        for field, value in values.items()
    ]


def _named(part):
    name = _marked(part, "name", part.name)
    return name if part.id == part.name.lower().replace(" ", "-") else f"{name} `{part.id}`"


def _symbols(card):
    symbols = [
        _marked(card, one, f"{one} {n}") for one in ("cubes", "gold", "bombs") if (n := getattr(card, one))
    ]
    arrows = [_marked(card, "arrows", f"{arrow.track.title()} {arrow.steps:+}") for arrow in card.arrows]
    return ", ".join(symbols + arrows)


def _does(card, counter=None):
    """The card's text, and which of the fields behind it are published."""
    in_other_columns = ("name", "copies", "cubes", "gold", "bombs", "arrows")
    fields = [field for field in card.published if field not in in_other_columns]
    fields += [field for field in ("safe_from_madness", "kept_by") if counter and field in counter.published]
    return card.text, ", ".join(f"`{field}`" for field in fields)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
