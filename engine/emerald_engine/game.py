"""`Game`, the engine's front door, and the few functions that a server or a bot runner needs beside it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from os import urandom
from typing import Any, Final

from msgspec import ValidationError, convert
from msgspec.structs import replace

from emerald_engine import saving
from emerald_engine.check_setup import read_setup
from emerald_engine.edition.check import check_edition
from emerald_engine.edition.files import built_in_edition, built_in_editions
from emerald_engine.model.components import Edition
from emerald_engine.model.errors import InvalidOption
from emerald_engine.model.events import Event
from emerald_engine.model.moves import BaseMove, Decline, Move, RevealDoubleAgent, is_among, parse_move, plain
from emerald_engine.model.setup import Setup
from emerald_engine.model.state import Player
from emerald_engine.model.values import Result
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import (
    DEFAULT_EDITION,
    DEFAULT_MAX_ROUNDS,
    MAX_PLAYERS,
    MIN_PLAYERS,
    MOST_ROUNDS,
    Side,
)
from emerald_engine.rules import chance, ending, referee
from emerald_engine.rules.chance import seed_hash
from emerald_engine.rules.deal import deal
from emerald_engine.rules.position import Position, empty_position
from emerald_engine.rules.referee import ruleset_of, timeout_move
from emerald_engine.rules.sample import deal_secrets, ruleset_for, shown_position
from emerald_engine.rules.take_back import secret_shown
from emerald_engine.rules.visibility import Board, board_of, open_view
from emerald_engine.words.language import ENGLISH, _, current_language, language
from emerald_engine.words.lists import labels_of
from emerald_engine.words.refusals import explained, why_it_stands
from emerald_engine.words.views import event_for, titled, view_of

__all__ = [
    "LONGEST_SEED", "Game", "answer_by_orders", "event_for", "new_seed", "open_view", "secret_shown",
    "seed_hash", "share_board", "timeout_move", "why_it_stands",
]  # fmt: skip

LONGEST_SEED: Final = 200
_ANSWERED_IN_SECRET: Final = ("change-side", "keep-token")


def new_seed() -> str:
    """128 bits from the operating system."""
    return urandom(16).hex()


class Game:
    """One game, with all its secrets. Hand players its views, never the game itself."""

    __slots__ = ("_board", "_listed", "_listed_for", "_position")

    def __init__(self, position: Position) -> None:
        """Not for users: start from `Game.new`, `Game.from_json` or `Game.sample`."""
        self._position = position
        # The latest move list, and the seat and version that it is for. Its entries need no checking.
        self._listed: list[Move] = []
        self._listed_for: tuple[int, int] | None = None
        self._board: tuple[int, Board] | None = None  # with its version; see `share_board`

    @classmethod
    def new(
        cls,
        players: int,
        seed: str | int | None = None,
        *,
        edition: Edition | None = None,
        setup: Setup | Mapping[str, Any] | None = None,
        max_rounds: int = DEFAULT_MAX_ROUNDS,
        rigged: bool | None = None,
    ) -> "Game":
        """Deal a game. The same arguments and moves give the same game on every machine.

        A game with a `seed` or a `setup` is shown as rigged, and has no `seed_hash`. Pass `rigged=False`
        with a seed that you drew fairly yourself. Raises `InvalidOption` or `EditionError`.
        """
        _check_range("players", players, MIN_PLAYERS, MAX_PLAYERS)
        _check_range("max_rounds", max_rounds, 1, MOST_ROUNDS)
        edition = edition or built_in_edition(DEFAULT_EDITION)
        check_edition(edition)
        ruleset, text = ruleset_of(edition), new_seed() if seed is None else _seed_text(seed)
        rigged = setup is not None or (seed is not None if rigged is None else rigged)
        threshold = edition.for_players(players).threshold
        position = empty_position(ruleset, text, None if rigged else seed_hash(text), max_rounds, threshold)
        deal(position, players, Setup() if setup is None else read_setup(setup, players, ruleset))
        return cls(position)

    @classmethod
    def sample(
        cls,
        view: View | Mapping[str, Any],
        seed: str | int,
        edition: Edition | None = None,
        identities: Sequence[Side | None] | None = None,
    ) -> "Game":
        """A whole game that gives back this view, with all that the view hides dealt from `seed`.

        `identities` holds your guesses by seat, for those that the view does not show. What only a server
        knows (the id, names and times) and past events are not carried over.
        """
        try:
            view = view if isinstance(view, View) else convert(view, View)
        except ValidationError as error:
            raise InvalidOption("view", f"{error}.") from None
        edition = edition or next(
            (one for one in built_in_editions() if one.id == view.edition), built_in_edition(DEFAULT_EDITION)
        )
        check_edition(edition)
        if view.status == "open":
            raise InvalidOption("view", "Nothing is dealt until the game starts.")
        shown = shown_position(view, ruleset_for(view, edition))
        if identities is not None and len(identities) != len(view.seats):
            raise InvalidOption("identities", "Give one entry for each seat; None deals that one at random.")
        return cls(deal_secrets(shown, view, _seed_text(seed), identities or [None] * len(view.seats)))

    @property
    def waiting_for(self) -> list[int]:
        """The seats that must answer now: several during an interrupt, none once the game is over."""
        return [*self._position.waiting_for]

    @property
    def result(self) -> Result | None:
        if (result := self._position.result) is None:
            return None
        with language(ENGLISH):  # It goes into records, which are the same for every reader.
            return titled(result, self.edition)

    @property
    def players(self) -> int:
        return len(self._position.players)

    @property
    def edition(self) -> Edition:
        return self._position.ruleset.edition

    @property
    def rules_version(self) -> int:
        """Fixed by the edition, so it never changes during a game."""
        return self._position.rules_version

    @property
    def scores(self) -> list[int]:
        """The public scores, by seat."""
        return [player.score for player in self._position.players]

    @property
    def prompt_kind(self) -> str | None:
        return self._position.prompt_kind or None

    @property
    def seed(self) -> str:
        return self._position.seed

    @property
    def round(self) -> int:
        return self._position.round

    @property
    def prompt_id(self) -> int:
        return self._position.prompt_id

    @property
    def last_seq(self) -> int:
        return self._position.last_seq

    @property
    def log(self) -> Sequence[Event]:
        """The events up to `last_seq`, secrets and all. After `restore` or `sample` it starts empty."""
        return self._position.log

    def moves(self, seat: int) -> list[Move]:
        """The seat's move list, in a stable order. It is empty unless the game is waiting for that seat."""
        position = self._position
        if seat not in position.waiting_for:
            return []
        labels = labels_of(position.ruleset.edition)
        self._listed = referee.shortened(referee.all_moves(position, position.players[seat], labels))
        self._listed_for = seat, position.version
        return self._listed.copy()

    def apply(self, seat: int, move: Move | Mapping[str, Any]) -> Move:
        """Make a move, and return it with its payment and assassin filled in.

        Raises `IllegalMove`, or `MalformedMove` for what is not a move at all, and then changes nothing.
        """
        position = self._position
        if self._listed_for == (seat, position.version):
            for listed in self._listed:
                if listed is move:
                    return referee.apply(position, seat, listed, listed=True)
        given = plain(move) if isinstance(move, BaseMove) else parse_move(move)
        with explained(position, seat, given):
            return referee.apply(position, seat, given)

    def timeout_move(self, seat: int) -> Move:
        """What the seat plays when it runs out of time: decline, else end the turn, else its first move.

        Where the answer is a secret it is drawn by lot, since everyone can see that the time ran out.
        """
        with explained(self._position):
            referee.check_awaited(self._position, seat)
        moves = self.moves(seat)
        if self.prompt_kind in _ANSWERED_IN_SECRET:
            return moves[chance.numbers(self.seed, f"timeout {self.prompt_id}", 1)[0] % len(moves)]
        return referee.timeout_move(moves)

    def resign(self, seat: int, *, out_of_time: bool = False) -> None:
        """The seat can no longer win. It still gets its prompts, which a bot should answer."""
        self._check_playing()
        if not self.resigned(seat):
            ending.resign(self._position, self._player(seat), out_of_time)
            self._position.version += 1

    def abort(self) -> None:
        """End the game with the reason `aborted` and no winners."""
        self._check_playing()
        ending.end_game(self._position, "aborted")
        self._position.version += 1

    def take_back(self, earlier: "Game") -> int:
        """Go back to the position of an earlier copy, under a new prompt id. The log and version only grow.

        Returns how many events no longer hold. Whether that is fair is for the caller to decide.
        Raises `InvalidOption` for any other game.
        """
        self._check_playing()
        now = self._position
        is_same = (earlier.seed, earlier.edition, earlier.players) == (self.seed, self.edition, self.players)
        if not is_same or earlier._position.version > now.version:
            raise InvalidOption("earlier", "Pass a copy of this game that was made earlier.")
        self._position = replace(
            earlier._position.fork(),
            version=now.version + 1,
            prompt_id=now.prompt_id + 1,
            earlier_events=now.earlier_events,
            log=now.log,
        )
        return now.last_seq - earlier._position.last_seq

    def resigned(self, seat: int) -> bool:
        return self._player(seat).resigned

    def note(self, event: Event) -> None:
        """Log something that happened away from the board, such as a timeout."""
        self._position.log.append(event)

    def bot_seed(self, seat: int) -> str:
        """A seed for the bot in this seat, which tells nothing of the game's own."""
        return chance.bot_seed(self._position.seed, seat)

    def view(
        self,
        seat: int | None = None,
        events_after: int | None = None,
        names: Sequence[str] | None = None,
        moves: bool = True,
    ) -> View:
        """What the seat may know; with no seat, a spectator.

        `events_after` fills `events` from `log`. `moves=False` saves the time of listing the prompt's moves.
        """
        if seat is not None:
            self._player(seat)
        names = names or _seat_names(current_language())
        return view_of(self._position, seat, events_after, names, moves, self._current_board())

    def copy(self) -> "Game":
        """An independent game with the same past, and the same future given the same moves."""
        return Game(self._position.fork())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return Game.from_json, (self.to_json(),)

    def to_json(self) -> str:
        """The whole game with its edition, log and secrets. Every later release can read it."""
        return saving.to_json(self._position)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Raises `UnreadableData`, or its subclass `NewerFormat`."""
        return cls(saving.from_json(text))

    def snapshot(self) -> bytes:
        """The position alone, for a store that keeps the edition and the log elsewhere."""
        return saving.snapshot(self._position)

    @classmethod
    def restore(cls, snapshot: bytes, edition: Edition) -> "Game":
        """The game that made this snapshot, with an empty log. Raises as `from_json` does."""
        return cls(saving.restore(snapshot, edition))

    def _current_board(self) -> Board:
        kept, position = self._board, self._position
        return kept[1] if kept and kept[0] == position.version else board_of(position)

    def _check_playing(self) -> None:
        with explained(self._position):
            referee.check_playing(self._position)

    def _player(self, seat: int) -> Player:
        _check_range("seat", seat, 0, self.players - 1)
        return self._position.players[seat]


def share_board(game: Game) -> None:
    """Until the next move, the game's views share their cities, effects and agents. Do not change those."""
    game._board = game._position.version, game._current_board()


def answer_by_orders(game: Game, seat: int, interrupt_with: Sequence[str], against: str = "anyone") -> Move:
    """A seat's answer to the open interrupt: the first token in its orders that fits, or else no.

    With `against="me"` it interrupts only an attempt on one of its own agents.
    """
    position, listed = game._position, game.moves(seat)
    if position.attempt and (against != "me" or position.attempt.victim in position.players[seat].agents):
        for agent in interrupt_with:
            if is_among(move := RevealDoubleAgent(agent), listed):
                return move
    return Decline()


@lru_cache(maxsize=32)
def _seat_names(language: str) -> list[str]:
    return [_("Seat {number}").format(number=seat) for seat in range(MAX_PLAYERS)]


def _check_range(field: str, value: object, least: int, most: int) -> None:
    if not (type(value) is int and least <= value <= most):
        raise InvalidOption(
            field, _("Give a whole number from {least} to {most}.").format(least=least, most=most)
        )


def _seed_text(seed: str | int) -> str:
    if type(seed) not in (str, int) or len(text := str(seed)) > LONGEST_SEED or not text.isprintable():
        advice = _("Give a whole number, or printable text of up to {most} characters.")
        raise InvalidOption("seed", advice.format(most=LONGEST_SEED))
    return text
