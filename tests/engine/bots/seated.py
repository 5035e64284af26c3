"""Seats the built-in bots at a game or a set position."""

from emerald_engine.bots import BUILT_IN
from emerald_engine.model.moves import bare
from tests.engine.playing import decisions


def seated(bot, game, seat):
    bot = BUILT_IN[bot]() if isinstance(bot, str) else bot
    bot.start(game.edition, seat, game.bot_seed(seat))
    return bot


def move_in(position, bot="heuristic"):
    """The bot answers the open prompt of a `Position`. Returns its move."""
    game, seat = position.game, position.game.waiting_for[0]
    move = seated(bot, game, seat).decide(game.view(seat))
    position.play(move)
    return bare(move)


def bot_moves(game, bots):
    """Plays the game out, yielding each seat and its move before the move is made."""
    players, read = [seated(bot, game, seat) for seat, bot in enumerate(bots)], [0] * len(bots)
    while game.result is None:
        seat = game.waiting_for[0]
        move, read[seat] = players[seat].decide(game.view(seat, read[seat])), game.last_seq
        yield seat, move
        game.apply(seat, move)


def played(game, bots):
    return [move for _, move in bot_moves(game, bots)]


def wild_moves(game, seed):
    """As `bot_moves`, for a weighted random game."""
    for seat, move in decisions(game, seed):
        yield seat, move
        game.apply(seat, move)
