"""Games of the network against itself, many at a time, and what each decision in them led to."""

from typing import Final, NamedTuple

import numpy as np

from emerald_engine import Game
from emerald_engine.bots.network.inputs import Reading, read
from emerald_engine.bots.network.layers import Weights, evaluate
from emerald_engine.bots.network.playing import outcome, skip_forced
from emerald_engine.edition import built_in_edition
from emerald_engine.rules import referee
from emerald_engine.rules.position import Position

TABLE_SIZES: Final = (2, 4, 2, 3, 2, 2, 4, 2, 2, 5, 2, 2, 4, 2, 3, 2, 2)
EDITIONS: Final = ("standard-v2",) * 6 + ("standard",)
MOST_ROUNDS: Final = 40
# How much of a decision's result is taken from later play, and not from the next estimate (GAE's lambda).
FOR_MOVES: Final = 0.75
FOR_OUTLOOK: Final = 0.85


class Decision(NamedTuple):
    reading: Reading
    chosen: int
    log_chance: float  # that the chosen move had of being drawn
    outlook: tuple[float, float]  # the chance of winning and the lead, as estimated then


class Lesson(NamedTuple):
    decision: Decision
    outlook: tuple[float, float]  # as it turned out
    surprise: tuple[float, float]  # how much better than estimated the move turned out


def deal(number: int) -> Position:
    edition = built_in_edition(EDITIONS[number % len(EDITIONS)])
    players = TABLE_SIZES[number % len(TABLE_SIZES)]
    return Game.new(players, f"training/{number}", edition=edition, max_rounds=MOST_ROUNDS)._position


def play(weights: Weights, numbers: range) -> list[Lesson]:
    """Play these deals side by side, with each move drawn by its rating."""
    random = np.random.default_rng(numbers.start)
    games = [deal(number) for number in numbers]
    stories: list[list[list[Decision]]] = [[[] for _ in game.players] for game in games]
    while live := [at for at, game in enumerate(games) if game.result is None]:
        readings = [read(games[at], games[at].waiting_for[0]) for at in live]
        for at, reading, (chance, lead, ratings) in zip(live, readings, evaluate(readings, weights), strict=True):
            game, odds = games[at], np.array(ratings)
            seat, chosen = game.waiting_for[0], int((odds + random.gumbel(size=len(odds))).argmax())
            log_chance = float(odds[chosen] - np.logaddexp.reduce(odds))
            stories[at][seat].append(Decision(reading, chosen, log_chance, (chance, lead)))
            referee.apply(game, seat, reading.moves[chosen])
            skip_forced(game)
    return [
        lesson
        for game, by_seat in zip(games, stories, strict=True)
        for seat, story in enumerate(by_seat)
        for lesson in _lessons(story, outcome(game, seat))
    ]


def _lessons(story: list[Decision], end: tuple[float, float]) -> list[Lesson]:
    lessons, following = [], np.array(end)
    for_move = for_outlook = np.zeros(2)
    for decision in reversed(story):
        estimate = np.array(decision.outlook)
        for_move = following - estimate + FOR_MOVES * for_move
        for_outlook = following - estimate + FOR_OUTLOOK * for_outlook
        lessons.append(Lesson(decision, tuple(estimate + for_outlook), tuple(for_move)))
        following = estimate
    return lessons
