"""Tries a bot on an offline position, so that one which cannot play never costs a real game."""

import time
from typing import Final

from emerald_client.bot_runner.bot_seat import BotSeat
from emerald_client.bot_runner.drivers import Driver
from emerald_client.bot_runner.errors import Fault, UnusableBot
from emerald_client.bot_runner.messages import Start
from emerald_engine.game import Game, new_seed
from emerald_engine.match import Match
from emerald_engine.model.components import Edition

# Its starting city, and then a real action.
_MOVES_TO_PASS: Final = 2


def try_out(driver: Driver, edition: Edition | None = None) -> float:
    """The seconds that the trial took. Raises `UnusableBot` if the bot dies at once, or would be resigned."""
    match, faults, began = (
        Match(Game.new(2, edition=edition), [None, "random"]),
        list[Fault](),
        time.monotonic(),
    )
    bot, made = BotSeat(driver, Start(match.game.edition, 0, new_seed()), faults.append), 0
    while made < _MOVES_TO_PASS and match.play().result is None:
        bot.play_in(match)
        made += not bot.faults_in_a_row
        if bot.must_resign or not (made or driver.running):
            last_words = "" if driver.running else driver.last_words
            said = f"\nIts last output was:\n{last_words}" if last_words else ""
            raise UnusableBot(
                f"{driver.name} failed its trial on an offline position: it {faults[-1].detail}{said}"
            )
    return time.monotonic() - began
