"""The shape of a view: all that one seat, or a spectator, may know of a position."""

from typing import Annotated

from msgspec import Struct

from emerald_engine.model.events import Event
from emerald_engine.model.moves import Move
from emerald_engine.model.values import Attempt, FollowUp, Kill, Result
from emerald_engine.model.vocabulary import (
    AgentId,
    CardId,
    CityId,
    PromptKind,
    Reason,
    Royalty,
    Seat,
    Side,
    Status,
    about,
)

Cubes = Annotated[list[int], about("Cubes here, by seat.")]
Leader = Annotated[
    Seat | None,
    about("Who has a cube here and the most influence. A disc, a seal or owning it may still bar a claim."),
]


class Turn(Struct, gc=False):
    """Whose turn it is. Who must answer now is in `waiting_for`."""

    seat: Seat
    actions_left: int
    may_claim: Annotated[bool, about("Nothing has been done yet this turn.")]
    used: Annotated[tuple[CardId, ...], about("The once-a-turn cards already played.")]
    card: Annotated[CardId | None, about("The card whose action is being resolved.")]


class Tracks(Struct, gc=False):
    """The space that each marker is on."""

    war: int
    revolution: int


class Supplies(Struct, gc=False):
    """How many are left in each supply."""

    sanity: int
    double_agents: int
    effects: int
    zombies: int
    blocking_discs: int


class Seen(Struct, gc=False):
    """What everyone has watched leave the supplies or the game."""

    mad: Annotated[int, about("Mad tokens drawn so far.")]
    sane: Annotated[int, about("Sane tokens drawn so far.")]
    cards: Annotated[tuple[CardId, ...], about("Cards that left the game face up.")]
    double_agents: Annotated[tuple[AgentId, ...], about("Tokens revealed and spent.")]


class FaceUpCard(Struct, gc=False):
    """A game card or permanent effect that is up for claiming."""

    id: CardId
    cubes: Cubes
    blocked: bool
    leader: Leader = None


class CityView(Struct, gc=False):
    """A city, with its royalty and its stack."""

    id: CityId
    controller: Seat | None
    cubes: Cubes
    blocked: bool
    sealed_by: Seat | None
    destroyed: bool
    royalty: Royalty
    royalty_seat: Annotated[Seat | None, about("Who assassinated or hid the royalty.")]
    zombie_count: int
    stack_size: Annotated[int, about("Cards in the stack, the face-up one included.")]
    card: FaceUpCard | None
    leader: Leader = None


class AgentView(Struct, gc=False):
    """A living agent on the board."""

    id: AgentId
    seat: Seat
    city: CityId
    main: bool
    vampire: bool


class SeatView(Struct, gc=False):
    """What everyone knows of one player."""

    seat: Seat
    name: Annotated[str | None, about("Null only for a free seat of an open game.")]
    bot: Annotated[str | None, about("The built-in bot that was given this seat.")] = None
    resigned: bool = False
    score: Annotated[int, about("Provisional until the identity is revealed.")] = 0
    identity: Annotated[Side | None, about("Null until revealed.")] = None
    known: Annotated[bool, about("Known to the Authorities.")] = False
    stock: int = 0
    limbo: int = 0
    pool: int = 0
    mad_count: int = 0
    double_agent_count: int = 0
    hand_size: int = 0
    deck_size: int = 0
    discard_size: int = 0
    discard_top: CardId | None = None
    cards: Annotated[tuple[CardId, ...], about("Every card owned, wherever it is, sorted.")] = ()
    in_play: Annotated[tuple[CardId, ...], about("Played for the action being resolved.")] = ()
    effects: Annotated[tuple[CardId, ...], about("Permanent effects held.")] = ()
    kills: tuple[Kill, ...] = ()
    sacrificed: tuple[AgentId, ...] = ()
    account: Annotated[str | None, about("The name of the account that holds this seat.")] = None
    out_of_time: Annotated[bool, about("It was `resigned` by its clock: a loss on time.")] = False


class You(Struct, gc=False):
    """The viewer's own secrets. Every list is sorted, so it tells nothing of the order of a pile."""

    seat: Seat
    identity: Side
    hand: tuple[CardId, ...]
    discard: tuple[CardId, ...]
    deck: tuple[CardId, ...]
    double_agents: tuple[AgentId, ...]
    drawn: Annotated[tuple[AgentId, ...], about("Tokens being chosen among at a `keep-token` prompt.")]
    offered: Annotated[AgentId | None, about("The token put forward against the open attempt.")]
    side_score: Annotated[int, about("Your score as your side counts it, less what counts only at the end.")]


class Prompt(Struct, gc=False):
    """A decision that the viewer must make now."""

    id: int
    kind: PromptKind
    text: str
    moves: Annotated[list[Move], about("Each is accepted as it stands. Empty only if you asked for none.")]
    truncated: Annotated[bool, about("Legal moves were left out: the largest placements, or all.")]


class View(Struct, kw_only=True):
    """All that one seat, or a spectator, may know of a game."""

    id: Annotated[str, about("The game's id; empty away from a server.")] = ""
    version: Annotated[int, about("Changes whenever the game does.")]
    status: Status
    edition: Annotated[str, about("The edition's id.")]
    edition_hash: Annotated[str | None, about("Tells apart editions that share an id.")] = None
    rigged: Annotated[bool, about("The creator fixed the seed or part of the deal.")]
    seed_hash: Annotated[str | None, about("The hex SHA-256 of the seed, unless rigged.")]
    round: Annotated[int, about("Counted from 1; 0 while the game is open.")]
    max_rounds: int
    threshold: Annotated[int, about("The score that ends the game.")]
    first_seat: Seat | None
    deadline: Annotated[str | None, about("When the open prompt times out (RFC 3339).")] = None
    expires_at: Annotated[str | None, about("When the server forgets the game if idle (RFC 3339).")] = None
    last_seq: Annotated[int, about("The `seq` of the newest event.")]
    turn: Turn | None
    waiting_for: list[Seat]
    attempt: Annotated[Attempt | None, about("The attempt that awaits interrupts.")]
    follow_up: Annotated[FollowUp | None, about("The question that holds up the current action.")]
    ending: Annotated[Reason | None, about("The game ends for this reason once the action is resolved.")]
    tracks: Tracks
    supplies: Supplies
    seen: Seen
    cities: list[CityView]
    effects: Annotated[list[FaceUpCard], about("The face-up permanent effects.")]
    agents: list[AgentView]
    seats: list[SeatView]
    you: Annotated[You | None, about("Null for a spectator, and while the game is open.")]
    prompt: Annotated[Prompt | None, about("Only for a seat that must answer now.")]
    events: Annotated[list[Event], about("The events after `events_after`, if that was given.")]
    result: Result | None
    verdict: Annotated[list[str], about("The result explained in sentences. Empty until the end.")] = []
    can_take_back: Annotated[bool, about("On a server: you may undo your last move.")] = False
