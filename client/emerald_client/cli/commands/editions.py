"""The commands for edition files, which hold a game's board, cards and numbers."""

from pathlib import Path
from typing import Annotated

import typer

from emerald_client.cli.options import Json
from emerald_client.failures import Failure
from emerald_client.output import report
from emerald_client.parsing.matching import find
from emerald_client.render.text import safe
from emerald_engine.model.vocabulary import DEFAULT_EDITION


def export(
    id: Annotated[str, typer.Argument(metavar="[ID]", help="standard-v2 or standard.")] = DEFAULT_EDITION,
    as_json: Json = False,
) -> None:
    """Print a built-in edition as TOML, for you to edit."""
    from emerald_engine.edition import BUILT_IN_FILES, built_in_edition

    id = find(id, "built-in edition", {one: one for one in BUILT_IN_FILES})
    report(as_json, built_in_edition(id), BUILT_IN_FILES[id].read_text(encoding="utf-8").splitlines())


def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An edition in TOML.", show_default=False)],
    as_json: Json = False,
) -> None:
    """List every fault in an edition file, with its line."""
    from emerald_engine.edition import BUILT_IN_FILES, built_in_edition, load_edition
    from emerald_engine.model.errors import EditionError
    from emerald_engine.model.vocabulary import count

    try:
        edition = load_edition(file.expanduser())
    except EditionError as error:
        detail = f"{file} has {count(len(error.faults), 'fault')}."
        lines = [f"  {safe(fault)}" for fault in error.faults]
        raise Failure(detail, "invalid", lines=lines, faults=error.faults) from None

    game_cards = sum(card.copies for card in edition.cards if card.kind in ("agent", "game"))
    lines = [
        f"{safe(file)} is ready to play.",
        f"Edition {edition.id}: {len(edition.cities)} cities and {game_cards} game cards.",
    ]
    if edition.id in BUILT_IN_FILES and edition != built_in_edition(edition.id):
        lines.append("Its id is that of a built-in edition. Give it its own before a server offers it.")
    report(as_json, {"id": edition.id, "name": edition.name, "faults": []}, lines)
