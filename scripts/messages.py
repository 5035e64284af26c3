"""Keeps each language's catalogue in step with the sentences in the code: `make messages [NEW=de]`.

It adds new messages to every `emerald.po`, drops those that are gone, compiles the `.mo` beside it, and lists
what is left to translate.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from emerald_engine.edition import built_in_edition
from emerald_engine.model.vocabulary import BUILT_IN_EDITIONS
from emerald_engine.words.language import DOMAIN, LOCALE_DIR

ROOT = Path(__file__).parent.parent
_KEYWORDS = {**DEFAULT_KEYWORDS, "N_plural": (1, 2)}
_SOURCES = {
    "engine/emerald_*/**/*.py": "python",
    "client/emerald_client/**/*.py": "python",
    "service/emerald_service/**/*.py": "python",
    "service/emerald_service/web/templates/*.html": "jinja2.ext:babel_extract",
    "service/emerald_service/web/static/js/**/*.js": "javascript",
}


def extract() -> Catalog:
    """Every message of the code, and every name that a built-in edition prints."""
    template = Catalog(project="study-in-emerald", fuzzy=False)
    for pattern, method in _SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            place = [(path.relative_to(ROOT).as_posix(), None)]
            for _, text, _, context in extract_from_file(method, path, _KEYWORDS):
                template.add(text, locations=place, context=context)
    for id in BUILT_IN_EDITIONS:
        edition = built_in_edition(id)
        royals = [city.royalty for city in edition.cities]
        for part in (edition, *edition.cities, *royals, *edition.agents, *edition.cards):
            template.add(part.name, context="name")
        template.add(edition.description, context="name")
    return template


def catalogues() -> list[Path]:
    return sorted(LOCALE_DIR.glob(f"*/LC_MESSAGES/{DOMAIN}.po"))


def updated(path: Path, template: Catalog) -> Catalog:
    with path.open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def compiled(catalogue: Catalog) -> bytes:
    write_mo(buffer := BytesIO(), catalogue)
    return buffer.getvalue()


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and (fault := _fault(message, catalogue.num_plurals)):
            yield f"{fault}: {message.id!r}"


def _fault(message: Message, plural_forms: int) -> str | None:
    english, texts = _forms(message.id), _forms(message.string)
    if not all(texts) or len(texts) != (plural_forms if message.pluralizable else 1):
        return "Not translated"
    if message.fuzzy:
        return "Fuzzy"
    try:
        allowed = [_placeholders(form) for form in english]
        fits = all(_placeholders(text) in allowed for text in texts)
    except ValueError:  # a brace without its partner
        fits = False
    return None if fits else "Other placeholders"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def _placeholders(text: str) -> set[tuple[str, str | None]]:
    return {(name, style) for _, name, style, _ in Formatter().parse(text) if name is not None}


def _save(path: Path, catalogue: Catalog) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))


def main(new_languages: list[str]) -> None:
    template = extract()
    for code in new_languages:
        name = code.replace("-", "_")
        if not (path := LOCALE_DIR / name / "LC_MESSAGES" / f"{DOMAIN}.po").exists():
            _save(path, Catalog(name, project=template.project, fuzzy=False))
    for path in catalogues():
        _save(path, catalogue := updated(path, template))
        left = list(faults(catalogue))
        print(*left, f"{path.relative_to(ROOT)}: {len(catalogue)} messages, {len(left)} to do", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
