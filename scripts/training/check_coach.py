"""Measures whether the coach is right: `python -m scripts.training.check_coach FOLDER`.

FOLDER keeps the games, and gets the calibration plot. Empty it after a change to a bot.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Final

from emerald_engine import Game, Move
from emerald_engine.bots import BUILT_IN
from emerald_engine.bots.heuristic import best_move
from emerald_engine.coach import Review, hint, review
from emerald_engine.record import Record, replay, steps
from emerald_engine.rules import referee
from scripts.training.games import kept_games, share_of_win

EXPERT_GAMES: Final = {2: 1500, 3: 200, 4: 500, 5: 100}  # by the number of players
MOMENTS: Final = 4  # from each game
REVIEWED_GAMES: Final = 60  # for each bot
ADVISED_GAMES: Final = 100  # for `heuristic`, whose mistakes also test the advice
PLAYOUTS: Final = 8  # after each of the two moves


def chances(records: list[Record]) -> Iterator[tuple[float, float]]:
    """At moments drawn from each game: the chance that a hint gave, and that seat's share of the win."""
    for record in records:
        drawn = Random(record.seed).sample(range(len(record.moves)), MOMENTS)
        for at, (game, seat, _) in enumerate(steps(record)):
            if at in drawn:
                yield hint(game.view(seat), record.edition)[0].chance, share_of_win(record, seat)


def tenths(pairs: list[tuple[float, float]]) -> list[tuple[float, float, int]]:
    """For each tenth of the scale: the mean chance given, the share won, and the number of moments."""
    groups = [[pair for pair in pairs if min(9, int(pair[0] * 10)) == tenth] for tenth in range(10)]
    return [(*map(fmean, zip(*group, strict=True)), len(group)) for group in groups if group]


def advice(record: Record, judged: Review, playouts: int) -> Iterator[tuple[float, float]]:
    """At each turning point: how often `heuristic` goes on to win after its own move, and the coach's."""
    for decision in judged.decisions:
        if decision.at in judged.turning_points:
            game = replay(record, decision.at)
            made, best = [
                fmean([_played_on(game, judged.seat, move, number) for number in range(playouts)])
                for move in (decision.move, decision.best)
            ]
            yield made, best


def _played_on(game: Game, seat: int, move: Move, number: int) -> float:
    """With the real hands and sides, but each deck shuffled afresh."""
    position, random = game._position.fork(), Random(number)
    position.seed = f"playout/{number}"
    for player in position.players:
        player.deck = tuple(random.sample(player.deck, len(player.deck)))
    referee.apply(position, seat, move)
    while position.result is None:
        referee.apply(position, position.waiting_for[0], best_move(position, position.waiting_for[0]))
    return (seat in position.result.winners) / len(position.result.winners)


def estimate(samples: list[float], digits: int = 1) -> str:
    """The mean in points, with its 95% interval."""
    margin = 1.96 * stdev(samples) / len(samples) ** 0.5
    return f"{100 * fmean(samples):.{digits}f} ± {100 * margin:.{digits}f}"


def check_calibration(folder: Path) -> None:
    from scripts.training import plots  # Only this check needs Matplotlib.

    records = [
        one for size, games in EXPERT_GAMES.items() for one in kept_games(folder, ["expert"] * size, games)
    ]
    rows = tenths(list(chances(records)))
    for given, won, moments in rows:
        print(f"Chance {given:.1%}: won {won:.1%} of {moments} moments")
    plots.calibration([row[:2] for row in rows], folder / "calibration.png")


def check_reviews(folder: Path) -> None:
    """Each bot plays the same deals against `expert`."""
    pairs = []
    for bot in BUILT_IN:
        records = kept_games(folder, [bot, "expert"], ADVISED_GAMES if bot == "heuristic" else REVIEWED_GAMES)
        reviews = [(record, review(record, 0)) for record in records]
        wins, loss = (
            sum([share_of_win(record, 0) for record in records]),
            [one.mean_loss for _, one in reviews],
        )
        print(f"{bot}: {wins:g} wins in {len(records)}, mean loss {estimate(loss, 2)} points", flush=True)
        if bot == "heuristic":
            pairs = [pair for record, judged in reviews for pair in advice(record, judged, PLAYOUTS)]
    made, best = map(fmean, zip(*pairs, strict=True))
    print(f"From {len(pairs)} turning points, heuristic wins {made:.1%} after its move and {best:.1%} after")
    print(f"the coach's: {estimate([after - before for before, after in pairs])} points more.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    check_calibration(folder)
    check_reviews(folder)
