"""A position as plain data, so that any process can carry on from a saved one.

Piles are tuples and cities are frozen, which makes a copy cheap. Nothing refers back to its holder, which
allows `gc=False` and so quicker writes. These fields are the snapshot format: changing them needs a new
`SNAPSHOT_FORMAT` and a migration.
"""

from typing import Final

from msgspec import Struct

from emerald_engine.model.values import Attempt, FollowUp, Kill, Result
from emerald_engine.model.vocabulary import Royalty, SanityToken, Side

SNAPSHOT_FORMAT: Final = 2


Cards = tuple[str, ...]
# Entry N is the default payment for N symbols, from 0 to all that the hand has.
Payments = tuple[Cards, ...]


class Player(Struct, omit_defaults=True, gc=False):
    seat: int
    identity: Side
    stock: int
    pool: int
    limbo: int = 0
    placed: dict[str, int] = {}  # target -> cubes, never 0; sorted
    agents: dict[str, str] = {}  # agent -> city
    cards: tuple[str, ...] = ()  # the four piles together, sorted
    hand: tuple[str, ...] = ()  # sorted
    deck: tuple[str, ...] = ()  # top first
    discard: tuple[str, ...] = ()  # top last
    in_play: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    double_agents: tuple[str, ...] = ()  # sorted
    drawn: tuple[str, ...] = ()  # tokens being chosen among, sorted
    offered: str | None = None  # the token put forward against the open attempt
    mad: int = 0
    kills: tuple[Kill, ...] = ()
    sacrificed: tuple[str, ...] = ()
    known: bool = False
    revealed: bool = False
    resigned: bool = False
    score: int = 0  # the public one; this and the next are kept by `score.recount`
    side_score: int = 0
    out_of_time: bool = False  # why they are `resigned`


class CityState(Struct, frozen=True, omit_defaults=True, gc=False):
    stack: tuple[str, ...] = ()  # the face-up card first
    controller: int | None = None
    sealed_by: int | None = None
    destroyed: bool = False
    royalty: Royalty = "alive"
    royalty_seat: int | None = None
    zombies: int = 0


class State(Struct, omit_defaults=True, gc=False):
    format: int
    seed: str
    seed_hash: str | None  # None in a rigged game
    max_rounds: int
    threshold: int
    draws: int = 0  # how many times the seed has been drawn from
    version: int = 0
    earlier_events: int = 0  # how many were logged before `Position.log` began

    players: list[Player] = []
    cities: dict[str, CityState] = {}
    effects: tuple[str, ...] = ()  # face up
    blocked: tuple[str, ...] = ()  # sorted targets
    vampires: tuple[str, ...] = ()
    war: int = 0
    revolution: int = 0

    effect_supply: tuple[str, ...] = ()  # every supply is top first
    token_supply: tuple[str, ...] = ()
    sanity_supply: tuple[SanityToken, ...] = ()
    mad_drawn: int = 0
    sane_drawn: int = 0
    spent_tokens: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()  # cards that left the game face up
    unseen: tuple[str, ...] = ()  # cards that are out of the game face down

    first_seat: int = 0
    round: int = 1
    turn_seat: int | None = None  # None while main agents are being placed
    actions_left: int = 0
    may_claim: bool = False
    used: tuple[str, ...] = ()  # once-a-turn cards played this turn
    acting_card: str | None = None

    prompt_id: int = 0
    prompt_kind: str = ""
    waiting_for: tuple[int, ...] = ()
    attempt: Attempt | None = None
    follow_up: FollowUp | None = None
    ending: str | None = None  # an ending that waits for the action to finish
    result: Result | None = None
    rules_version: int = 1


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """The same pile with one copy of `item` taken out."""
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def merged(items: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    """Both together, sorted."""
    return tuple(sorted(items + more))
