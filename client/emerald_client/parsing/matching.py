"""Finding what a person means by a name: any case, accents or punctuation, a surname, a unique prefix."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from emerald_client.failures import Failure, usage
from emerald_client.render.text import safe
from emerald_engine.words.language import (
    ENGLISH,
    N_,
    _,
    current_language,
    languages,
    one_of,
    sentences,
)
from emerald_engine.words.names import spellings

Key = TypeVar("Key")
_SPELLINGS = {"saint": "st", "sankt": "st"}
# So that "place 2 on paris" and "move holmes to rome" read as they are meant.
_FILLERS = frozenset(("on", "in", "at", "to", "from", "against", "and"))
_LONGEST_NAME = 8
# By the kind of thing that was looked for. Kinds that are no part of a game stay in English.
_UNKNOWN = {
    "action": N_("No action is called '{text}'."),
    "agent": N_("No agent is called '{text}'."),
    "agent or city": N_("No agent or city is called '{text}'."),
    "bot": N_("No bot is called '{text}'."),
    "card": N_("No card is called '{text}'."),
    "card or rule": N_("No card or rule is called '{text}'."),
    "choice here": N_("No choice here is called '{text}'."),
    "city": N_("No city is called '{text}'."),
    "city or face-up card": N_("No city or face-up card is called '{text}'."),
    "city or royalty": N_("No city or royalty is called '{text}'."),
    "city, royalty or agent": N_("No city, royalty or agent is called '{text}'."),
    "command": N_("No command is called '{text}'."),
    "game of yours": N_("No game of yours is called '{text}'."),
    "mode": N_("No mode is called '{text}'."),
    "player": N_("No player is called '{text}'."),
    "rule": N_("No rule is called '{text}'."),
    "saved seat": N_("No saved seat is called '{text}'."),
}


def plain(text: str) -> str:
    """With the full-width digits, letters and commas that a Chinese keyboard types made ordinary."""
    return unicodedata.normalize("NFKC", text).replace("\N{IDEOGRAPHIC COMMA}", ",")


def words_of(text: str) -> list[str]:
    """The words of a name, without case, accents, punctuation or prepositions."""
    text = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(char for char in text if not unicodedata.combining(char) and char not in "'\u2019")
    words = [_SPELLINGS.get(word, word) for word in re.findall(r"[^\W_]+", bare)]
    return [word for word in words if word not in _FILLERS] or words


def _closeness(typed: list[str], name: list[str]) -> int:
    """4 for the whole name, 3 for whole words of it, 2 for its start, 1 for a later word's start, else 0."""
    joined = "".join(typed)
    if joined == "".join(name):
        return 4
    if len(set(typed)) == len(typed) and all(word in name for word in typed):
        return 3
    if "".join(name).startswith(joined):
        return 2
    if unicodedata.east_asian_width(joined[0]) == "W":  # In Chinese, a word may start at any character.
        return int(joined in "".join(name))
    return int(any("".join(name[at:]).startswith(joined) for at in range(1, len(name))))


def candidates(text: str, names: Mapping[Key, str]) -> list[Key]:
    """The keys that `text` fits best, by name or, where a key is an id, by that. May be none or several."""
    if exact := [key for key, name in names.items() if text in (key, name)]:
        return exact
    typed = words_of(text)
    if not typed:
        return []
    fits = {
        key: max(_closeness(typed, words_of(name)), _closeness(typed, _id_words(key)))
        for key, name in names.items()
    }
    if not any(fits.values()) and not (text.isascii() and current_language() == ENGLISH):
        fits = {key: _closeness_in_translation(typed, name) for key, name in names.items()}
    best = max(fits.values(), default=0)
    return [key for key, fit in fits.items() if fit == best > 0]


def _closeness_in_translation(typed: list[str], name: str) -> int:
    """How well the words fit this name as any language spells it, so that 巴黎 finds Paris."""
    known = [one for one in spellings() if one.get(current_language(), one[ENGLISH]) in name]
    known.sort(key=lambda one: -len(one[ENGLISH]))
    best = 0
    for code in languages():
        respelt = name
        for one in known:
            respelt = respelt.replace(one.get(current_language(), one[ENGLISH]), one.get(code, one[ENGLISH]))
        best = max(best, _closeness(typed, words_of(respelt)))
    return best


def _id_words(key: object) -> list[str]:
    # A target such as stack:madrid is matched whole or by its card's name, never as "madrid".
    return words_of(key) if isinstance(key, str) and ":" not in key else []


def find(text: str, what: str, *tiers: Mapping[Key, str]) -> Key:
    """The one key that `text` names, or a usage failure with the near matches.

    The first tier with any fit decides: the cards in a hand, say, before all the cards in the box.
    """
    for names in tiers:
        if found := candidates(text, names):
            return only(text, found, names)
    raise unknown(text, what, tiers[-1])


def only(text: str, found: Sequence[Key], names: Mapping[Key, str]) -> Key:
    if len(found) == 1:
        return found[0]
    matches = [names[key] for key in found]
    shown = [*matches[:8], _("more")] if len(matches) > 9 else matches
    detail = _("'{text}' could be {names}. Say which.").format(text=text[:80], names=one_of(shown))
    raise usage(safe(detail), "ambiguous-name", matches=matches)


def split_names(words: Sequence[str], *vocabularies: Mapping[Any, str]) -> list[str]:
    """Unquoted words regrouped into names, such as "the hague". A comma always ends a name."""
    names = []
    for phrase in plain(" ".join(words)).split(","):
        rest = phrase.split()
        while rest:
            runs = (" ".join(rest[:size]) for size in range(min(len(rest), _LONGEST_NAME), 1, -1))
            name = next((run for run in runs if any(candidates(run, v) for v in vocabularies)), rest[0])
            names.append(name)
            del rest[: name.count(" ") + 1]
    return names


def unknown(text: str, what: str, names: Mapping[Key, str]) -> Failure:
    """The failure for a name that fits nothing: it offers the nearest names, or all if they are few."""
    from difflib import SequenceMatcher

    typed = "".join(words_of(text))[:80]

    def likeness(name: str) -> float:
        words = words_of(name)
        return max(SequenceMatcher(None, typed, part).ratio() for part in ["".join(words), *words])

    scores = {name: likeness(name) for name in names.values()}
    floor = max(0.6, max(scores.values(), default=0) - 0.1)
    matches = sorted((name for name in scores if scores[name] >= floor), key=lambda name: -scores[name])[:3]
    advice = ""
    if matches:
        advice = _("Did you mean {names}?").format(names=one_of(matches))
    elif 0 < len(scores) <= 14:
        advice = _("Choose from {names}.").format(names=one_of(scores))
    refusal = _(_UNKNOWN.get(what, "No {what} is called '{text}'.")).format(what=what, text=text[:80])
    return usage(safe(sentences([refusal, advice])), "unknown-name", matches=matches)
