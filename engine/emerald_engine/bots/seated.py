"""Drives a bot at one seat of one game."""

from collections.abc import Sequence
from typing import Self, cast

from emerald_engine.bots.built_in import BUILT_IN, Bot
from emerald_engine.game import Game
from emerald_engine.model.components import Edition
from emerald_engine.model.errors import MalformedMove
from emerald_engine.model.moves import BaseMove, Move, parse_move, plain
from emerald_engine.model.view import View


class SeatedBot:
    """Starts the bot before its first decision, and remembers which events it has been shown."""

    def __init__(self, bot: Bot, edition: Edition, seat: int, seed: str) -> None:
        self.bot = bot
        self.seat = seat
        self.last_seq = 0
        self._start: tuple[Edition, int, str] | None = (edition, seat, seed)

    @classmethod
    def built_in(cls, name: str, game: Game, seat: int) -> Self:
        return cls(BUILT_IN[name](), game.edition, seat, game.bot_seed(seat))

    def choose(self, game: Game, names: Sequence[str] | None = None) -> Move:
        """The bot's move in a game that waits for it. The caller makes the move."""
        return self.decide(game.view(self.seat, self.last_seq, names))

    def decide(self, view: View) -> Move:
        """`view` should hold the events after `last_seq`. Raises what the bot raises, or `MalformedMove`."""
        assert view.prompt is not None
        if self._start and (start := getattr(self.bot, "start", None)):
            start(*self._start)
        self._start, self.last_seq = None, view.last_seq
        return as_move(self.bot.decide(view), view.prompt.id)

    def end(self, view: View) -> None:
        """Show the finished game to a bot that was started."""
        if not self._start and (end := getattr(self.bot, "end", None)):
            end(view)


def as_move(answer: object, prompt_id: int) -> Move:
    """A bot's answer, which may be a dict. Raises `MalformedMove` unless it is a move for this prompt."""
    move = cast(Move, plain(answer)) if isinstance(answer, BaseMove) else parse_move(answer)
    if move.prompt_id not in (None, prompt_id):
        raise MalformedMove(f"It answers prompt {move.prompt_id}, but the open prompt is {prompt_id}.")
    return move
