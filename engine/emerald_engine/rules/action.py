"""What an action and a question are."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Final, NamedTuple

from msgspec import Struct

from emerald_engine.model.components import Card
from emerald_engine.model.moves import M, Move
from emerald_engine.model.state import Cards, Payments, Player
from emerald_engine.model.vocabulary import Symbol
from emerald_engine.rules.effect import Perks
from emerald_engine.rules.position import Position


class Labels:
    """Leaves listed moves bare. A list for people is made with its subclass in `words.labels`.

    It is handed to the lists, and their caches key on it, because labelling finished lists halves the
    speed of play.
    """

    def shared(self, move: M, fact: Hashable = None) -> M:
        """For a move that all games share, whatever its payment. See `words.labels.fact_of` for `fact`."""
        return move

    def each(self, moves: Sequence[Move], position: Position, player: Player) -> Sequence[Move]:
        return moves


BARE: Final = Labels()


class HandSummary(Struct, frozen=True, gc=False):
    """What a hand can do. Every entry of a turn's move list starts from this."""

    cubes: Payments
    gold: Payments
    bombs: int
    arrows: Cards  # every copy
    attempts: tuple[Card, ...]  # this and the next have one entry for each kind of card
    plays: tuple[Card, ...]
    perks: Perks
    labels: Labels


class Price(Struct, frozen=True, gc=False):
    """What a move costs, and the cards that may pay."""

    hand: Cards
    symbol: Symbol
    cost: int
    waivable: int = 0  # the player may leave this much unpaid, and by default does


class Action(Struct, frozen=True):
    """Something that a player can do on their turn."""

    move: type[Move]
    # Raises `Refusal` before it changes anything, or makes the move and returns it with its defaults.
    take: Callable[[Position, Player, Any], Move]
    listed: Callable[[Position, Player, HandSummary], Sequence[Move]]
    quiet: bool = False  # cannot change a score, who is known, or which places exist
    price: Callable[[Position, Player, Any], Price] | None = None  # of a move that is otherwise legal
    # The part of `take` that follows its checks. A common action gives it, so that listed moves skip them.
    make: Callable[[Position, Player, Any], Move] | None = None


class Question(NamedTuple):
    """A prompt other than a turn. An answer is legal exactly when `moves` lists it."""

    kind: str
    rule: str
    moves: Callable[[Position, Player], list[Move]]
    answer: Callable[[Position, Player, Any], None]
