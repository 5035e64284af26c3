"""The one loop that plays bots offline."""

from collections.abc import Callable, Iterator, Sequence

from emerald_engine.bots import BUILT_IN, STAND_IN, Bot, SeatedBot
from emerald_engine.game import Game
from emerald_engine.model.moves import Move
from emerald_engine.model.setup import Setup
from emerald_engine.record import Recorder


class Match(Recorder):
    """A game in which bots play some or all of the seats. It keeps every move, for the game's record.

    `bots` is by seat: a bot, the name of a built-in one, or None for a seat whose moves you `apply` yourself.
    Once such a seat has resigned, `STAND_IN` plays it.
    """

    def __init__(
        self,
        game: Game,
        bots: Sequence[Bot | str | None],
        names: Sequence[str] | None = None,
        setup: Setup | None = None,
        takebacks: bool = False,
    ) -> None:
        super().__init__(game, setup, takebacks)
        self.names = names
        self._bots = {seat: self._seated(bot, seat) for seat, bot in enumerate(bots) if bot is not None}

    def play(self, pause: Callable[[], bool] | None = None) -> Game:
        """Let the bots move until the game is over, or waits only for seats that have no bot.

        If `pause` says yes, they stop after the move in hand. The next call goes on from there.
        """
        for seat, move in self.steps():
            if pause and pause():
                self.apply(seat, move, "bot")
                break
        return self.game

    def steps(self) -> Iterator[tuple[int, Move]]:
        """As `play`, but yields each bot's seat and move just before the move is made."""
        game = self.game
        while seats := [seat for seat in game.waiting_for if seat in self._bots or game.resigned(seat)]:
            seat = seats[0]
            if seat not in self._bots:
                self._bots[seat] = self._seated(STAND_IN, seat)
            move = self._bots[seat].choose(game, self.names)
            yield seat, move
            self.apply(seat, move, "bot")

    def hand_over(self, bot: str) -> None:
        """From now on, this built-in bot plays every seat that had a bot."""
        self._bots = {seat: self._seated(bot, seat) for seat in self._bots}

    def _seated(self, bot: Bot | str, seat: int) -> SeatedBot:
        made = BUILT_IN[bot]() if isinstance(bot, str) else bot
        return SeatedBot(made, self.game.edition, seat, self.game.bot_seed(seat))
