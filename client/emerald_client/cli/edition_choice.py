"""The edition of an offline game."""

from pathlib import Path

from emerald_client.failures import Failure
from emerald_engine.model.components import Edition
from emerald_engine.model.errors import EditionError
from emerald_engine.model.vocabulary import DEFAULT_EDITION


def chosen_edition(named: str | None) -> Edition:
    """`named` is a built-in id or a file."""
    from emerald_engine.edition import built_in_edition, load_edition

    if not named:
        return built_in_edition(DEFAULT_EDITION)
    try:
        return load_edition(Path(named).expanduser())
    except EditionError as error:
        raise Failure(f"{named} cannot be played:\n{error}", "invalid") from None
