"""Tries a bot on an offline position, so that one which cannot play never costs a real game."""

import time
from typing import Final

from emerald_client.bot_runner.bot_seat import BotSeat
from emerald_client.bot_runner.drivers import Driver
from emerald_client.bot_runner.errors import Fault, Refused, UnusableBot
from emerald_client.bot_runner.messages import Start
from emerald_engine.game import Game, new_seed
from emerald_engine.model.components import Edition
from emerald_engine.model.errors import IllegalMove
from emerald_engine.model.moves import Move

# Its starting city, and then a real action.
_MOVES_TO_PASS: Final = 2


def try_out(driver: Driver, edition: Edition | None = None) -> float:
    """The seconds that the trial took. Raises `UnusableBot` if the bot dies at once, or would be resigned."""
    game, faults, began = Game.new(2, edition=edition), list[Fault](), time.monotonic()
    bot = BotSeat(driver, Start(game.edition, 0, new_seed()), faults.append)

    def make(move: Move) -> None:
        try:
            game.apply(0, move)
        except IllegalMove as refusal:
            raise Refused(refusal) from None

    made = 0
    while made < _MOVES_TO_PASS and game.result is None:
        if 0 not in game.waiting_for:
            game.apply(1, game.timeout_move(1))
            continue
        bot.play(game.view(0, bot.last_seq), make, time_out=make)
        made += not bot.faults_in_a_row
        if bot.must_resign or not (made or driver.running):
            last_words = "" if driver.running else driver.last_words
            said = f"\nIts last output was:\n{last_words}" if last_words else ""
            raise UnusableBot(
                f"{driver.name} failed its trial on an offline position: it {faults[-1].detail}{said}"
            )
    return time.monotonic() - began
