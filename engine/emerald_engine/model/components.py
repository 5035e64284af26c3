"""What is in the box: the board, the cards and the numbers. An `Edition` is immutable data."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from emerald_engine.model.vocabulary import AttemptAction, CityId, Side, Track, about

EDITION_FORMAT: Final = 1

CardKind = Literal["starting", "agent", "game", "city", "permanent"]


class Component(Struct, frozen=True, kw_only=True):
    """Says where its values come from. A field in neither list is the edition's own invention."""

    published: Annotated[tuple[str, ...], about("Fields taken from published first-edition material.")] = ()
    fitted: Annotated[tuple[str, ...], about("Fields fitted to published scores or a pre-release list.")] = ()


class Royal(Component, frozen=True):
    """The royalty of one city."""

    name: str
    bombs: Annotated[int, about("Bombs needed to assassinate or hide it.")]
    points: int


class City(Component, frozen=True):
    """A city. Its card has the same id."""

    id: str
    name: str
    points: int
    agent_bombs: Annotated[int, about("Bombs needed to assassinate an agent here.")]
    royalty: Royal


class Link(Struct, frozen=True):
    """A route between two cities, the same in both directions."""

    cities: tuple[CityId, ...]
    gold: int


class Agent(Component, frozen=True):
    """An agent's counter. A named agent's card has the same id; main agents go to seats in order."""

    id: str
    name: str
    bombs: int = 0
    points: int = 0
    main: bool = False
    safe_from_madness: Annotated[bool, about("Not lost as the assassin when Mad is drawn.")] = False
    kept_by: Annotated[Side | None, about("The side that may reveal to keep him from a double agent.")] = None


class Arrow(Struct, frozen=True):
    """Moves a marker up, or down if `steps` is negative."""

    track: Track
    steps: int


class Card(Component, frozen=True):
    """A kind of card."""

    id: str
    name: str
    kind: CardKind
    copies: Annotated[int, about("In the box; of a starting card, in each player's deck.")] = 1
    cubes: int = 0
    gold: int = 0
    bombs: int = 0
    arrows: tuple[Arrow, ...] = ()
    attempts: Annotated[tuple[AttemptAction, ...], about("The attempts it can be played for.")] = ()
    by_main_agent: Annotated[bool, about("Its attempts are made by the main agent.")] = False
    effect: Annotated[str | None, about("The name of what else it does.")] = None
    on_claim: Annotated[str | None, about("The name of what happens at once when it is claimed.")] = None
    amount: Annotated[int, about("How much or how many, for an effect that takes a number.")] = 0
    keep: Annotated[int, about("How many are kept, for an effect that draws and keeps.")] = 0
    points: Annotated[int, about("The points of an effect that scores.")] = 0
    one_use: Annotated[bool, about("Leaves the game when played for its action.")] = False
    free: Annotated[bool, about("Its effect is a free action.")] = False
    once_a_turn: bool = False
    sanity: Annotated[bool, about("Claiming it draws a sanity token.")] = False
    text: Annotated[str, about("What it does beyond its symbols, for people.")] = ""


class PlayerCount(Component, frozen=True):
    """The numbers that depend on how many play."""

    players: int
    threshold: Annotated[int, about("The score that ends the game.")]
    stack_size: Annotated[int, about("Game cards dealt to each city.")]
    double_agents: Annotated[int, about("Tokens dealt to each player.")]


class Numbers(Component, frozen=True):
    """The counts and points that belong to no one card."""

    track_points: Annotated[tuple[int, ...], about("Points for each space of a track; the last is the top.")]
    cubes: Annotated[int, about("Each player's cubes, in all.")]
    starting_stock: int
    cube_price: Annotated[int, about("Gold for one cube.")]
    hand_size: int
    face_up_effects: Annotated[int, about("Permanent effects turned up at the start.")]
    empty_stack_war: Annotated[int, about("How far War rises when a stack runs out.")]
    blocking_discs: int
    zombies: int
    mad_tokens: int
    sane_tokens: int
    vampire_points: Annotated[int, about("For a Loyalist, for each vampire.")]
    sacrifice_points: Annotated[int, about("For a Loyalist, for each agent sacrificed.")]
    kill_points: Annotated[int, about("For a Loyalist, for each Restorationist's agent killed.")]


class Edition(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A whole box. The engine knows cards and cities only through this."""

    format: int
    id: str
    name: str
    description: str = ""
    rules_version: Annotated[int, about("The version of the rules that its games follow.")] = 1
    numbers: Numbers
    player_counts: tuple[PlayerCount, ...]
    cities: tuple[City, ...]
    links: tuple[Link, ...]
    agents: tuple[Agent, ...]
    cards: tuple[Card, ...]

    def for_players(self, players: int) -> PlayerCount:
        return next(row for row in self.player_counts if row.players == players)

    def fares(self) -> dict[str, dict[str, int]]:
        """`fares()[start][end]` is the gold for the cheapest route between two different cities."""
        fares = {city.id: {city.id: 0} for city in self.cities}
        for link in self.links:
            a, b = link.cities
            fares[a][b] = fares[b][a] = min(link.gold, fares[a].get(b, link.gold))
        for via, onward in fares.items():
            for row in fares.values():
                if via in row:
                    for end, gold in list(onward.items()):
                        row[end] = min(row[via] + gold, row.get(end, row[via] + gold))
        return {
            start: {end: row[end] for end in fares if end in row and end != start}
            for start, row in fares.items()
        }
