"""The engine's rules text, taken apart into numbered rules and laid out for a terminal."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from emerald_client.render.text import hanging, paint, table, width, wrap
from emerald_engine.words.language import rules_text

_LINK = re.compile(r"\[([^]]*)]\([^)]*\)")


class Rule(NamedTuple):
    """A numbered item, such as 4.2. A section's other paragraphs, and its tables, go by its own number."""

    number: str
    section: str
    text: str


def rulebook() -> tuple[Rule, ...]:
    markdown = rules_text()
    rules = []
    for part in re.split(r"^## ", _LINK.sub(r"\1", markdown).replace("`", "").replace("**", ""), flags=re.M):
        section, _, body = part.partition("\n")
        number = section.partition(".")[0] if section[:1].isdigit() else ""
        for block in filter(None, map(str.strip, re.split(r"\n\n|\n(?=\d+\. |- )", body))):
            item = re.match(r"(\d+)\. ", block)
            text = block if block.startswith("|") else " ".join(block[item.end() if item else 0 :].split())
            rules.append(Rule(f"{number}.{item[1]}" if item else number, section.lstrip("# "), text))
    return tuple(rules)


def laid_out(rules: Iterable[Rule], columns: int) -> list[str]:
    lines: list[str] = []
    for section, its_rules in groupby(rules, lambda rule: rule.section):
        lines += ["", paint(section, "bold")]
        for rule in its_rules:
            if rule.text.startswith("|"):
                lines += _table(rule.text, columns)
            elif "." in rule.number:
                lines += hanging(f"{rule.number:<5}", rule.text, columns)
            else:
                lines += wrap(rule.text, columns, "  " * rule.text.startswith("- "))
    return lines[1:]


def _table(markdown: str, columns: int) -> list[str]:
    """The table with its first column wrapped, since a rule must not be cut short."""
    heading, _, *body = (
        [cell.strip() for cell in row.strip()[1:-1].split("|")] for row in markdown.splitlines()
    )
    room = columns - sum(max(map(width, column)) + 2 for column in list(zip(heading, *body, strict=True))[1:])
    rows = [
        [line, *(cells if at == 0 else [""] * len(cells))]
        for first, *cells in body
        for at, line in enumerate(wrap(first, max(room, 16), "  "))
    ]
    return table([heading, *rows], columns)
