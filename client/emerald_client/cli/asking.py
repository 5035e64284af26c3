"""Warnings and questions for a person at a terminal. Scripts are never asked."""

import sys

import typer

from emerald_client.failures import Failure
from emerald_client.output import columns, show
from emerald_client.render.text import paragraphs, safe
from emerald_engine.words.language import _


def warn(text: str, as_json: bool) -> None:
    """One line on standard error. Under --json nothing is printed but the object."""
    if not as_json:
        show(paragraphs([safe(text)], columns()) if sys.stderr.isatty() else [safe(text)], error=True)


def can_ask(as_json: bool) -> bool:
    return not as_json and sys.stdin.isatty() and sys.stdout.isatty()


def confirm(question: str, yes: bool, as_json: bool) -> None:
    """End the command unless the person agrees."""
    if not yes and can_ask(as_json) and not typer.confirm(question):
        raise Failure(_("Nothing was done."), "cancelled")
