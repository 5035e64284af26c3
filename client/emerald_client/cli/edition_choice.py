"""Which edition a command plays when none is named."""

from pathlib import Path

from emerald_client.cli.asking import warn
from emerald_client.failures import Failure
from emerald_engine.model.components import Edition
from emerald_engine.model.errors import EditionError

FIRST, USUAL = "standard", "standard-v2"


def default_edition(seed: str | None, setup: str | None, as_json: bool) -> str:
    """A fixed deal stays on the first edition, so that scripts get the games that they always got."""
    if seed is None and not setup:
        return USUAL
    warn(
        f"With --seed or --setup the edition is '{FIRST}'. For the newer one, add --edition {USUAL}.", as_json
    )
    return FIRST


def chosen_edition(named: str | None, seed: str | None, setup: str | None, as_json: bool = False) -> Edition:
    """The edition of an offline game. `named` is a built-in id or a file."""
    from emerald_engine.edition import built_in_edition, load_edition

    if not named:
        return built_in_edition(default_edition(seed, setup, as_json))
    try:
        return load_edition(Path(named).expanduser())
    except EditionError as error:
        raise Failure(f"{named} cannot be played:\n{error}", "invalid") from None
