"""What requests may hold, and the replies that no client reads. The others are in `emerald_engine.wire`."""

from typing import Annotated, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from emerald_engine.game import LONGEST_SEED
from emerald_engine.model.moves import Move
from emerald_engine.model.setup import Setup
from emerald_engine.model.vocabulary import MAX_PLAYERS, MIN_PLAYERS, about, one_of
from emerald_protocol.games import Options
from emerald_service.problems import PROBLEMS

LONGEST_WAIT: Final = 30

BotName = Literal["random", "beginner", "heuristic", "expert", "search"]
Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Wait = Annotated[
    float, Meta(ge=0, le=LONGEST_WAIT, description="Hold the request for up to so many seconds.")
]
EventsAfter = Annotated[Count | None, about("Fill the view's `events` with those after this `seq`.")]
Players = Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS, description="How many sit at a table.")]
EditionId = Annotated[str, about("An edition's id.")]
Limit = Annotated[int, Meta(ge=1, le=100, description="At most so many entries.")]
StatusFilter = Annotated[Literal["open", "playing", "finished"] | None, about("Only those at this stage.")]
NEXT_PAGE: Final = about("The last page's `next_cursor`.")


class NewGame(Options, kw_only=True):
    """A game to create. With `seed` or `setup` it shows as `rigged`."""

    bots: Annotated[tuple[BotName, ...], about("Built-in bots, for the last seats.")] = ()
    seed: Annotated[
        Annotated[str, Meta(max_length=LONGEST_SEED)] | int | None,
        about(
            'Fixes every shuffle. `42` equals `"42"`. A finished game shows its seed, '
            "so a second game on that seed has no secrets."
        ),
    ] = None
    setup: Setup | None = None
    reserved: Annotated[
        tuple[str, ...], Meta(max_length=MAX_PLAYERS, description="Accounts to keep a seat for, by name.")
    ] = ()


class ListQuery(Struct, frozen=True):
    status: StatusFilter = None
    limit: Limit = 20
    cursor: Annotated[Annotated[str, Meta(pattern=r"^[0-9]{16}[a-z2-7]{12}$")] | None, NEXT_PAGE] = None


class GamesQuery(ListQuery, frozen=True):
    players: Annotated[
        Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | None, about("Only games with so many seats.")
    ] = None
    edition: Annotated[str | None, about("Only games of this edition.")] = None
    rated: Annotated[bool | None, about("Only rated games, or only the others.")] = None
    account: Annotated[str | None, about("Only games in which this account has a seat.")] = None
    tournament: Annotated[str | None, about("Only the games of the tournament with this id.")] = None


class NewPlayer(Struct):
    """Someone who wants a seat."""

    name: Annotated[
        str | None, about("What the others will see. With an account's key it may be left out.")
    ] = None


class NewInvitation(Struct):
    """An account to keep a seat for."""

    reserved: Annotated[str, about("The account's name.")]


class NewBot(Struct):
    """A built-in bot for the lowest free seat."""

    bot: BotName


class NewMessage(Struct):
    """Table talk, which everyone who can see the game can read."""

    text: str


class TakeBackRequest(Struct):
    """A wish to undo your last move."""

    version: Annotated[Count, about("That of the view which the move led to.")]


class MissedPrompt(Struct):
    """A prompt to which you have no answer."""

    prompt_id: Annotated[Count, about("The prompt's `id`.")]


class ViewOptions(Struct, frozen=True):
    events_after: EventsAfter = None
    moves: Annotated[
        Literal["all", "none"], about("With `none`, `prompt.moves` is empty and `truncated` is true.")
    ] = "all"


class MoveQuery(ViewOptions, frozen=True):
    wait: Wait = 0
    until: Annotated[
        Literal["prompt"] | None, about("Wait until the caller has a prompt, not for any change.")
    ] = None


class ViewQuery(MoveQuery, frozen=True):
    since: Annotated[
        Count | None, about("Wait until `version` differs from this. Default: the present one.")
    ] = None


class EventsQuery(Struct, frozen=True):
    after: Annotated[Count, about("Only events with a greater `seq`.")] = 0
    limit: Annotated[int, Meta(ge=1, le=1000, description="At most so many events.")] = 1000
    wait: Wait = 0
    since: Annotated[Count | None, about("Also stop waiting when `version` differs from this.")] = None


class ChoicesQuery(Struct, frozen=True):
    picks: Annotated[str | None, about("Your picks so far, separated by commas.")] = None


class ReplayQuery(Struct, frozen=True):
    at: Annotated[Count | None, about("After so many of the record's moves. Default: all.")] = None
    seat: Annotated[Count | None, about("Whose view. Default: a spectator's.")] = None
    events_after: EventsAfter = None


class ReviewQuery(Struct, frozen=True):
    wait: Wait = 0


class NewPractice(Struct):
    """A moment of a finished game to play on from."""

    at: Annotated[Count, about("After so many of the record's moves.")]
    seat: Annotated[Count, about("The seat that you take.")]
    bot: Annotated[
        BotName | None, about("For the other seats. Null: the bot that each had, or else `expert`.")
    ] = None


class Health(Struct):
    """All is well."""

    status: str


class Refusal(Struct, kw_only=True):
    """An RFC 9457 problem. After a 4xx nothing of the request has been applied."""

    type: str
    title: str
    status: int
    code: Annotated[str, one_of("Stable, for programs.", *PROBLEMS)]
    detail: Annotated[str, about("What to change, for people.")]
    field: (
        Annotated[str, about("With `invalid`, and some 401s and 403s: the field or header at fault.")]
        | UnsetType
    ) = UNSET
    reason: (
        Annotated[str, one_of("Why the token was not enough.", "removed", "replaced", "revoked", "needs-key")]
        | UnsetType
    ) = UNSET
    rule: Annotated[str, about("With `illegal-move`: the number of the rule broken.")] | UnsetType = UNSET
    legal_actions: Annotated[list[str], about("With `illegal-move`: what you can do now.")] | UnsetType = (
        UNSET
    )
    legal_moves: (
        Annotated[list[Move], about("With `illegal-move`: the moves of that action.")] | UnsetType
    ) = UNSET
