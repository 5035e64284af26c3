"""`emerald help`: the lists that do not fit on the first screen."""

from typing import Annotated

import typer

from emerald_client.cli import run
from emerald_client.cli.app import ACTIONS, SECTIONS, summary_of
from emerald_client.cli.options import Json
from emerald_client.output import columns, report
from emerald_client.render.text import hanging


def help(
    topic: Annotated[
        list[str] | None, typer.Argument(metavar="[TOPIC]", help="'actions', 'all' or a command.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the actions or all the commands, or explain one."""
    if topic not in (["actions"], ["all"]) and not as_json:
        raise typer.Exit(run([*(topic or ()), "--help"]))
    sections = {ACTIONS: SECTIONS[ACTIONS]} if topic == ["actions"] else SECTIONS
    summaries = {name: summary_of(name) for names in sections.values() for name in names}
    longest = max(map(len, summaries))
    lines = []
    for task, names in sections.items():
        lines += ["", f"{task}:"]
        for name in names:
            lines += hanging(f"  {name:<{longest}}  ", summaries[name], columns())
    report(as_json, {"commands": summaries}, lines[1:])
