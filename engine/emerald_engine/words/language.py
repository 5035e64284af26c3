"""The reader's language, and gettext's functions, which follow it.

    _("{name} draws a card.").format(name=name)
    ngettext("{count} cube", "{count} cubes", count).format(count=count)

Write whole sentences with named placeholders, because other languages order their words
differently. Call these functions when the sentence is needed, not at import, and keep the
result only under a key that includes `current_language()`.
"""

import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

ENGLISH = "en"
DOMAIN = "emerald"
#: A folder for each language but English, such as zh_Hant, with LC_MESSAGES/emerald.mo and rules.md.
LOCALE_DIR = Path(__file__).with_name("locale")

Message = str | tuple[str, str]

_language = ContextVar("language", default=ENGLISH)


def current_language() -> str:
    return _language.get()


@contextmanager
def language(code: str) -> Iterator[None]:
    """Word everything inside the `with` block in this language, in this thread or task only."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def languages() -> tuple[str, ...]:
    """The code of each language that can be chosen, such as zh-Hant. English is first."""
    folders = (path.parent.parent.name for path in LOCALE_DIR.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))
    return (ENGLISH, *sorted(name.replace("_", "-") for name in folders))


def best_language(wanted: Iterable[str]) -> str:
    """For the first of these tags or locales that we have in any variety: zh_CN.UTF-8 gets zh-Hant."""
    for tag in wanted:
        parts = re.split("[-_.@]", tag.strip().lower())
        if varieties := [code for code in languages() if code.partition("-")[0] == parts[0]]:
            return max(varieties, key=lambda code: set(code.lower().split("-")) <= set(parts))
    return ENGLISH


def own_name(code: str) -> str:
    """What a language's readers call it."""
    with language(code):
        return pgettext("the name of the catalogue's own language", "English")


def rules_text() -> str:
    """The rules in Markdown: in the reader's language if they have been translated, and else in English."""
    translated = LOCALE_DIR / _folder(_language.get()) / "rules.md"
    path = translated if translated.exists() else Path(__file__).parent.with_name("rules.md")
    return path.read_text(encoding="utf-8")


def _folder(code: str) -> str:
    return code.replace("-", "_")


@lru_cache(maxsize=32)
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE_DIR, [_folder(code)], fallback=True)


def messages() -> dict[str, list[str]]:
    """The language's whole catalogue: each message's translation in each plural form."""
    forms: dict[str, list[str]] = {}
    # gettext has no public way to list a catalogue. A plural's keys are (message, 0), (message, 1)...
    for key, text in getattr(_catalogue(_language.get()), "_catalog", {}).items():
        forms.setdefault(key[0] if isinstance(key, tuple) else key, []).append(text)
    return forms


def _(message: str) -> str:
    code = _language.get()
    return message if code == ENGLISH else _catalogue(code).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    code = _language.get()
    if code == ENGLISH:
        return singular if count == 1 else plural
    return _catalogue(code).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Like `_`, for a short message whose translation depends on where it stands."""
    code = _language.get()
    return message if code == ENGLISH else _catalogue(code).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message in a table for the catalogue. Pass it to `_` when it is needed."""
    return message


def N_plural(singular: str, plural: str) -> Message:
    """Mark a message in a table whose form depends on its `{count}`. Pass it to `say` when it is needed."""
    return singular, plural


def say(message: Message, /, **facts: Any) -> str:
    """A marked message, translated and filled in."""
    text = _(message) if isinstance(message, str) else ngettext(*message, facts["count"])
    return text.format_map(facts)


def commas(items: Iterable[str]) -> str:
    """A plain list: "a, b, c"."""
    return pgettext("between the items of a list", ", ").join(items)


def all_of(items: Iterable[str]) -> str:
    """A list in a sentence: "a, b and c"."""
    return _listed(list(items), N_("{items} and {last}"))


def one_of(items: Iterable[str]) -> str:
    """Alternatives in a sentence: "a, b or c"."""
    return _listed(list(items), N_("{items} or {last}"))


def sentences(parts: Iterable[str]) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    # A translation cannot be empty, as the gap itself is in Chinese.
    gap = pgettext("two sentences", "{one} {next}").format(one="", next="")
    return gap.join(filter(None, parts))


def _listed(items: list[str], pattern: str) -> str:
    return say(pattern, items=commas(items[:-1]), last=items[-1]) if len(items) > 1 else "".join(items)
