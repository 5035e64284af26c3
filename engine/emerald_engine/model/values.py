"""Small public records that the state, the moves, the events and the views share."""

from typing import Annotated

from msgspec import Meta, Struct

from emerald_engine.model.vocabulary import (
    AgentId,
    AttemptAction,
    CityId,
    PromptKind,
    Reason,
    Seat,
    Side,
    about,
    one_of,
)

CubeCount = Annotated[int, Meta(ge=1, description="How many cubes.")]


class Source(Struct, frozen=True, gc=False):
    """Cubes taken back from one place."""

    source: Annotated[str, about("`limbo`, or a target.")]
    cubes: CubeCount


class Route(Struct, frozen=True, gc=False):
    """An agent and the city where it stops."""

    agent: AgentId
    city: CityId


class Kill(Struct, frozen=True, gc=False):
    """A counter kept for scoring."""

    agent: AgentId
    seat: Annotated[Seat, about("Who controlled the agent when it died.")]


class Attempt(Struct, frozen=True, gc=False):
    """An attempt that has been paid for and is not yet resolved."""

    seat: Seat
    action: AttemptAction
    city: CityId
    assassin: AgentId
    victim: AgentId | None


class FollowUp(Struct, frozen=True, gc=False):
    """A question that one seat must answer before the current action can finish."""

    kind: PromptKind
    seat: Seat
    agent: Annotated[AgentId | None, about("The agent at stake.")] = None
    rival: Annotated[Seat | None, about("Who would take that agent.")] = None
    cities: Annotated[tuple[CityId, ...], about("Cities already picked in this step.")] = ()
    picks: Annotated[int, about("Tokens still to keep, or zombies still to place.")] = 0
    tokens: Annotated[int, about("How many tokens the seat is choosing among.")] = 0


class Score(Struct, frozen=True):
    """One player's final count."""

    seat: Seat
    identity: Side
    total: int
    parts: Annotated[
        dict[str, int],
        about(
            "The parts that scored, of `cities`, `necronomicon`, `royalty`, `track`, `agents`, "
            "`black_hand`, `vampires`, `zombies`, `sacrifices` and `kills`."
        ),
    ]
    discs: Annotated[int | None, about("Control discs on the board, which break a tie.")] = None
    resigned: bool | None = None
    out_of_time: Annotated[bool, about("It was `resigned` by its clock: a loss on time.")] = False


class Result(Struct, frozen=True):
    """How the game ended. The fields after `scores` may be null in an old record."""

    reason: Reason
    winners: list[Seat]
    eliminated_side: Side | None
    scores: list[Score]
    caused_by: Annotated[list[Seat] | None, about("Whose move, score or resignation ended the game.")] = None
    elimination: Annotated[
        str | None,
        one_of("Why a side is out, or none is.", "lowest-score", "tie-for-lowest", "one-side"),
    ] = None
    last: Annotated[list[Seat] | None, about("The seats with the lowest total.")] = None
    tied: Annotated[
        list[Seat] | None, about("Those who could win and have the winning total. Their discs decide.")
    ] = None
    part_names: Annotated[dict[str, str] | None, about("The title of each part that scored.")] = None
