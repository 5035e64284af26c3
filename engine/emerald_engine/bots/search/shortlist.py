"""Which moves are worth simulating."""

from collections import Counter
from typing import Final

from emerald_engine.bots.heuristic import Option, options
from emerald_engine.model.moves import PlaceInfluence
from emerald_engine.rules.payment import payments
from emerald_engine.rules.position import Position

LONGEST: Final = 8
OF_ONE_ACTION: Final = 3
HOPELESS: Final = 12.0  # points behind the policy's favourite
RESIZED: Final = 2  # placements that are also tried in other sizes
RESIZING: Final = 0.5  # points by which the policy is taken to prefer its own size


def shortlist(position: Position, seat: int) -> list[Option]:
    """The policy's favourites, with room for each kind of action, and its best placements in other sizes."""
    ranked = sorted(options(position, seat), key=lambda option: -option[0])
    taken: Counter[str] = Counter()
    chosen: list[Option] = []
    for worth, move in ranked:
        # The runner-up always gets its chance, even if it is only to do nothing.
        promising = worth > ranked[0][0] - HOPELESS and (worth > 0 or len(chosen) < 2)
        if promising and taken[move.action] < OF_ONE_ACTION:
            taken[move.action] += 1
            chosen.append((worth, move))
    player = position.players[seat]
    most = min(player.stock, len(payments(position.ruleset, "cubes", player.hand)) - 1)
    placements = [(worth, move) for worth, move in chosen if isinstance(move, PlaceInfluence)]
    return chosen[:LONGEST] + [
        (worth - RESIZING, PlaceInfluence(move.target, cubes))
        for worth, move in placements[:RESIZED]
        for cubes in sorted({max(1, move.cubes - 1), most} - {move.cubes})
    ]
