"""The moves that nobody sends: those of built-in bots, standing orders and players who ran out of time.

Whichever request next touches the game makes them, or the worker if it gets there first.
"""

from collections.abc import Callable, Sequence
from functools import partial

from emerald_engine import IllegalMove, Move
from emerald_engine.bots import STAND_IN, SeatedBot
from emerald_engine.game import answer_by_orders
from emerald_engine.model.events import TimedOut
from emerald_engine.model.vocabulary import TIMEOUTS_TO_RESIGN
from emerald_service import metrics
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.pacing import paced
from emerald_service.games.rated import is_deserted, is_yet_to_count
from emerald_service.logs import log_fault
from emerald_service.services import Services
from emerald_service.store.models import SEARCH


def time_out(loaded: LoadedGame) -> None:
    """If the deadline has passed, answer for each player who has not. The next prompt gets its full time."""
    meta = loaded.meta
    if meta.deadline is None or meta.deadline > loaded.now:
        return
    miss_prompt(
        loaded, [seat for seat in meta.waiting_for if not loaded.is_played_by_bot(seat)], out_of_time=True
    )


def miss_prompt(loaded: LoadedGame, seats: Sequence[int], out_of_time: bool) -> None:
    """Make the default move for each of these seats, and resign any that has now missed too many in a row."""
    meta = loaded.meta
    # Whoever asked for a rematch may have given up waiting long before it began.
    if is_yet_to_count(loaded) or (meta.rematch_of and loaded.game.prompt_kind == "start-city"):
        loaded.abort()
        return
    for seat in seats:
        meta.seat(seat).timeouts += 1
        _play_by_default(loaded, seat)
    for seat in seats:
        if meta.seat(seat).timeouts >= TIMEOUTS_TO_RESIGN and loaded.game.result is None:
            if is_deserted(loaded):
                loaded.abort()
            else:
                loaded.resign(seat, "timeout", out_of_time)


def let_bots_answer(services: Services, loaded: LoadedGame, most: int) -> int:
    """Make up to `most` decisions, and say how many that was. What remains is due at once."""
    for made in paced(range(most + 1)):
        if loaded.meta.options.interrupts == "orders":
            _follow_orders(services, loaded)
        seat = next(filter(loaded.is_played_by_bot, loaded.meta.waiting_for), None)
        if seat is None or made == most or loaded.meta.thinking is not None:
            break
        play_for_bot(loaded, seat, partial(_decide_at_once, loaded, seat))
    return made


def _follow_orders(services: Services, loaded: LoadedGame) -> None:
    """Every seat answers in the same way and in the same commit, whether it has orders or not."""
    players = [seat for seat in loaded.meta.waiting_for if not loaded.is_played_by_bot(seat)]
    if players and loaded.game.prompt_kind == "interrupt":
        orders = services.games.orders(loaded.meta)
        for seat in players:
            answer = answer_by_orders(loaded.game, seat, orders[seat].interrupt_with, orders[seat].against)
            loaded.play(seat, answer, "player")


def _decide_at_once(loaded: LoadedGame, seat: int) -> Move:
    game, bot = loaded.game, loaded.meta.seat(seat).bot
    is_too_slow = bot == SEARCH or (bot == "expert" and loaded.is_answer_secret)
    name = STAND_IN if bot is None or is_too_slow else bot
    return SeatedBot.built_in(name, game, seat).decide(game.view(seat))


def play_for_bot(loaded: LoadedGame, seat: int, decide: Callable[[], Move]) -> None:
    """A bot's fault must not stop the game. One in the engine, which may have left a move half made, must."""
    try:
        move = decide()
    except Exception as error:
        fault = error
    else:
        try:
            return loaded.play(seat, move, "bot")
        except IllegalMove as error:
            fault = error
    log_fault(f"The {loaded.meta.seat(seat).bot or STAND_IN} bot", fault)
    metrics.BOT_FAULTS.inc()
    return _play_by_default(loaded, seat)


def _play_by_default(loaded: LoadedGame, seat: int) -> None:
    loaded.log(TimedOut(seat))
    loaded.play(seat, loaded.game.timeout_move(seat), "timeout")
