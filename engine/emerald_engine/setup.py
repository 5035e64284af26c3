"""A `Setup` fixes any part of the deal, for puzzles, bot tests and replaying a table game."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, Final

from msgspec import Meta, Struct, ValidationError, convert, to_builtins

from emerald_engine.errors import InvalidOption
from emerald_engine.rules.book import Book
from emerald_engine.vocabulary import AgentId, CardId, SanityToken, Seat, Side, about, quoted

LONGEST_PILE: Final = 200
Pile = Annotated[list[CardId], Meta(max_length=LONGEST_PILE)]


class Setup(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Fixes any part of the deal. A list is exact, unshuffled, top first, and may be empty.

    A list by seat has one entry for each seat: null deals that one as usual. What is left out is dealt
    as usual from what remains.
    """

    first_seat: Seat | None = None
    identities: Annotated[list[Side | None] | None, about("By seat.")] = None
    stacks: Annotated[dict[str, Pile] | None, about("Game cards, by city.")] = None
    sanity: (
        Annotated[list[SanityToken], Meta(max_length=LONGEST_PILE, description="The whole supply.")] | None
    ) = None
    double_agents: Annotated[list[list[AgentId] | None] | None, about("Tokens, by seat.")] = None
    decks: Annotated[list[Pile | None] | None, about("By seat, in place of the starting deck.")] = None
    effects: Annotated[Pile | None, about("Permanent effects, laid on top of the others.")] = None


def read_setup(given: Setup | Mapping[str, Any], players: int, book: Book) -> Setup:
    """A private, checked copy of what was given. Raises `InvalidOption` for a deal that cannot exist."""
    try:
        setup = convert(to_builtins(given), Setup)
    except (ValidationError, TypeError) as error:
        raise InvalidOption("setup", str(error)) from None

    if setup.first_seat is not None and not 0 <= setup.first_seat < players:
        raise InvalidOption("setup.first_seat", f"Give a seat from 0 to {players - 1}.")
    for field in ("identities", "double_agents", "decks"):
        by_seat = getattr(setup, field)
        if by_seat is not None and len(by_seat) != players:
            raise InvalidOption(
                f"setup.{field}", f"Give {players} entries, one a seat; null deals one as usual."
            )

    stacks, common = setup.stacks or {}, book.box("starting", "game")
    stacked = _flat(stacks.values())
    _check_among("stacks", stacks, book.cities, "a city")
    _check_among("stacks", stacked, {*common, *book.named_agents}, "a game card or a named agent")
    _check_once("stacks", [card for card in stacked if card in book.agents])
    _check_among("decks", _flat(setup.decks), common, "a deck card (agents, cities and effects are not)")
    _check_among("double_agents", _flat(setup.double_agents), book.named_agents, "a named agent")
    _check_once("double_agents", _flat(setup.double_agents))
    _check_among("effects", setup.effects or (), book.box("permanent"), "a permanent effect")
    _check_once("effects", setup.effects or ())
    return setup


def _flat(piles: Iterable[Sequence[str] | None] | None) -> list[str]:
    return [item for pile in piles or () for item in pile or ()]


def _check_among(field: str, ids: Iterable[str], allowed: Collection[str], what: str) -> None:
    for id in ids:
        if id not in allowed:
            raise InvalidOption(f"setup.{field}", f"{quoted(id)} is not the id of {what} in this edition.")


def _check_once(field: str, ids: Iterable[str]) -> None:
    for id, times in Counter(ids).items():
        if times > 1:
            raise InvalidOption(f"setup.{field}", f"There is only one {id}. List it once.")
