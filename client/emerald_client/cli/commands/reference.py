"""The commands that explain cards and rules. They need no game."""

from typing import Annotated

import typer

from emerald_client.cli.edition_choice import chosen_edition
from emerald_client.cli.options import Json, Where, names
from emerald_client.errors import Problem
from emerald_client.output import columns, report, show
from emerald_client.parsing.lookups import component_names, find_rules
from emerald_client.parsing.matching import find
from emerald_client.render.cards import card_page
from emerald_client.render.rulebook import laid_out
from emerald_client.render.scene import Box
from emerald_engine.model.components import Edition
from emerald_engine.words.language import _


def card(
    name: Annotated[list[str], names("NAME", "A card, an agent, a city or its royalty.")],
    where: Where,
    edition: Annotated[
        str | None,
        typer.Option(metavar="ID-or-FILE", help="Default: the current game's, or else standard-v2."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Explain a card, a city or an agent."""
    box = Box(chosen_edition(edition) if edition else _edition(where))
    id = find(" ".join(name), "card", *component_names(box))
    report(as_json, box.cards.get(id) or box.agents[id], card_page(box, id, columns()))


def _edition(where: Where) -> Edition:
    from emerald_client.storage.seats import find_seat

    try:
        return find_seat(where).remote(attempts=1).edition()
    except Problem as problem:
        if where.game:
            raise
        if problem.code != "no-game":
            show(_("Your current game is out of reach, so this is the card in standard-v2."), error=True)
    return chosen_edition(None)


def rules(
    topic: Annotated[
        list[str] | None, typer.Argument(metavar="[TOPIC]", help="A rule's number, or words to look for.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show the rules: all of them, one, or those on a topic."""
    found = find_rules(" ".join(topic or ()))
    report(as_json, {"rules": [rule._asdict() for rule in found]}, laid_out(found, columns()))
