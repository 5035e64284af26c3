"""Finds the line on which each value of a TOML text stands, which `tomllib` does not tell."""

import re
from collections import Counter, deque
from typing import Final

from emerald_engine.edition.faults import Place

_TOKEN: Final = r"""(?xs)
      \#[^\n]*                                      # a comment
    | \"{3}(?:\\.|[^\\])*?\"{3,5} | '{3}.*?'{3,5}   # text on several lines
    | "(?:\\.|[^"\\])*" | '[^']*'                   # text
    | [\[\]{},=.\n]                                 # punctuation
    | [^\s\[\]{},=.\#"']+                           # a key, or part of any other value
"""


class Lines:
    """The text must be valid TOML: this only follows its brackets."""

    def __init__(self, text: str) -> None:
        self._found: dict[Place, int] = {}
        self._entries: Counter[Place] = Counter()  # how many tables each [[list]] has so far
        self._tokens: deque[tuple[str, int]] = deque()
        line = 1
        for token in re.findall(_TOKEN, text + "\n"):
            if not token.startswith("#"):
                self._tokens.append((token, line))
            line += token.count("\n")
        table: Place = ()
        while self._tokens:
            if self._take("["):
                table = self._header()
            elif not self._take("\n"):
                self._pair(table)

    def of(self, place: Place) -> int | None:
        """The line of this value or, if it is missing, of the table that lacks it."""
        return self._found.get(place) or (self.of(place[:-1]) if place else None)

    def _take(self, *tokens: str) -> bool:
        if found := self._tokens[0][0] in tokens:
            self._tokens.popleft()
        return found

    def _key(self, place: Place) -> Place:
        while True:
            word, line = self._tokens.popleft()
            place = (*place, word.strip("\"'"))
            self._found.setdefault(place, line)
            if not self._take("."):
                return place
            if place in self._entries:
                place = (*place, self._entries[place] - 1)

    def _header(self) -> Place:
        line, is_entry = self._tokens[0][1], self._take("[")
        place = self._key(())
        if is_entry:
            self._entries[place] += 1
            place = (*place, self._entries[place] - 1)
        self._found[place] = line
        while self._take("]"):
            pass
        return place

    def _pair(self, table: Place) -> None:
        place = self._key(table)
        self._take("=")
        self._value(place)

    def _value(self, place: Place) -> None:
        self._found.setdefault(place, self._tokens[0][1])
        if self._take("{"):
            while not self._take("}"):
                if not self._take(",", "\n"):
                    self._pair(place)
        elif self._take("["):
            at = 0
            while not self._take("]"):
                if not self._take(",", "\n"):
                    self._value((*place, at))
                    at += 1
        else:
            while self._tokens[0][0] not in ("\n", ",", "]", "}"):
                self._tokens.popleft()
