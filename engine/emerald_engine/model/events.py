"""What happens in a game, as it is logged. Every viewer gets every event under the same `seq`."""

from typing import Annotated, ClassVar

from msgspec import Struct

from emerald_engine.model.values import Result, Route, Source
from emerald_engine.model.vocabulary import (
    AgentId,
    AttemptAction,
    CardId,
    CityId,
    PromptKind,
    SanityToken,
    Seat,
    Side,
    Target,
    Track,
    about,
    kebab,
    one_of,
)

Paid = Annotated[tuple[CardId, ...], about("The cards played for their symbols.")]
SecretCards = Annotated[tuple[CardId, ...] | None, about("Sorted. Null for everyone but `seat`.")]


class BaseEvent(Struct, frozen=True, kw_only=True, tag_field="type", tag=kebab, omit_defaults=True, gc=False):
    """The log stores an event bare; `seq` and `text` are filled in for each reader."""

    # Fields that only the event's own `seat` may read.
    secrets: ClassVar[tuple[str, ...]] = ()

    seq: Annotated[int, about("Its place in the log, from 1.")] = 0
    text: Annotated[str, about("The event as a sentence.")] = ""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class SeatEvent(BaseEvent, frozen=True):
    seat: Seat


class GameStarted(BaseEvent, frozen=True):
    """The cards were dealt."""

    first_seat: Seat


class IdentityDealt(SeatEvent, frozen=True):
    """A player learned their side."""

    secrets = ("identity",)
    identity: Annotated[Side | None, about("Null for everyone but `seat`.")]
    chosen: Annotated[bool, about("They were free to change sides, and may or may not have.")] = False


class TokensDrawn(SeatEvent, frozen=True):
    """A player drew double-agent tokens."""

    secrets = ("agents",)
    count: int
    agents: SecretCards


class TokenKept(SeatEvent, frozen=True):
    """A player kept one of the tokens that they had drawn to choose among."""

    secrets = ("agent",)
    agent: Annotated[AgentId | None, about("Null for everyone but `seat`.")]


class CardsDrawn(SeatEvent, frozen=True):
    """A player drew from their deck."""

    secrets = ("cards",)
    count: int
    cards: SecretCards


class CardsDiscarded(SeatEvent, frozen=True):
    """A player discarded from their hand."""

    secrets = ("cards",)
    count: int
    top: Annotated[CardId, about("The one that now shows on the discard pile.")]
    cards: SecretCards


class CardSurrendered(SeatEvent, frozen=True):
    """A player lost a card. Whether it came from their hand or their deck is their secret."""

    secrets = ("replacement",)
    card: CardId
    replacement: SecretCards


class DeckShuffled(SeatEvent, frozen=True):
    """A discard pile became a new deck."""


class MainAgentPlaced(SeatEvent, frozen=True):
    """A player chose their starting city."""

    agent: AgentId
    city: CityId


class TurnStarted(SeatEvent, frozen=True):
    """A turn began."""

    round: int


class InfluencePlaced(SeatEvent, frozen=True):
    """Cubes went from stock to a place."""

    target: Target
    card: Annotated[CardId, about("The card that the place stands for.")]
    cubes: int
    pay: Paid


class InfluenceRetrieved(SeatEvent, frozen=True):
    """Cubes came back to stock."""

    sources: tuple[Source, ...]
    pay: Paid


class InfluenceBought(SeatEvent, frozen=True):
    """Cubes went from pool to stock."""

    cubes: int
    pay: Paid


class Claimed(SeatEvent, frozen=True):
    """A player won a card, a city or a permanent effect."""

    target: Target
    card: CardId


class CardTurnedUp(BaseEvent, frozen=True):
    """A game card or permanent effect came up for claiming."""

    target: Target
    card: CardId


class StackRanOut(BaseEvent, frozen=True):
    """A city has no game cards left."""

    city: CityId


class AgentsMoved(SeatEvent, frozen=True):
    """Agents travelled."""

    routes: tuple[Route, ...]
    pay: Paid


class MarkerMoved(BaseEvent, frozen=True):
    """War or Revolution changed."""

    seat: Annotated[Seat | None, about("Null when a stack ran out.")]
    card: CardId | None
    track: Track
    steps: int
    space: Annotated[int, about("Where the marker now stands.")]


class IdentityRevealed(SeatEvent, frozen=True):
    """A player's side became public."""

    identity: Side


class BecameKnown(SeatEvent, frozen=True):
    """A player became Known to the Authorities."""


class DoubleAgentRevealed(SeatEvent, frozen=True):
    """A token was shown and spent."""

    agent: AgentId


class AgentKept(SeatEvent, frozen=True):
    """An agent stayed with his side in spite of a token."""

    agent: AgentId


class AgentTaken(SeatEvent, frozen=True):
    """An agent changed hands."""

    agent: AgentId
    from_seat: Seat


class AttemptMade(SeatEvent, frozen=True):
    """An attempt was paid for. Its outcome follows."""

    action: AttemptAction
    card: CardId
    city: CityId
    assassin: AgentId
    victim: AgentId | None
    pay: Paid


class InterruptAnswered(SeatEvent, frozen=True):
    """A player answered the call for interrupts. The answer stays secret until all are in."""


class AttemptFailed(SeatEvent, frozen=True):
    """A double agent spoiled this player's attempt."""


class RoyaltyAssassinated(SeatEvent, frozen=True):
    """A city's royalty died."""

    city: CityId


class RoyaltyHidden(SeatEvent, frozen=True):
    """A city's royalty was taken to safety."""

    city: CityId


class AgentKilled(SeatEvent, frozen=True):
    """This player killed an agent and keeps its counter."""

    agent: AgentId
    from_seat: Seat


class AgentLost(SeatEvent, frozen=True):
    """This player's agent died, to no rival's credit."""

    agent: AgentId
    cause: Annotated[str, one_of("How it died.", "madness", "sacrifice", "destruction")]


class SanityDrawn(SeatEvent, frozen=True):
    """A player drew a sanity token."""

    token: Annotated[SanityToken | None, about("Null if the supply was empty.")]


class CardPlayed(SeatEvent, frozen=True):
    """A card was played for its effect. What it caused follows."""

    card: CardId
    agent: AgentId | None
    city: CityId | None
    target: Target | None
    target_seat: Seat | None
    mode: str | None


class BlockChanged(SeatEvent, frozen=True):
    """A blocking disc was put on or taken off."""

    target: Target
    card: Annotated[CardId, about("The card that the place stands for.")]
    blocked: bool


class CardRemoved(SeatEvent, frozen=True):
    """A face-up game card left the game."""

    card: CardId


class CubesPurged(SeatEvent, frozen=True):
    """All cubes on a face-up game card went to Limbo."""

    card: CardId


class CitySealed(SeatEvent, frozen=True):
    """A city was closed to this player's rivals."""

    city: CityId


class CityDestroyed(SeatEvent, frozen=True):
    """A city was destroyed."""

    city: CityId


class VampireMade(SeatEvent, frozen=True):
    """An agent became a vampire."""

    agent: AgentId


class ZombiePlaced(SeatEvent, frozen=True):
    """A zombie entered a city."""

    city: CityId


class Declined(SeatEvent, frozen=True):
    """A player said no to a follow-up prompt."""

    kind: PromptKind


class Passed(SeatEvent, frozen=True):
    """A player gave up one action."""


class TurnEnded(SeatEvent, frozen=True):
    """A player gave up the rest of their turn."""


class TimedOut(SeatEvent, frozen=True):
    """A player's clock ran out. The move made for them follows."""


class Resigned(SeatEvent, frozen=True):
    """A player left the game to the built-in bot."""

    out_of_time: Annotated[bool, about("They did not choose to: they lost on time.")] = False


class TakenBack(SeatEvent, frozen=True):
    """A player undid their last move."""

    undone: Annotated[int, about("How many events that move had caused. 0 if it was not noted.")] = 0


class TokenReplaced(SeatEvent, frozen=True):
    """The host handed the seat to a replacement."""


class RematchOffered(SeatEvent, frozen=True):
    """A player asked to play again. The game's `rematch` names the new game."""


class Message(SeatEvent, frozen=True):
    """Table talk, whose `text` is exactly what the player wrote."""

    name: Annotated[str, about("Who wrote it. Before the start, a seat can pass to someone else.")]


class GameEnded(BaseEvent, frozen=True):
    """The final count."""

    result: Result


Event = (
    GameStarted | IdentityDealt | TokensDrawn | TokenKept | CardsDrawn | CardsDiscarded | CardSurrendered
    | DeckShuffled | MainAgentPlaced | TurnStarted | InfluencePlaced | InfluenceRetrieved | InfluenceBought
    | Claimed | CardTurnedUp | StackRanOut | AgentsMoved | MarkerMoved | IdentityRevealed | BecameKnown
    | DoubleAgentRevealed | AgentKept | AgentTaken | AttemptMade | InterruptAnswered | AttemptFailed
    | RoyaltyAssassinated | RoyaltyHidden | AgentKilled | AgentLost | SanityDrawn | CardPlayed | BlockChanged
    | CardRemoved | CubesPurged | CitySealed | CityDestroyed | VampireMade | ZombiePlaced | Declined | Passed
    | TurnEnded | TimedOut | Resigned | TakenBack | TokenReplaced | RematchOffered | Message | GameEnded
)  # fmt: skip
