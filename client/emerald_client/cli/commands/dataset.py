"""`emerald dataset`: the only command that needs pyarrow."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from emerald_client.cli.options import Json
from emerald_client.failures import Failure, usage
from emerald_client.output import report
from emerald_client.render.text import safe
from emerald_client.storage.records import Found, naming, read_records


def dataset(
    records: Annotated[
        str, typer.Argument(metavar="RECORDS", help="A record, an export, a folder, or - for standard input.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.parquet", help="The file to write.")
    ],
    as_json: Json = False,
) -> None:
    """Turn recorded games into training data.

    Each pick becomes a row, with the observation, mask and action of the environments in emerald_engine.env.
    """
    try:
        from emerald_engine.env.dataset import Row, rows, write
    except ModuleNotFoundError:
        advice = "In a clone of the project, run: pip install '.[rl]'"
        raise Failure(f"This command needs the extra `rl`. {advice}", "missing-extra") from None
    if output.exists() and (output.suffix.lower() != ".parquet" or not output.is_file()):
        raise usage(f"{output} is there already, and is not a .parquet file. Give -o another name.")
    games = 0

    def all_rows(found: Iterable[Found]) -> Iterator[Row]:
        nonlocal games
        for name, record in found:
            with naming(name):
                yield from rows(name, record)
            games += 1
        if not games:
            raise Failure(f"{records} holds no game record.", "unreadable")

    # Reading is quick beside replaying, and finds a damaged record early. A pipe can be read only once.
    on_disk = records != "-" and (Path(records).is_file() or Path(records).is_dir())
    total = sum(1 for _ in read_records(records)) if on_disk else None
    hidden = as_json or not sys.stderr.isatty()
    bar = typer.progressbar(
        read_records(records), total, "Games", hidden=hidden, show_pos=True, file=sys.stderr
    )
    partial = output.with_name(f"{output.name}.part")
    try:
        with partial.open("wb") as file, bar as found:
            written = write(all_rows(found), file)
        partial.replace(output)
    finally:
        partial.unlink(missing_ok=True)
    counts = f"{games:,} game{'s' * (games != 1)}"
    told = f"Wrote {written:,} rows from {counts} to {safe(output)}."
    report(as_json, {"file": str(output), "games": games, "rows": written}, told)
