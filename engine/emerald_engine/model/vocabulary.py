"""The game's fixed words, as types that document themselves in the API's schemas."""

from typing import Annotated, Final, Literal

from msgspec import Meta


def about(description: str) -> Meta:
    return Meta(description=description)


def one_of(description: str, *values: str) -> Meta:
    """An enumeration that later releases may extend, so readers must take any string."""
    listed = ", ".join(f"`{value}`" for value in values)
    return Meta(description=f"{description} One of {listed}; more may come.", examples=list(values))


RESTORATIONIST: Final = "restorationist"
LOYALIST: Final = "loyalist"
Side = Literal["restorationist", "loyalist"]
SIDES: Final[tuple[Side, Side]] = (RESTORATIONIST, LOYALIST)

Track = Literal["war", "revolution"]
Symbol = Literal["cubes", "gold", "bombs"]
SanityToken = Literal["mad", "sane"]
AttemptAction = Literal["assassinate-royalty", "hide-royalty", "assassinate-agent"]
Royalty = Literal["alive", "assassinated", "hidden"]

BUILT_IN_EDITIONS: Final = ("standard", "standard-v2")  # their ids, the oldest first
DEFAULT_EDITION: Final = "standard-v2"
LIMBO: Final = "limbo"
MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 5
DEFAULT_MAX_ROUNDS: Final = 100
MOST_ROUNDS: Final = 200
TIMEOUTS_TO_RESIGN: Final = 3  # in a row; a bot's fault counts as one
MAD_LIMIT: Final = 3

REASONS: Final = (
    "main-agent-killed",
    "madness",
    "zombies",
    "war",
    "revolution",
    "points",
    "round-limit",
    "resignation",
    "aborted",
)
# Those that the edition `standard` asks. `PromptKind` adds the later ones.
PROMPT_KINDS: Final = (
    "start-city",
    "turn",
    "interrupt",
    "keep-agent",
    "keep-token",
    "madness",
    "zombie-kill",
    "zombie-place",
)

Seat = Annotated[int, about("A seat, counted from 0.")]
CardId = Annotated[str, about("A card's id in the edition. Copies share one id.")]
CityId = Annotated[str, about("A city's id in the edition.")]
AgentId = Annotated[str, about("An agent's id in the edition.")]
Target = Annotated[
    str, about("A place: `city:<city>`, `stack:<city>` (its face-up card) or `effect:<card>`.")
]
Reason = Annotated[str, one_of("Why the game ends.", *REASONS)]
PromptKind = Annotated[str, one_of("What is being asked.", *PROMPT_KINDS, "change-side")]
Status = Annotated[str, one_of("Where the game stands.", "open", "playing", "finished")]

SECONDS_IN: Final = {"d": 86_400, "h": 3600, "m": 60, "s": 1}


def kebab(name: str) -> str:
    """A class's name on the wire: `EndTurn` is "end-turn"."""
    return "".join(f"-{letter.lower()}" if letter.isupper() else letter for letter in name)[1:]


def count(number: int, noun: str) -> str:
    """`count(2, "cube")` is "2 cubes"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def quoted(text: object) -> str:
    """A user's own words, made short and inert for an error message."""
    return ascii(text)[:60]


def city_target(city: str) -> str:
    return f"city:{city}"


def stack_target(city: str) -> str:
    """The face-up card in a city."""
    return f"stack:{city}"


def effect_target(card: str) -> str:
    return f"effect:{card}"


def split_target(target: str) -> tuple[str, str]:
    """Its kind (`city`, `stack` or `effect`), and the id of its city or card."""
    kind, _, id = target.partition(":")
    return kind, id
