"""What a person asks to see, found by their words: a rule, a card, a city or some of their moves."""

import re

from emerald_client.failures import usage
from emerald_client.parsing.matching import candidates, find, plain, unknown, words_of
from emerald_client.parsing.naming import find_city
from emerald_client.parsing.topics import numbers_for, stems_of
from emerald_client.render import screen
from emerald_client.render.cards import card_page
from emerald_client.render.rulebook import Rule, laid_out, rulebook
from emerald_client.render.scene import Box, Draft, Scene
from emerald_client.render.verbs import COMMAND_FOR
from emerald_engine.words.language import (
    _,
)


def board_lines(scene: Scene, city: str, columns: int) -> list[str]:
    if city and scene.view.cities:
        return card_page(scene, find_city(scene, city), columns)
    return screen.board_page(scene, columns)


def find_command(text: str | None) -> str | None:
    if not text:
        return None
    return COMMAND_FOR.get(text) or find(text, "action", {name: name for name in COMMAND_FOR.values()})


def from_list(moves: list[Draft], number: int) -> Draft:
    if not 1 <= number <= len(moves):
        raise usage(_("The list of moves goes from 1 to {last}.").format(last=len(moves)))
    return moves[number - 1]


def component_names(box: Box) -> list[dict[str, str]]:
    """The names to look a card up by, in the order to try them. Royalty stands for its city."""
    cards = box.names([*box.cards, *box.agents])
    return [cards, {id: box.royal(id) for id in box.cities}, cards]


def rule_lines(topic: str, columns: int) -> list[str]:
    return laid_out(find_rules(topic), columns)


def find_rules(topic: str) -> list[Rule]:
    """By number, else by an everyday word, else by a section's title, else by the words in them."""
    book, topic = list(rulebook()), plain(topic).strip().rstrip(".")
    sections = {rule.section: rule.section for rule in book}
    if not topic:
        return book
    if re.fullmatch(r"[\d.]+", topic):
        if found := _numbered(book, topic):
            return found
        detail = _("There is no rule {number}. 'rules' alone shows them all.").format(number=topic)
        raise usage(detail, "unknown-name")
    if numbers := numbers_for(topic):
        return _numbered(book, *numbers)
    if titles := candidates(topic, sections) or candidates(" ".join(stems_of(topic)), sections):
        return [rule for rule in book if rule.section in titles]
    # Chinese has no spaces, so there a word may start anywhere.
    start = " " if topic.isascii() else ""
    for split in (words_of, stems_of):
        phrase = " ".join(split(topic))
        if phrase and (
            found := [rule for rule in book if start + phrase in " ".join(["", *split(rule.text)])]
        ):
            return found
    # A question, such as "how to win".
    if numbers := tuple(number for word in words_of(topic) for number in numbers_for(word)):
        return _numbered(book, *numbers)
    raise unknown(topic, "rule", sections)


def _numbered(book: list[Rule], *numbers: str) -> list[Rule]:
    return [rule for rule in book if rule.number in numbers or rule.number.partition(".")[0] in numbers]
