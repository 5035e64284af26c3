"""What `emerald bot`, `arena` and `compare` share."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Final

import typer

from emerald_client.bot_runner.errors import UnusableBot
from emerald_client.cli.options import duration
from emerald_client.cli.stopping import stopped_as_by_ctrl_c
from emerald_client.failures import usage
from emerald_client.output import show
from emerald_client.render.text import safe
from emerald_engine.model.errors import InvalidOption

SPEC_HELP: Final = (
    "random, beginner, heuristic, expert, search, FILE.py:Class, module:Class, exec:COMMAND or llm:MODEL. "
    "NAME=SPEC names it."
)

Timeout = Annotated[float, duration("The bot's time for each decision, such as 0.5s or 2m.", 0.01, 86_400)]
StartTimeout = Annotated[float, duration("Extra time for a bot to start.", 0, 86_400)]
JobCount = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="J", help="Games at once. Default: one for each core.")
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Write the results, records and logs here. The same command resumes."),
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]


@contextmanager
def running_bots() -> Iterator[None]:
    """Bad options are usage errors. SIGTERM and a closed terminal stop the command as Ctrl-C does."""
    try:
        with stopped_as_by_ctrl_c():
            yield
    except UnusableBot as error:
        raise usage(str(error), "unusable-bot") from None
    except InvalidOption as error:
        raise usage(str(error), "invalid", field=error.field) from None


def tell(text: str) -> None:
    """News goes to standard error, which leaves standard output to the result."""
    # A terminal that has been closed must not stop the games, or the tidying up after them.
    with suppress(OSError):
        show(map(safe, text.split("\n")), error=True)
