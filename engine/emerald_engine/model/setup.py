"""A `Setup` fixes any part of the deal, for puzzles, bot tests and replaying a table game."""

from typing import Annotated, Final

from msgspec import Meta, Struct

from emerald_engine.model.vocabulary import AgentId, CardId, SanityToken, Seat, Side, about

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
