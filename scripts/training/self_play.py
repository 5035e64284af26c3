"""Games of the network against itself, many at a time."""

from collections.abc import Iterator
from statistics import fmean
from typing import Final, NamedTuple

import numpy as np

from emerald_engine import Game
from emerald_engine.bots.heuristic import best_move
from emerald_engine.bots.network.inputs import Reading, read
from emerald_engine.bots.network.layers import Weights, evaluate
from emerald_engine.bots.network.playing import outcome, skip_forced
from emerald_engine.edition import built_in_edition
from emerald_engine.model.moves import EndTurn, Move, PlayCard
from emerald_engine.rules import referee
from emerald_engine.rules.position import Position

TABLE_SIZES: Final = (2, 4, 2, 3, 2, 2, 4, 2, 2, 5, 2, 2, 4, 2, 3, 2, 2)
EDITIONS: Final = ("standard-v2",) * 6 + ("standard",)
MOST_ROUNDS: Final = 40


class Decision(NamedTuple):
    table: bytes
    rows: bytes
    moves: int  # how many there were
    chosen: int
    log_chance: float  # that the chosen move had of being drawn


class Story(NamedTuple):
    """One seat's game."""

    decisions: list[Decision]
    end: tuple[float, float]  # its share of the win, and its lead


def deal(number: int) -> Position:
    edition = built_in_edition(EDITIONS[number % len(EDITIONS)])
    players = TABLE_SIZES[number % len(TABLE_SIZES)]
    return Game.new(players, f"training/{number}", edition=edition, max_rounds=MOST_ROUNDS)._position


def play(weights: Weights, numbers: range) -> list[Story]:
    """Play these deals side by side, with each move drawn by its rating."""
    random = np.random.default_rng(numbers.start)
    games = [deal(number) for number in numbers]
    stories: list[list[list[Decision]]] = [[[] for _ in game.players] for game in games]
    while live := [at for at, game in enumerate(games) if game.result is None]:
        readings = [read(games[at], games[at].waiting_for[0]) for at in live]
        for at, reading, (_, _, ratings) in zip(live, readings, evaluate(readings, weights), strict=True):
            game, odds = games[at], np.array(ratings)
            seat, chosen = game.waiting_for[0], int((odds + random.gumbel(size=len(odds))).argmax())
            log_chance = float(odds[chosen] - np.logaddexp.reduce(odds))
            stories[at][seat].append(Decision(reading.table, reading.rows, len(odds), chosen, log_chance))
            # Judging the turn before the luck of the draw and of the rivals' replies gives a clearer lesson.
            if (over := _turn_over(game, seat, reading.moves[chosen])) and len(
                (last := read(over, seat)).moves
            ) == 1:
                stories[at][seat].append(Decision(last.table, b"", 1, 0, 0.0))
            referee.apply(game, seat, reading.moves[chosen])
            skip_forced(game)
    return [
        Story(decisions, outcome(game, seat))
        for game, by_seat in zip(games, stories, strict=True)
        for seat, decisions in enumerate(by_seat)
    ]


def _turn_over(game: Position, seat: int, move: Move) -> Position | None:
    """If this move uses up the turn's actions: the position after it, with no card drawn yet."""
    is_free = isinstance(move, PlayCard) and move.card in game.ruleset.free_cards
    if game.prompt_kind != "turn" or is_free or not game.actions_left:
        return None
    over = game.fork()
    if not isinstance(move, EndTurn):
        if game.actions_left > 1:
            return None
        over.actions_left += 1  # so that the turn stays open
        referee.apply(over, seat, move)
    over.actions_left, over.may_claim = 0, False
    return over if over.prompt_kind == "turn" else None


def wins_against_heuristic(weights: Weights, games: int) -> float:
    """The share of two-player games that the best-rated moves win. Each deal is played from both seats."""
    positions = [Game.new(2, f"progress/{n // 2}", max_rounds=MOST_ROUNDS)._position for n in range(games)]
    while True:
        for number, game in enumerate(positions):
            while game.result is None and (seat := game.waiting_for[0]) != number % 2:
                referee.apply(game, seat, best_move(game, seat))
        if not (live := [game for game in positions if game.result is None]):
            return fmean([outcome(game, number % 2)[0] for number, game in enumerate(positions)])
        readings = [read(game, game.waiting_for[0]) for game in live]
        for game, reading, (_, _, ratings) in zip(live, readings, evaluate(readings, weights), strict=True):
            referee.apply(game, game.waiting_for[0], reading.moves[ratings.index(max(ratings))])
            skip_forced(game)


def usual_readings(games: int) -> Iterator[Reading]:
    """Every decision of some games of `heuristic`, to show how large each input usually is."""
    for game in map(deal, range(games)):
        while game.result is None:
            yield read(game, seat := game.waiting_for[0])
            referee.apply(game, seat, best_move(game, seat))
            skip_forced(game)
