"""Every kind of move, as plain data. Routes and schemas are made from it; the rules are in `actions/`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from operator import index
from typing import Annotated, Any, ClassVar, Final, NamedTuple, TypeVar

from msgspec import Meta, Struct, ValidationError, convert, msgpack, to_builtins
from msgspec.structs import replace

from emerald_engine.model.errors import MalformedMove
from emerald_engine.model.values import CubeCount, Route, Source
from emerald_engine.model.vocabulary import (
    LIMBO,
    AgentId,
    CardId,
    CityId,
    Seat,
    Target,
    Track,
    about,
    kebab,
    one_of,
    quoted,
)

__all__ = [
    "AssassinateAgent", "AssassinateRoyalty", "BuyInfluence", "Choose", "Claim", "Decline", "Discard",
    "EndTurn", "HideRoyalty", "Move", "MoveAgents", "MoveMarkers", "Pass", "PlaceInfluence", "PlaceMainAgent",
    "PlayCard", "PlayedArrow", "RetrieveInfluence", "RevealDoubleAgent", "RevealIdentity", "Route", "Source",
    "parse_move",
]  # fmt: skip

LONGEST_LIST: Final = 100  # no edition has more agents, cubes or cards in a hand
NOT_EMPTY = Meta(min_length=1, max_length=LONGEST_LIST)
Pay = Annotated[
    Annotated[tuple[CardId, ...], Meta(max_length=LONGEST_LIST)] | None,
    about(
        "The cards to play for their symbols. Left out, it is the fewest cards, then the fewest with "
        "actions, then the fewest spare symbols, then by id."
    ),
]


class BaseMove(
    Struct, frozen=True, kw_only=True, tag_field="action", tag=kebab, omit_defaults=True, gc=False
):
    """Moves are immutable, so the move lists of all games share them."""

    # The fields that only describe a listed move, each with its default.
    descriptions: ClassVar[Mapping[str, object]] = {"label": ""}

    prompt_id: Annotated[int | None, about("The prompt that this answers. With it, resending is safe.")] = (
        None
    )
    label: Annotated[str, about("The move in words, for people. Ignored on input.")] = ""

    @property
    def action(self) -> str:
        return str(self.__struct_config__.tag)


M = TypeVar("M", bound=BaseMove)


def bare(move: M) -> M:
    """What the move does, without its prompt and the fields that only describe it."""
    return replace(move, prompt_id=None, **move.descriptions)


def same_move(one: BaseMove, other: BaseMove) -> bool:
    return bare(one) == bare(other)


def is_among(move: BaseMove, listed: Sequence[BaseMove]) -> bool:
    return move in listed or bare(move) in map(bare, listed)


class PlaceMainAgent(BaseMove, frozen=True):
    """Choose the city where your main agent starts."""

    city: CityId


class Claim(BaseMove, frozen=True):
    """Win a place where you have a cube and the most influence. Only as the first thing in your turn."""

    target: Target


class PlaceInfluence(BaseMove, frozen=True):
    """Play cube symbols to move that many cubes from your stock to one place."""

    target: Target
    cubes: CubeCount
    pay: Pay = None


class RetrieveInfluence(BaseMove, frozen=True):
    """Play cube symbols to bring that many of your cubes back to stock from Limbo, cards and cities."""

    sources: Annotated[tuple[Source, ...], NOT_EMPTY]
    pay: Pay = None


class BuyInfluence(BaseMove, frozen=True):
    """Play gold to move cubes from your pool to your stock."""

    cubes: CubeCount
    pay: Pay = None


class MoveAgents(BaseMove, frozen=True):
    """Move any of your agents. Each takes the cheapest route; play gold for the total."""

    routes: Annotated[tuple[Route, ...], NOT_EMPTY]
    pay: Pay = None


class PlayedArrow(Struct, frozen=True, gc=False):
    """A card, and which of its arrows it gives."""

    card: CardId
    track: Track


Space = Annotated[int | None, about("In a listed move, where this marker ends up. Ignored on input.")]


class MoveMarkers(BaseMove, frozen=True):
    """Play cards for their arrows, one arrow a card, to move War, Revolution or both."""

    arrows: Annotated[tuple[PlayedArrow, ...], NOT_EMPTY, about("Applied in this order.")]
    war: Space = None
    revolution: Space = None

    descriptions = {"label": "", "war": None, "revolution": None}


AttemptCard = Annotated[CardId, about("The card that gives the action. Its own bombs do not count.")]


Assassin = Annotated[AgentId | None, about("Left out, it is one who is safe from Mad, then by id.")]


class AssassinateRoyalty(BaseMove, frozen=True):
    """Assassinate a city's royalty with the bombs of your agents there and of your hand. Draws sanity."""

    card: AttemptCard
    city: CityId
    assassin: Assassin = None
    pay: Pay = None


class HideRoyalty(BaseMove, frozen=True):
    """Take a city's royalty to safety. It costs and risks the same as an assassination."""

    card: AttemptCard
    city: CityId
    assassin: Assassin = None
    pay: Pay = None


class AssassinateAgent(BaseMove, frozen=True):
    """Assassinate a known player's agent with the bombs of your agents in its city and of your hand."""

    card: AttemptCard
    victim: AgentId
    assassin: Assassin = None
    pay: Pay = None


AttemptMove = AssassinateRoyalty | HideRoyalty | AssassinateAgent

MODES: Final = ("remove", "purge", "block")
DEEDS: Final = (
    "block", "unblock", "remove", "purge", "fly", "gain-cubes", "draw-cards", "force-discard", "pick-tokens",
    "make-vampire", "take-vampire", "kill", "sacrifice", "destroy", "spread-zombies", "end-game",
)  # fmt: skip


class PlayCard(BaseMove, frozen=True, cache_hash=True):  # Its label is looked up each time that it is listed.
    """Play a card for its effect, with the fields that the effect needs and no others."""

    card: CardId
    agent: AgentId | None = None
    city: CityId | None = None
    target: Target | None = None
    target_seat: Seat | None = None
    mode: Annotated[str | None, one_of("For a card with several uses.", *MODES)] = None
    does: Annotated[str | None, one_of("What a listed move does. Ignored on input.", *DEEDS)] = None

    descriptions = {"label": "", "does": None}


class RevealDoubleAgent(BaseMove, frozen=True):
    """Show a token to take the agent that it names from another player. Also "yes" to `interrupt`."""

    agent: AgentId


class RevealIdentity(BaseMove, frozen=True):
    """Show your side: on your turn only if your own score then ends the game. Also "yes" to `keep-agent`."""


class Discard(BaseMove, frozen=True):
    """Discard cards from your hand. Nothing is drawn until the turn ends."""

    cards: Annotated[tuple[CardId, ...], NOT_EMPTY, about("The last one ends up on top, for all to see.")]


class Choose(BaseMove, frozen=True):
    """Answer a follow-up prompt, one pick at a time."""

    option: Annotated[str, about("An agent's or a city's id, or a side.")]


class Decline(BaseMove, frozen=True):
    """Say "no" or "done" to a follow-up prompt."""


class Pass(BaseMove, frozen=True):
    """Give up one action."""


class EndTurn(BaseMove, frozen=True):
    """Give up the rest of your turn and refill your hand."""


Move = (
    PlaceMainAgent | Claim | PlaceInfluence | RetrieveInfluence | BuyInfluence | MoveAgents | MoveMarkers
    | AssassinateRoyalty | HideRoyalty | AssassinateAgent | PlayCard | RevealDoubleAgent | RevealIdentity
    | Discard | Choose | Decline | Pass | EndTurn
)  # fmt: skip


class MoveKind(NamedTuple):
    move: type[Move]
    example: Move


ACTIONS: Final[Mapping[str, MoveKind]] = {
    example.action: MoveKind(type(example), example)
    for example in (
        PlaceMainAgent("paris"),
        Claim("city:paris"),
        PlaceInfluence("stack:madrid", 2, ("contacts",)),
        RetrieveInfluence((Source(LIMBO, 2),)),
        BuyInfluence(1),
        MoveAgents((Route("monday", "berlin"),)),
        MoveMarkers((PlayedArrow("agitators", "revolution"),)),
        AssassinateRoyalty("hired-assassin", "madrid"),
        HideRoyalty("desperate-act", "rome"),
        AssassinateAgent("sebastian-moran", "irene-adler"),
        PlayCard("obstruction", target="city:london"),
        RevealDoubleAgent("irene-adler"),
        RevealIdentity(),
        Discard(("purse", "informant")),
        Choose("vienna"),
        Decline(),
        Pass(),
        EndTurn(),
    )
}


_ENCODE: Final = msgpack.Encoder().encode
_DECODE: Final[Callable[[bytes], Any]] = msgpack.Decoder(Move).decode


def parse_move(given: object) -> Move:
    """A move from its JSON object. Raises `MalformedMove`, which says what to change."""
    if not isinstance(given, Mapping):
        raise MalformedMove('A move is an object, such as {"action": "pass"}.')
    name = given.get("action")
    if not isinstance(name, str) or name not in ACTIONS:
        fault = "A move needs an `action`" if name is None else f"There is no action {quoted(name)}"
        raise MalformedMove(f"{fault}. Use one of {', '.join(ACTIONS)}.")
    for field, value in given.items():
        if isinstance(value, list | tuple) and len(value) > LONGEST_LIST:
            raise MalformedMove(f"{quoted(field)} may hold up to {LONGEST_LIST} entries.")
    try:
        move = _converted(given, ACTIONS[name].move)
    except (ValidationError, UnicodeError) as error:
        raise MalformedMove(f"Not a valid {name} move: {error}.") from None
    _refuse_unknown_fields(given, move, "action")
    return plain(move)


def _converted(given: Mapping[str, Any], kind: type[Move]) -> Move:
    try:
        return convert(given, kind)
    except ValidationError:
        with suppress(TypeError, ValueError, RecursionError):  # It may hold NumPy's numbers.
            return convert(to_builtins(given, enc_hook=_plain), kind)
        raise


def plain(move: M) -> M:
    """The same move in values that can be stored: NumPy's numbers become `int`, and lists tuples."""
    made: M
    try:
        made = _DECODE(_ENCODE(move))  # Only a quicker way to the same result.
    except (TypeError, ValueError, OverflowError):
        made = _plain(move)
    return made


def _plain(value: Any) -> Any:
    if isinstance(value, Struct):
        return replace(value, **{field: _plain(getattr(value, field)) for field in value.__struct_fields__})
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return tuple(map(_plain, value))
    try:
        return None if value is None else int(index(value))
    except TypeError:
        raise MalformedMove(f"A move holds whole numbers, text and lists, not {quoted(value)}.") from None


def _refuse_unknown_fields(given: Mapping[str, Any], parsed: Struct, *also: str) -> None:
    """The types themselves accept unknown fields, so that a client can read a later server's moves."""
    known = (*also, *parsed.__struct_fields__)
    for field, value in given.items():
        if field not in known:
            raise MalformedMove(f"There is no field {quoted(field)} here. The fields are {', '.join(known)}.")
        if isinstance(value, list | tuple):
            for part, parsed_part in zip(value, getattr(parsed, field), strict=True):
                if isinstance(part, Mapping):
                    _refuse_unknown_fields(part, parsed_part)
